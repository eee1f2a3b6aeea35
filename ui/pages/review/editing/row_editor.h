#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <vector>

class QLabel;
class QLineEdit;
class QStringListModel;

namespace tailscope::ui {

/// Asks for an intent, and perhaps a text. It is a part of the page and no dialog, since a dialog
/// would lose the first letters of someone who types ahead.
class RowEditor : public QWidget {
public:
    struct Answer {
        std::string text;
        std::string intent;
    };

    struct Question {
        QString title;
        QString hint;
        QString textName;  ///< Of the first field. Without a name there is none.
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
    QString warnedOf_;  ///< The new intent that one more Enter creates.
    QLabel* title_;
    QLabel* hint_;
    QLineEdit* text_;
    QLineEdit* intent_;
    QStringListModel* intents_;
};

}  // namespace tailscope::ui
