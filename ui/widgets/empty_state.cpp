#include "ui/widgets/empty_state.h"

#include <QLabel>
#include <QPushButton>

#include "ui/style/icons.h"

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
    QLabel* text = paragraph(state.text, "muted");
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
    QWidget* block = panel(lines);
    block->setMaximumWidth(440);
    clearLayout(empty_);
    empty_->addWidget(panel(column({spring, row({spring, {block, 20}, spring}), spring})));
    setCurrentIndex(1);
}

}  // namespace tailscope::ui
