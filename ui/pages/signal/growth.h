#pragma once

#include <QString>
#include <filesystem>
#include <memory>
#include <vector>

#include "core/workbench/dilution/signals.h"

// The trained curves of one symbol, worked out on a worker.

namespace tailscope::ui {

struct Growth {
    Symbol symbol;
    RunSpec like;  ///< What the runs share, with the triggers.
    std::vector<std::int64_t>
        sizes;  ///< Those of the strength curve, and any others that have runs.
    std::vector<GrowthPoint> points;
    QString finding;  ///< Whether size and the remedies move recall by more than noise.
};

using GrowthPtr = std::shared_ptr<const Growth>;

/// Takes `growth` with its symbol, `like` and the usual sizes, and fills in the rest.
GrowthPtr gatherGrowth(const std::filesystem::path& workspace, const DatasetPtr& dataset,
                       Growth growth, const Task& task);

QString titleOfRemedy(const std::string& remedy);

}  // namespace tailscope::ui
