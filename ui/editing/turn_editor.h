#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "core/data/example.h"
#include "ui/programs/program_editor.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// An editor for a turn's text and program. It replaces the queue while open, since a program and
/// its graph need the space.
class TurnEditor : public QWidget {
public:
    struct Question {
        QString title;
        Example start;
        std::vector<std::string> functions;  ///< Known ones, sorted. Others need confirmation.
        /// May throw InputError, which is shown, and the editor stays open.
        std::function<void(const Example&)> onAnswer;
    };

    /// `onClosed` is told whether the question was answered.
    explicit TurnEditor(std::function<void(bool)> onClosed);

    void ask(Question question);
    void dismiss(bool answered = false);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void submit();
    void say(const QString& text, const char* role);

    std::function<void(bool)> onClosed_;
    Question question_;
    std::string warnedOf_;  ///< The warning about a new function that a second save overrides.
    QLabel* title_ = label({}, "heading");
    QLabel* context_ = paragraph({}, "muted");
    QLineEdit* text_ = lineEdit("Utterance", "What the user says");
    ProgramEditor* program_ = new ProgramEditor;
    QLabel* hint_ = shortLabel({}, "small", "Editor hint");
};

}  // namespace tailscope::ui
