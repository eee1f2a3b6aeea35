#include "ui/frame/study_job.h"

#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/runs/encoders.h"
#include "core/workbench/studies/dev_choice.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {

Job studyJob(Shell& shell, const QString& title, Study study) {
    return {.title = title,
            .work = [state = &shell.state(), study = std::move(study)](Workspace& workspace,
                                                                       const Task& task) {
                const auto reportFailure = [&task](const StudyRun& run) {
                    if (!run.error.empty()) task.warn(run.title + " failed. " + run.error);
                };
                // Planned when the job starts, since earlier jobs may have trained some runs.
                StudyPlan plan = planStudy(workspace, study, task);
                std::ranges::for_each(plan.runs, reportFailure);
                plan = runStudy(workspace.path(), std::move(plan), task, [&](const StudyRun& run) {
                    reportFailure(run);
                    QMetaObject::invokeMethod(state, &WorkspaceState::reload, Qt::QueuedConnection);
                });
                for (const DevChoice::Candidate& each : chooseByDev(plan).candidates) {
                    if (each.isChosen)
                        task.warn("Chosen on the dev rows, with " + percent(each.devScore) + ": " +
                                  each.title() + '.');
                }
                return Continuation();
            }};
}

QString describeEstimate(const StudyPlan& plan, const Task& task) {
    const int cores = std::max(1, std::min(availableCores(), static_cast<int>(plan.remaining())));
    const double seconds = estimateSeconds(plan, cores, task);
    return qt((seconds > 0 ? describeTimeEstimate(seconds) : "of unknown length") + " on " +
              counted(cores, "core"));
}

}  // namespace tailscope::ui
