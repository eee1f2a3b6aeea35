#include "ui/frame/decision_strip.h"

#include <QBoxLayout>
#include <QPushButton>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

QWidget* makeDecisionStrip(Shell& shell) {
    Decisions& decisions = shell.decisions();
    QPushButton* waiting =
        button({}, [&shell] { Q_EMIT shell.decisionsWanted(); }, "link", "review");
    waiting->setAccessibleName("Waiting decisions");
    waiting->setToolTip("Lists them, to apply them or to revert any one");
    QPushButton* undo =
        iconButton("undo", "Undo (Ctrl+Z)", [&decisions] { decisions.undo(decisions.current()); });
    QPushButton* redo = iconButton("redo", "Redo (Ctrl+Shift+Z)",
                                   [&decisions] { decisions.redo(decisions.current()); });
    QWidget* strip = panel(row({waiting, undo, redo}, 0));
    strip->hide();
    QObject::connect(&decisions, &Decisions::changed, strip, [=, &decisions] {
        const std::string dataset = decisions.current();
        const auto count = std::ssize(decisions.pending(dataset)->all());
        waiting->setText(qt(counted(count, "decision waits", "decisions wait") + " on ") +
                         withoutMnemonics(shortened(qt(dataset), 20)));
        undo->setEnabled(decisions.canUndo(dataset));
        redo->setEnabled(decisions.canRedo(dataset));
        strip->setVisible(count > 0 || redo->isEnabled());
    });
    return strip;
}

}  // namespace tailscope::ui
