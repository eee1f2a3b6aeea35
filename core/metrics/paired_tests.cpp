#include "core/metrics/paired_tests.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/special_functions/beta.hpp>

#include "core/base/random.h"

namespace tailscope {

double exactMcNemar(std::size_t fixed, std::size_t broken) {
    if (fixed == broken) return 1;
    const auto fewer = static_cast<double>(std::min(fixed, broken));
    const auto more = static_cast<double>(std::max(fixed, broken));
    // P(X <= fewer) for X ~ Binomial(fewer + more, 1/2).
    return std::min(1.0, 2 * boost::math::ibeta(more, fewer + 1, 0.5));
}

double signFlipTest(std::vector<double> differences) {
    constexpr double rounding = 1e-9;
    std::erase_if(differences, [](double each) { return std::abs(each) < rounding; });
    const double observed = std::abs(std::accumulate(differences.begin(), differences.end(), 0.0));
    const bool exact = differences.size() <= 16;
    const std::uint64_t draws = exact ? 1U << differences.size() : 20'000;
    Random random(1);
    double asFar = 0;
    for (std::uint64_t draw = 0; draw < draws; ++draw) {
        std::uint64_t signs = draw;
        double sum = 0;
        for (std::size_t at = 0; at < differences.size(); ++at, signs >>= 1) {
            if (!exact && at % 64 == 0) signs = random.next();
            sum += differences[at] * (static_cast<double>(signs & 1) * 2 - 1);
        }
        if (std::abs(sum) >= observed - rounding) ++asFar;
    }
    const auto total = static_cast<double>(draws);
    return exact ? asFar / total : (asFar + 1) / (total + 1);
}

std::vector<double> holm(const std::vector<double>& pValues) {
    std::vector<std::size_t> order(pValues.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&pValues](std::size_t at) { return pValues[at]; });
    std::vector<double> adjusted(pValues.size());
    double largest = 0;
    auto remaining = static_cast<double>(pValues.size());
    for (const std::size_t at : order) {
        largest = std::max(largest, remaining-- * pValues[at]);
        adjusted[at] = std::min(1.0, largest);
    }
    return adjusted;
}

}  // namespace tailscope
