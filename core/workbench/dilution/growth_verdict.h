#pragma once

#include <string>
#include <vector>

#include "core/workbench/dilution/signals.h"

namespace tailscope {

/// "+1.4 points, within noise".
std::string describeChange(const Difference& change);

/// Sentences on whether the symbol's recall changes significantly: from the smallest size to the
/// largest with no remedy, and under each remedy at the largest. Empty with nothing to compare.
std::vector<std::string> judgeGrowth(const Symbol& symbol, const std::vector<GrowthPoint>& points);

}  // namespace tailscope
