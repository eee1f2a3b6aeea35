#pragma once

#include <string>
#include <vector>

#include "core/workbench/dilution/signals.h"

namespace tailscope {

/// "+1.4 points, within noise".
std::string describeChange(const Difference& change);

/// Whether the symbol's recall moves by more than noise, in a sentence each: under plain training
/// from the least size to the greatest, and there under each remedy. Empty with nothing to compare.
std::vector<std::string> judgeGrowth(const Symbol& symbol, const std::vector<GrowthPoint>& points);

}  // namespace tailscope
