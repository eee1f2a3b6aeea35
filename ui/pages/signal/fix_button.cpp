#include "ui/pages/signal/fix_button.h"

#include <QBoxLayout>
#include <QPushButton>
#include <fmt/format.h>

#include "core/workbench/dilution/fixes.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

FixButton::FixButton(Shell& shell)
    : shell_(shell), button_(button("Fix", [this] { fix(); }, "", "spark")) {
    button_->setToolTip(asRichText(qt(fmt::format(
        "Trains on the data as it is, with and without the recommended remedy for this label, "
        "under {} seeds each. Then Compare shows the gain and the cost.",
        fixSeeds))));
    setLayout(row({button_}));
    offer();
}

void FixButton::setTarget(const DatasetRef& dataset, const RunSpec& like, const Symbol& symbol) {
    study_ = fixStudy(dataset, like, symbol);
    offer();
}

void FixButton::clear() {
    study_.reset();
    offer();
}

void FixButton::offer() {
    button_->setEnabled(study_ && !isQueued_);
}

void FixButton::fix() {
    if (!study_) return;
    isQueued_ = true;
    offer();
    shell_.start({.title = qt(study_->name),
                  .work = [&shell = shell_, study = *study_](Workspace& workspace,
                                                             const Task& task) -> Continuation {
                      const FixRuns runs =
                          trainFix(workspace, planStudy(workspace, study, task), task);
                      return [&shell, run = runs.with.front()] {
                          shell.state().select(run.dataset, run.id);
                          Q_EMIT shell.pageWanted("Compare");
                      };
                  },
                  .onEnd =
                      [this](const JobEnd& /*end*/) {
                          isQueued_ = false;
                          offer();
                          return false;
                      }});
}

}  // namespace tailscope::ui
