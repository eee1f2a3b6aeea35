#include "core/learn/train/sampler.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/analysis/frequency/segments.h"
#include "core/base/ranges.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

/// Takes the square root of each utterance's total count, whether it is one row or many.
void damp(std::vector<double>& counts, const Dataset& dataset, const Rows& rows) {
    std::map<std::string, double> totals;
    std::vector<const double*> totalOf;
    totalOf.reserve(rows.size());
    for (const std::size_t row : rows) {
        const Example& example = dataset.examples[row];
        std::string key = normalise(example.text);
        key.append(1, '\n').append(example.intent).append(example.program);
        for (const Turn& turn : example.context) key.append(1, '\n').append(turn.text);
        double& total = totals[std::move(key)];
        total += static_cast<double>(example.count);
        totalOf.push_back(&total);
    }
    for (std::size_t at = 0; at < counts.size(); ++at) counts[at] /= std::sqrt(*totalOf[at]);
}

}  // namespace

std::vector<double> expectedDraws(const Dataset& dataset, const Rows& rows, bool inProportion) {
    std::vector<double> expected = transformed(
        rows, [&](std::size_t row) { return static_cast<double>(dataset.examples[row].count); });
    if (!inProportion && !isSimulated(dataset)) damp(expected, dataset, rows);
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
