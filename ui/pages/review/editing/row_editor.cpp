#include "ui/pages/review/editing/row_editor.h"

#include <QBoxLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <utility>

#include "core/base/error.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

/// Inline completion, so that a few letters and Enter suffice. The arrow keys cycle the matches.
QCompleter* completerOf(QStringListModel* names, QObject* parent) {
    auto* completer = new QCompleter(names, parent);
    completer->setCompletionMode(QCompleter::InlineCompletion);

    return completer;
}

}  // namespace

RowEditor::RowEditor(std::function<void(bool)> onClosed) : onClosed_(std::move(onClosed)) {
    intent_->setCompleter(completerOf(intents_, intent_));
    intent_->setMinimumWidth(200);
    for (QLineEdit* field : {text_, intent_}) {
        field->setMaxLength(1 << 24);  // The default limit would truncate a long row.
        connect(field, &QLineEdit::returnPressed, this, [this] { submit(); });
    }
    setLayout(column({row({title_,
                           {text_, 3},
                           {intent_, 1},
                           button("Cancel", [this] { dismiss(); }),
                           button(
                               "Save", [this] { submit(); }, "primary")},
                          8),
                      hint_},
                     4));
    hide();
}

void RowEditor::ask(Question question, const std::vector<std::string>& intents) {
    question_ = std::move(question);
    warnedOf_.clear();
    QStringList names;
    for (const std::string& intent : intents) names << qt(intent);
    intents_->setStringList(names);
    // Otherwise Enter would replace the selected name with the previous question's completion.
    intent_->completer()->setCompletionPrefix({});
    title_->setText(question_.title);
    say(question_.hint, "small");
    text_->setAccessibleName(question_.textName);
    text_->setPlaceholderText(question_.textName);
    text_->setHidden(question_.textName.isEmpty());
    text_->setCompleter(question_.textIsIntent ? completerOf(intents_, text_) : nullptr);
    text_->setText(qt(question_.start.text));
    intent_->setText(qt(question_.start.intent));
    static_cast<QBoxLayout*>(layout()->itemAt(0))
        ->setStretchFactor(text_, question_.textIsIntent ? 1 : 3);
    show();
    QLineEdit* first = text_->isHidden() ? intent_ : text_;
    first->setFocus();
    if (first == intent_ || question_.textIsIntent) first->selectAll();
}

void RowEditor::dismiss(bool answered) {
    if (isHidden()) return;
    hide();
    onClosed_(answered);
}

void RowEditor::submit() {
    const QString intent = intent_->text().trimmed();
    if (intent.isEmpty() && !intent_->hasFocus()) {
        intent_->setFocus();
        return;
    }
    // Ask for confirmation, so that a typo does not create an intent.
    if (!intent.isEmpty() && !intents_->stringList().contains(intent) &&
        std::exchange(warnedOf_, intent) != intent) {
        say("“" + intent + "” is not an intent yet. Enter again creates it.", "caution");
        return;
    }
    try {
        question_.onAnswer({text_->text().toStdString(), intent.toStdString()});
        dismiss(true);
    } catch (const InputError& error) {
        say(error.what(), "caution");
    }
}

void RowEditor::say(const QString& text, const char* role) {
    hint_->setText(text);
    setRole(hint_, role);
}

void RowEditor::keyPressEvent(QKeyEvent* event) {
    // Swallow all keys, since the page would take them as decisions on a row.
    if (event->key() == Qt::Key_Escape) dismiss();
}

}  // namespace tailscope::ui
