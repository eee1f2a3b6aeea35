#include "core/learn/sampler.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tailscope {

std::vector<double> expectedDraws(const Dataset& dataset, const Rows& rows) {
    std::vector<double> expected;
    expected.reserve(rows.size());
    for (const std::size_t row : rows) {
        expected.push_back(static_cast<double>(dataset.examples[row].count));
    }
    const double traffic = std::accumulate(expected.begin(), expected.end(), 0.0);
    const double most = 5 * static_cast<double>(groupByUtterance(dataset, rows).size());
    for (double& draws : expected) draws *= std::min(1.0, most / traffic);
    return expected;
}

std::size_t epochLength(const std::vector<double>& expected) {
    return std::llround(std::accumulate(expected.begin(), expected.end(), 0.0));
}

std::vector<std::size_t> drawEpoch(const std::vector<double>& expected, Random random) {
    std::vector<std::size_t> draws(epochLength(expected));
    const double offset = random.uniform();
    std::size_t position = 0;
    double end = expected.front();
    for (std::size_t draw = 0; draw < draws.size(); ++draw) {
        while (static_cast<double>(draw) + offset >= end && position + 1 < expected.size()) {
            end += expected[++position];
        }
        draws[draw] = position;
    }
    random.shuffle(draws);
    return draws;
}

}  // namespace tailscope
