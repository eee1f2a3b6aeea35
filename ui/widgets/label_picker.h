#pragma once

#include <QLineEdit>
#include <QPointer>
#include <QStringList>
#include <functional>

class QListWidget;

namespace tailscope::ui {

/// The names that have every word of `query` somewhere in them, in any case. Those that start with
/// it come first.
QStringList namesMatching(const QStringList& names, const QString& query);

/// A field that picks one of many names, from a list of those that match what is typed. The list
/// is no popup, since one would take the keyboard from a fast typist.
class LabelPicker : public QLineEdit {
public:
    /// `onPicked` is called when Enter or a click settles on a name, or Enter leaves it empty.
    LabelPicker(const QString& name, std::function<void()> onPicked);
    ~LabelPicker() override;

    /// With a `noun`, such as "intent", the list ends with a row that creates the typed name.
    void offer(QStringList names, const QString& noun = {});
    void setValue(const QString& name);

    /// Takes the highlighted name. If there is none, and the text is no name, highlights the
    /// nearest and returns false.
    bool settle();
    void showMatches();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void moveEvent(QMoveEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    [[nodiscard]] bool isListing() const;
    void placeList();

    std::function<void()> onPicked_;
    QStringList names_;
    QString noun_;
    QString settled_;
    QPointer<QListWidget> list_;
};

}  // namespace tailscope::ui
