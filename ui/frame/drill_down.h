#pragma once

#include <QFrame>
#include <QPointer>
#include <QWidget>
#include <functional>

#include "core/data/example.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/example_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

struct Drill;

/// A drawer that lists the utterances behind a number or a chart mark. It covers and dims its
/// parent.
class DrillDown : public QWidget {
public:
    /// What the drawer shows, and where its reader is.
    struct State {
        std::shared_ptr<const Drill> drill;  ///< Null while it is closed.
        int results = 0;
        ExampleTable::Bookmark bookmark;
    };

    /// `onClose` is called when the user asks to close it.
    DrillDown(QWidget* parent, std::function<void(const Example&)> openProgram,
              std::function<void()> onClose);

    [[nodiscard]] State state() const;
    [[nodiscard]] ExampleTable& table() const { return *table_; }

    void open(const State& state);

    /// Hides the drawer, and returns the focus to the widget that had it.
    void dismiss();

    void focusSearch();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    void place();

    std::function<void()> onClose_;
    std::shared_ptr<const Drill> drill_;
    QFrame* drawer_ = new QFrame(this);
    QLabel* title_ = shortLabel({}, "title");
    QLabel* summary_ = paragraph({}, "muted");
    QLabel* causes_ = paragraph({}, "small", "Causes");
    ExampleTable* table_ = new ExampleTable("Utterances");
    QTabBar* results_ = choiceSwitch("Results", {"All", "Wrong", "Right"});
    QPointer<QWidget> opener_;
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
