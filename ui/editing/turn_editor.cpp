#include "ui/editing/turn_editor.h"

#include <QBoxLayout>
#include <QFrame>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <utility>

#include "core/analysis/review/programs.h"
#include "core/base/error.h"
#include "core/data/marked_text.h"
#include "ui/pages/review/queue/gold_turn.h"
#include "ui/style/text.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

constexpr auto keysHint = "Ctrl+Enter saves and Esc cancels.";

}  // namespace

TurnEditor::TurnEditor(std::function<void(bool)> onClosed) : onClosed_(std::move(onClosed)) {
    text_->setMaxLength(1 << 24);  // The default limit would truncate a long row.
    connect(program_, &ProgramEditor::changed, this, [this] { say(keysHint, "small"); });
    QLayout* fields = column(
        {title_, context_, row({label("User:", "strong"), {text_, 1}}, 8), {program_, 1}}, 8);
    setLayout(column({{card(fields, 18, 12), 1},
                      row({{hint_, 1},
                           button("Cancel", [this] { dismiss(); }),
                           button(
                               "Save", [this] { submit(); }, "primary")},
                          8)},
                     8));
    hide();
}

void TurnEditor::ask(Question question) {
    question_ = std::move(question);
    warnedOf_.clear();
    const Example& row = question_.start;
    title_->setText(question_.title);
    context_->setText(recentContext(row));
    text_->setText(markedText(row.text, row.slots));
    text_->setCursorPosition(0);
    program_->setText(row.program);
    say(keysHint, "small");
    show();
    row.text.empty() ? text_->setFocus() : program_->setFocus();
}

void TurnEditor::dismiss(bool answered) {
    if (isHidden()) return;
    hide();
    onClosed_(answered);
}

void TurnEditor::submit() {
    const std::optional<std::string> program = program_->program();
    if (!program) {
        say("A program has to parse before it is saved.", "caution");
        program_->setFocus();
        return;
    }
    // Ask for confirmation, so that a typo does not create a function.
    if (const std::string note = noteOnNewFunction(*program, question_.functions);
        !note.empty() && std::exchange(warnedOf_, note) != note) {
        say(qt(note) + " Save again to keep it.", "caution");
        return;
    }
    try {
        Example row = question_.start;
        row.program = *program;
        if (text_->text() != markedText(row.text, row.slots))
            rewrite(row, text_->text().trimmed().toStdString());
        question_.onAnswer(row);
        dismiss(true);
    } catch (const InputError& error) {
        say(error.what(), "caution");
    }
}

void TurnEditor::say(const QString& text, const char* role) {
    hint_->setText(text);
    setRole(hint_, role);
}

void TurnEditor::keyPressEvent(QKeyEvent* event) {
    // Swallow all keys, since the page would take them as decisions or as "Apply".
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->key() == Qt::Key_Escape) {
        dismiss();
    } else if (isEnter && event->modifiers().testFlag(Qt::ControlModifier)) {
        submit();
    } else if (isEnter && focusWidget() == text_) {
        program_->setFocus();
    }
}

}  // namespace tailscope::ui
