#pragma once

#include <vector>

#include "core/analysis/metrics/scores.h"

namespace tailscope {

/// A cheap model answers first, and hands on what it is unsure of.
struct RoutingPoint {
    double share = 0;      ///< Of the traffic, which goes to the costly model.
    double threshold = 0;  ///< A row is handed on if the cheap model's confidence is below this.
    double accuracy = 0;
};

/// From none of the traffic to all of it, in steps of about 5%. The runs must be paired row by row,
/// as in a `Comparison`. Empty if the cheap one has no confidences.
std::vector<RoutingPoint> routingCurve(const Evaluation& cheap, const Evaluation& costly,
                                       Weighting weighting = Weighting::Traffic);

}  // namespace tailscope
