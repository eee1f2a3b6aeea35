#include "core/analysis/metrics/intervals.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tailscope {

Spread Spread::of(const std::vector<double>& values) {
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / std::max(count, 1.0);
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {mean, std::sqrt(squares / std::max(count - 1, 1.0))};
}

Estimate wilson(double share, double n) {
    constexpr double z = z95;
    const double shrink = 1 + z * z / n;
    const double centre = (share + z * z / (2 * n)) / shrink;
    const double margin =
        z * std::sqrt(std::max(0.0, share * (1 - share)) / n + z * z / (4 * n * n)) / shrink;
    return {share, std::clamp(centre - margin, 0.0, share),
            std::clamp(centre + margin, share, 1.0)};
}

double errorOfMean(const std::vector<double>& values) {
    return Spread::of(values).deviation / std::sqrt(static_cast<double>(values.size()));
}

Estimate meanShare(const std::vector<double>& shares, double n) {
    const Estimate plain = wilson(std::clamp(Spread::of(shares).mean, 0.0, 1.0), n);
    if (shares.size() == 1) return plain;
    const double seeds = z95 * errorOfMean(shares);
    return {plain.value, std::max(0.0, plain.value - std::hypot(plain.value - plain.low, seeds)),
            std::min(1.0, plain.value + std::hypot(plain.high - plain.value, seeds))};
}

}  // namespace tailscope
