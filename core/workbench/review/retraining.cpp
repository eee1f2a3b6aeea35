#include "core/workbench/review/retraining.h"

#include <algorithm>

namespace tailscope {

RetrainingPlans planRetraining(Workspace& workspace, const DatasetRef& before,
                               const DatasetRef& after, const Task& task) {
    constexpr std::uint64_t seeds = 3;
    RunSpec spec;
    for (const Run& run : workspace.runs()) {
        if (run.dataset == before && run.symbol.empty() && !run.spec.empty()) spec = *specOf(run);
    }
    Study study{.name = "Retrain and compare", .dataset = before};
    for (spec.seed = 1; spec.seed <= seeds; ++spec.seed) study.specs.push_back(spec);
    Study second = study;
    second.dataset = after;
    second.keepWeights = true;  // So that the fixed model can be tried.
    return {planStudy(workspace, study, task), planStudy(workspace, second, task)};
}

Run runRetraining(Workspace& workspace, RetrainingPlans plans, const Task& task) {
    const double share =
        static_cast<double>(plans[0].remaining()) /
        static_cast<double>(std::max<std::size_t>(1, plans[0].remaining() + plans[1].remaining()));
    const std::array cuts{0.0, share, 1.0};
    for (std::size_t at = 0; at < plans.size(); ++at) {
        plans[at] =
            runStudy(workspace.path(), plans[at],
                     task.part(cuts[at], cuts[at + 1], plans[at].dataset->ref.toString() + ": "));
        for (const StudyRun& run : plans[at].runs) {
            if (!run.run) throw InputError(run.title + ": " + run.error);
        }
    }
    return *plans[1].runs.front().run;
}

}  // namespace tailscope
