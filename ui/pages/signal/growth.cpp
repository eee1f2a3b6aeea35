#include "ui/pages/signal/growth.h"

#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/dilution/growth_verdict.h"
#include "ui/style/text.h"

namespace tailscope::ui {
GrowthPtr gatherGrowth(Workspace& workspace, const DatasetPtr& dataset, Growth growth,
                       const Task& task) {
    growth.points = growthCurves(workspace, dataset, growth.like, task);
    for (const GrowthPoint& point : growth.points) growth.sizes.push_back(point.size);
    std::ranges::sort(growth.sizes);
    growth.sizes.erase(std::ranges::unique(growth.sizes).begin(), growth.sizes.end());
    task.throwIfStopped();
    growth.finding = qt(joined(judgeGrowth(growth.symbol, growth.points), "\n"));
    return std::make_shared<const Growth>(std::move(growth));
}

QString titleOfRemedy(const std::string& remedy) {
    if (remedy == RunSpec().remedy) return "No remedy";
    const std::vector<Choice> choices = remedyChoices();
    const auto found = std::ranges::find(choices, remedy, &Choice::name);
    return qt(found == choices.end() ? remedy : found->title) +
           (remedy == "no-dilution" ? " (an experiment)" : "");
}

}  // namespace tailscope::ui
