#pragma once

#include <map>
#include <vector>

#include "core/data/example.h"

namespace tailscope {

/// One point on a run's learning curve.
struct CurvePoint {
    double epoch = 0;  ///< Epochs done, with their fraction.
    double loss = 0;   ///< The mean over the steps since the point before.
    /// Semantic accuracy on dev, with "all" under `Segment::None`. Empty between evaluations.
    std::map<Segment, double> devAccuracy;
    /// Above 0 for a point of the few-shot learner, which has no epoch and no loss. Its accuracy is
    /// that of a model of so many training utterances, on `heldOut` others.
    std::int64_t examples = 0;
    std::int64_t heldOut = 0;

    bool operator==(const CurvePoint&) const = default;
};

using Curve = std::vector<CurvePoint>;

}  // namespace tailscope
