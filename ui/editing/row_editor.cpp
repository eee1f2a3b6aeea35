#include "ui/editing/row_editor.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <utility>

#include "core/base/error.h"
#include "core/data/marked_text.h"
#include "core/text/unicode.h"
#include "ui/editing/key_button.h"
#include "ui/editing/slot_tagger.h"
#include "ui/style/text.h"
#include "ui/widgets/label_picker.h"

namespace tailscope::ui {

namespace {

constexpr int typeKeys = 9;

}  // namespace

RowEditor::RowEditor(std::function<void(bool)> onClosed)
    : onClosed_(std::move(onClosed)),
      old_(new LabelPicker("Old intent",
                           [this] { intent_->text().isEmpty() ? intent_->setFocus() : submit(); })),
      intent_(new LabelPicker("New intent", [this] { submit(); })),
      type_(new LabelPicker("Slot type", [this] { tagAs(type_->text()); })),
      tagger_(new SlotTagger([this] { showSlots(); })) {
    intent_->setPlaceholderText("Intent");
    intent_->setMinimumWidth(180);
    type_->setPlaceholderText("Any other type");
    type_->setFixedWidth(170);
    text_->setMaxLength(1 << 24);  // The default limit would truncate a long row.
    connect(text_, &QLineEdit::returnPressed, this, [this] { submit(); });
    connect(text_, &QLineEdit::textEdited, this, [this] { readMarkup(); });
    for (QLineEdit* field : {old_, intent_})
        connect(field, &QLineEdit::textChanged, this, [this] { showHint(); });

    QWidget* keys = panel(keys_);
    keys->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    slots_ = panel(column({tagger_, row({{keys, 1},
                                         type_,
                                         button(
                                             "Untag", [this] { tagger_->tag({}); }, "link")},
                                        6)},
                          4));
    QPushButton* cancel = button("Cancel", [this] { dismiss(); });
    setLayout(column({row({title_,
                           {text_, 3},
                           {old_, 1},
                           {intent_, 1},
                           cancel,
                           button(
                               "Save", [this] { submit(); }, "primary")},
                          8),
                      slots_, hint_},
                     4));
    setTabOrder({text_, old_, intent_, tagger_, type_, cancel});
    hide();
}

void RowEditor::ask(Question question, const std::vector<std::string>& intents,
                    const std::vector<std::string>& slotTypes) {
    question_ = std::move(question);
    row_ = question_.start;
    const Mode mode = question_.mode;
    const bool hasText = mode == Mode::Text || mode == Mode::Slots;
    title_->setText(question_.title);
    text_->setVisible(hasText);
    text_->setText(qt(withSlotsMarked(row_.text, row_.slots)));
    slots_->setVisible(hasText);
    tagger_->present(row_.text, row_.slots);
    types_ = qt(slotTypes);
    old_->setVisible(mode == Mode::Merge);
    old_->offer(qt(intents));
    old_->setValue(mode == Mode::Merge ? qt(row_.text) : QString());
    intent_->offer(qt(intents), "intent");
    intent_->setValue(qt(row_.intent));
    showTypes();
    showHint();
    show();

    const std::array<QWidget*, 4> firsts{intent_, text_, tagger_, old_};
    firsts.at(static_cast<std::size_t>(mode))->setFocus();
    if (mode == Mode::Merge) old_->selectAll();
    if (mode == Mode::Intent) intent_->showMatches();
}

void RowEditor::showTypes() {
    type_->offer(types_, "slot type");
    type_->setValue({});
    clearLayout(keys_);
    int room = parentWidget()->width() - 300;
    for (int at = 0; at < std::min<qsizetype>(typeKeys, types_.size()); ++at) {
        const QString& type = types_[at];
        room -= fontMetrics().horizontalAdvance(type) + 54;
        if (room < 0) break;
        auto* key = new KeyButton(withoutMnemonics(type), QChar('1' + at),
                                  "Tags the selected words", [this, type] { tagAs(type); });
        key->setFocusPolicy(Qt::NoFocus);
        keys_->addWidget(key);
    }
    keys_->addStretch();
}

void RowEditor::showHint() {
    constexpr std::array hints{
        "Type any part of an intent's name. Up and Down go through the matches, Enter saves and "
        "Esc cancels.",
        "Drag over words below, and press a type's digit or type its name. Enter saves and Esc "
        "cancels.",
        "Select words with the arrows and Shift. Press a type's digit, or type its name. Delete "
        "untags, and Enter saves.",
        "Every row of the first intent, in every split, gets the second."};
    const QString preview = question_.preview ? question_.preview(answer()) : QString();
    say(preview.isEmpty() ? hints.at(static_cast<std::size_t>(question_.mode)) : preview,
        preview.isEmpty() ? "small" : "strong");
}

void RowEditor::readMarkup() try {
    rewrite(row_, text_->text().toStdString());
    tagger_->present(row_.text, row_.slots);
} catch (const InputError&) {
    return;  // The markup is still being typed. Saving reports it.
}

void RowEditor::showSlots() {
    row_.slots = tagger_->tagged();
    text_->setText(qt(withSlotsMarked(row_.text, row_.slots)));
}

void RowEditor::tagAs(const QString& type) {
    const QString clean = qt(cleanLabel(type.toStdString()));
    if (!clean.isEmpty()) {
        if (!types_.contains(clean)) types_ << clean;
        tagger_->tag(clean.toStdString());
    }
    showTypes();
    tagger_->setFocus();
}

Example RowEditor::answer() const {
    Example row = row_;
    row.intent = intent_->text().trimmed().toStdString();
    if (question_.mode == Mode::Merge) row.text = old_->text().trimmed().toStdString();
    return row;
}

void RowEditor::submit() try {
    if (intent_->text().trimmed().isEmpty() && !intent_->hasFocus()) return intent_->setFocus();
    if (!old_->settle() || !intent_->settle())
        return say("No intent has that name. Pick a row of the list.", "caution");
    // Parse only if it was typed in: the markup cannot express overlapping slots.
    if (text_->isModified()) rewrite(row_, trimmed(text_->text().toStdString()));
    for (const Slot& slot : row_.slots) {
        if (types_.contains(qt(slot.label)) ||
            std::ranges::count(question_.start.slots, slot.label, &Slot::label) > 0)
            continue;
        throw InputError(
            "“" + slot.label +
            "” is not a slot type. To create it, select its words below and type its name.");
    }
    question_.onAnswer(answer());
    dismiss(true);
} catch (const InputError& error) {
    say(error.what(), "caution");
}

void RowEditor::dismiss(bool answered) {
    if (isHidden()) return;
    hide();
    onClosed_(answered);
}

void RowEditor::say(const QString& text, const char* role) {
    hint_->setText(text);
    setRole(hint_, role);
}

void RowEditor::keyPressEvent(QKeyEvent* event) {
    // Swallow all keys, since the page would take them as decisions on a row.
    const int digit = event->key() - Qt::Key_1;
    const bool isTagging = window()->focusWidget() == tagger_;
    if (event->key() == Qt::Key_Escape) {
        window()->focusWidget() == type_ ? tagAs({}) : dismiss();
    } else if (isTagging && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        submit();
    } else if (isTagging && digit >= 0 && digit < typeKeys) {
        tagAs(types_.value(digit));
    } else if (isTagging && !event->text().isEmpty() && event->text()[0].isLetter()) {
        type_->setFocus();
        type_->setText(event->text());
        type_->showMatches();
    }
}

}  // namespace tailscope::ui
