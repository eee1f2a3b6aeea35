#include "ui/frame/notice_bar.h"

#include <QBoxLayout>
#include <QPushButton>
#include <algorithm>

#include "ui/style/icons.h"

namespace tailscope::ui {

NoticeBar::NoticeBar() {
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QPushButton* dismiss = iconButton("close", "Dismiss", [this] {
        lines_.clear();
        hasError_ = false;
        hide();
    });
    setLayout(
        padded(row({picture(themedIcon("warning", &Colours::text), {20, 20}), {area_, 1}, dismiss}),
               24, 6));
    hide();
}

void NoticeBar::addError(const QString& message) {
    add({message}, true);
}

void NoticeBar::addWarnings(const QString& about, const QStringList& warnings) {
    QStringList lines = warnings;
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

}  // namespace tailscope::ui
