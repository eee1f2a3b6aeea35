#include "ui/frame/notice_bar.h"

#include <QBoxLayout>
#include <QPushButton>
#include <algorithm>

#include "ui/style/icons.h"
#include "ui/style/text.h"

namespace tailscope::ui {

NoticeBar::NoticeBar() : action_(button("Go on", [this] { answer(true); })) {
    action_->hide();
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = iconButton("close", "Dismiss", [this] { answer(false); });
    setLayout(padded(row({picture(themedIcon("warning", &Colours::text), {20, 20}),
                          {area_, 1},
                          action_,
                          dismiss}),
                     24, 6));
    hide();
}

void NoticeBar::addError(const QString& message) {
    add({withoutCommands(message)}, true);
}

void NoticeBar::addWarnings(const QString& about, const QStringList& warnings) {
    QStringList lines;
    for (const QString& warning : warnings) lines << withoutCommands(warning);
    lines.first().prepend(about + ": ");
    add(lines, false);
}

void NoticeBar::add(const QStringList& lines, bool isError) {
    constexpr int mostLines = 200;
    constexpr int tallest = 92;
    lines_ = lines + lines_;  // Newest first, since only the top lines are visible.
    lines_.removeDuplicates();
    lines_ = lines_.mid(0, mostLines);
    hasError_ = hasError_ || isError;
    setRole(this, hasError_ ? "failure" : "warning");
    text_->setText(lines_.join('\n'));
    area_->setFixedHeight(
        std::clamp(text_->heightForWidth(parentWidget()->width() - 140), 30, tallest));
    show();
}

void NoticeBar::offer(const QString& text, const QString& action,
                      std::function<void(bool)> onAnswer) {
    onAnswer_ = std::move(onAnswer);
    action_->setText(action);
    action_->show();
    add({text}, false);
}

void NoticeBar::answer(bool isAccepted) {
    const auto onAnswer = onAnswer_;
    clear();
    if (onAnswer) onAnswer(isAccepted);
}

void NoticeBar::clear() {
    lines_.clear();
    hasError_ = false;
    onAnswer_ = {};
    action_->hide();
    hide();
}

}  // namespace tailscope::ui
