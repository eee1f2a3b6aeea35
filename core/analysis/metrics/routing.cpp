#include "core/analysis/metrics/routing.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/analysis/metrics/confidence.h"

namespace tailscope {

std::vector<RoutingPoint> routingCurve(const Evaluation& cheap, const Evaluation& costly,
                                       Weighting weighting) {
    constexpr double steps = 20;
    const std::vector<double> weights = weigh(cheap, inSegment(Segment::None), weighting);
    const double total = std::reduce(weights.begin(), weights.end());
    if (!hasConfidences(cheap) || total == 0) return {};

    RoutingPoint point;
    std::map<double, RoutingPoint> changes;  // By confidence, since equal ones go on together.
    for (std::size_t at = 0; at < weights.size(); ++at) {
        if (weights[at] == 0) continue;
        const double share = weights[at] / total;
        const double own = cheap.outcomes[at].right ? share : 0;
        RoutingPoint& change = changes[cheap.outcomes[at].guess().confidence.value_or(0)];
        change.share += share;
        change.accuracy += (costly.outcomes[at].right ? share : 0) - own;
        point.accuracy += own;
    }
    std::vector<RoutingPoint> curve;
    for (const auto& [confidence, change] : changes) {
        point.threshold = confidence;
        if (curve.empty() ||
            std::floor(steps * point.share + 1e-9) > std::floor(steps * curve.back().share + 1e-9))
            curve.push_back(point);
        point.share += change.share;
        point.accuracy += change.accuracy;
    }
    curve.push_back({1, std::max(1.0, std::nextafter(point.threshold, INFINITY)), point.accuracy});
    return curve;
}

}  // namespace tailscope
