#pragma once

#include <QString>
#include <memory>
#include <vector>

#include "core/workbench/dilution/signals.h"

// One symbol's growth curves from trained runs, computed on a worker.

namespace tailscope::ui {

struct Growth {
    Symbol symbol;
    RunSpec like;                     ///< The settings that the runs share, including the triggers.
    std::vector<std::int64_t> sizes;  ///< The strength curve's sizes, and any others with runs.
    std::vector<GrowthPoint> points;
    QString finding;  ///< Whether size and the remedies change recall significantly.
};

using GrowthPtr = std::shared_ptr<const Growth>;

/// `growth` must have its symbol, `like` and default sizes set. Returns it with the rest filled in.
GrowthPtr gatherGrowth(Workspace& workspace, const DatasetPtr& dataset, Growth growth,
                       const Task& task);

QString titleOfRemedy(const std::string& remedy);

}  // namespace tailscope::ui
