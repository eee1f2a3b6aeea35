#include "ui/widgets/empty_state.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTimer>

#include "ui/jobs/requests.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"

namespace tailscope::ui {

ContentOrEmpty::ContentOrEmpty(QWidget* content) {
    addWidget(content);
    addWidget(panel(empty_));
}

void ContentOrEmpty::showContent() {
    setCurrentIndex(0);
}

void ContentOrEmpty::showEmpty(const EmptyState& state) {
    QLabel* title = paragraph(state.title, "heading");
    QLabel* text = paragraph(withoutCommands(state.text), "muted");
    title->setAlignment(Qt::AlignCenter);
    text->setAlignment(Qt::AlignCenter);
    QBoxLayout* lines =
        column({row({spring, picture(themedIcon(state.icon, &Colours::accent), {44, 44}), spring}),
                title, text});
    if (!state.action.isEmpty()) {
        lines->addSpacing(6);
        QBoxLayout* actions = row({spring, button(state.action, state.onAction, "primary")});
        if (!state.otherAction.isEmpty()) {
            actions->addWidget(button(state.otherAction, state.onOtherAction));
        }
        actions->addStretch(1);
        lines->addLayout(actions);
    }
    QWidget* block = panel(lines_ = lines);
    block->setMaximumWidth(440);
    clearLayout(empty_);
    empty_->addWidget(panel(column({spring, row({spring, {block, 20}, spring}), spring})));
    setCurrentIndex(1);
}

void ContentOrEmpty::showProgress(Requests& requests, const EmptyState& state) {
    showEmpty(
        {state.icon, state.title + "…", state.text, "Stop", [this, &requests, state] {
             requests.cancel();
             showEmpty(
                 {state.icon, state.title + " was stopped", {}, state.action, state.onAction});
         }});
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress");
    bar->setTextVisible(false);
    lines_->insertWidget(2, bar);
    auto* ticker = new QTimer(bar);
    connect(ticker, &QTimer::timeout, &requests, [bar, ticker, &requests] {
        bar->setValue(static_cast<int>(100 * requests.progress()));
        if (!requests.isPending()) ticker->stop();
    });
    ticker->start(200);
}

}  // namespace tailscope::ui
