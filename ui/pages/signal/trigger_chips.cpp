#include "ui/pages/signal/trigger_chips.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"

namespace tailscope::ui {

TriggerChips::TriggerChips()
    : reset_(button(
          "Use suggested", [this] { edit(suggested_); }, "link")),
      preset_(button("Use the paper's", [this] { edit(papers_); }, "link")) {
    QLabel* caption = label("Triggers", "muted");
    caption->setToolTip(
        "Words or phrases that should point to this label; they match whole words, in any case.");
    field_->setToolTip("Type a word or a phrase, or several with commas between, and press Enter.");
    field_->setFixedWidth(136);
    QScrollArea* area = scrolling(panel(row({chips_, spring}, 0)));
    area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFixedHeight(40);  // The height of a chip and a scroll bar.
    setLayout(row({caption, field_, {area, 1}, preset_, reset_}, 8));
    connect(field_, &QLineEdit::returnPressed, this, [this] { addTyped(); });
    QScrollBar* bar = area->horizontalScrollBar();
    connect(bar, &QScrollBar::rangeChanged, this, [this, bar](int /*least*/, int most) {
        if (field_->hasFocus()) bar->setValue(most);  // To show the chip that was just added.
    });
}

void TriggerChips::present(Triggers triggers, Triggers suggested, Triggers papers) {
    papers_ = std::move(papers);
    triggers_ = std::move(triggers);
    suggested_ = std::move(suggested);
    showChips();
}

bool TriggerChips::areSuggested() const {
    return std::ranges::is_permutation(triggers_, suggested_);
}

void TriggerChips::addTyped() {
    Triggers triggers = triggers_;
    try {
        for (std::string& typed : parseTriggers(field_->text().toStdString())) {
            if (std::ranges::count(triggers, typed) == 0) triggers.push_back(std::move(typed));
        }
    } catch (const InputError& error) {
        Q_EMIT refused(error.what());
        return;
    }
    field_->clear();
    if (triggers != triggers_) edit(std::move(triggers));
}

void TriggerChips::edit(Triggers triggers) {
    // Move the focus away from the clicked button, which is about to be deleted.
    if (isAncestorOf(QApplication::focusWidget())) field_->setFocus();
    triggers_ = std::move(triggers);
    showChips();
    Q_EMIT edited();
}

void TriggerChips::showChips() {
    clearLayout(chips_);
    QWidget* before = field_;
    for (const std::string& trigger : triggers_) {
        const auto remove = [this, trigger] {
            Triggers rest = triggers_;
            std::erase(rest, trigger);
            edit(std::move(rest));
        };
        QPushButton* chip = button(qt(trigger) + "  ×", remove, "chip");
        chip->setAccessibleName("Remove " + qt(trigger));
        chip->setToolTip(asRichText(chip->accessibleName()));
        chips_->addWidget(chip);
        setTabOrder(std::exchange(before, chip), chip);
    }
    preset_->setHidden(papers_.empty() || std::ranges::is_permutation(triggers_, papers_));
    preset_->setToolTip(
        asRichText(qt("Table 3 of “When More Data Hurts”: " + listed(papers_) + '.')));
    reset_->setHidden(areSuggested());
    reset_->setToolTip(asRichText(
        suggested_.empty() ? "None is suggested." : qt("Go back to " + listed(suggested_) + '.')));
}

}  // namespace tailscope::ui
