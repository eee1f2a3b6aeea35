#include "core/analysis/metrics/model_inspection.h"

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

}  // namespace tailscope
