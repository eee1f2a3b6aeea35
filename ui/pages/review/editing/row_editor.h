#pragma once

#include <QStringListModel>
#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// An inline editor for an intent and, optionally, a text. It is not a dialog, since a dialog would
/// lose the first keystrokes of a fast typist.
class RowEditor : public QWidget {
public:
    struct Answer {
        std::string text;
        std::string intent;
    };

    struct Question {
        QString title;
        QString hint;
        QString textName;  ///< The text field's name. Empty to hide the field.
        Answer start;
        bool textIsIntent = false;
        /// May throw InputError, which is shown, and the editor stays open.
        std::function<void(const Answer&)> onAnswer;
    };

    /// `onClosed` is told whether the question was answered.
    explicit RowEditor(std::function<void(bool)> onClosed);

    void ask(Question question, const std::vector<std::string>& intents);
    void dismiss(bool answered = false);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void submit();
    void say(const QString& text, const char* role);

    std::function<void(bool)> onClosed_;
    Question question_;
    QString warnedOf_;  ///< The new intent that a second Enter will create.
    QLabel* title_ = label({}, "strong");
    QLabel* hint_ = shortLabel({}, "small", "Editor hint");
    QLineEdit* text_ = lineEdit({});
    QLineEdit* intent_ = lineEdit("New intent", "Intent");
    QStringListModel* intents_ = new QStringListModel(this);
};

}  // namespace tailscope::ui
