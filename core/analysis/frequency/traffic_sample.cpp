#include "core/analysis/frequency/traffic_sample.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/hash.h"
#include "core/base/ranges.h"

namespace tailscope {
namespace {

/// A run of this many unlabelled rows means that the reviewers stopped, and not that they skipped.
constexpr std::size_t maxGap = 50;
constexpr std::uint64_t prioritySalt = 0x5a3;

struct Candidate {
    double priority = 0;
    std::size_t row = 0;
};

using Order = std::vector<Candidate>;

double priorityOf(const Example& row, std::uint64_t salt) {
    return static_cast<double>(row.count) / (1 - Random(stableHash(row.id, salt)).uniform());
}

std::map<Segment, Order> ordersOf(const Dataset& log) {
    std::map<Segment, Order> orders;
    for (std::size_t row = 0; row < log.examples.size(); ++row) {
        const Example& example = log.examples[row];
        orders[example.segment].push_back({priorityOf(example, prioritySalt), row});
    }
    for (auto& [segment, order] : orders)
        std::ranges::stable_sort(order, std::greater(), &Candidate::priority);
    return orders;
}

/// Sampled rows that share a known total of traffic, in proportion to their weights.
struct Stratum {
    std::int64_t traffic = 0;
    std::vector<std::pair<std::size_t, double>> weights;

    /// Rounds the running sum, so that whole counts add up to the traffic exactly.
    void addTo(std::vector<Example>& rows, const Dataset& log) const {
        double total = 0;
        for (const auto& [row, weight] : weights) total += weight;
        double sum = 0;
        std::int64_t given = 0;
        for (const auto& [row, weight] : weights) {
            Example& example = rows.emplace_back(log.examples[row]);
            example.count = std::max<std::int64_t>(
                1, std::llround((sum += weight) / total * static_cast<double>(traffic)) - given);
            given += example.count;
        }
    }
};

bool isDrawnAndLabelled(const Example& row) {
    return !row.intent.empty() && !isForTraining(row);
}

/// How many of the segment's rows the sample has.
std::size_t reachOf(const Dataset& log, const Order& order) {
    std::size_t size = 0;
    std::size_t gap = 0;
    for (std::size_t at = 0; at < order.size() && gap < maxGap; ++at) {
        const Example& row = log.examples[order[at].row];
        gap += row.intent.empty() ? 1 : 0;
        if (!isDrawnAndLabelled(row)) continue;
        size = at + 1;
        gap = 0;
    }
    // With no row left to label, the sample is the whole segment.
    return gap == 0 ? order.size() : size;
}

SegmentSample weighSegment(const Dataset& log, const Order& order, std::size_t size,
                           WeightedSample& sample) {
    const auto isLabelled = [&](std::size_t at) {
        return !log.examples[order[at].row].intent.empty();
    };
    const double threshold = size < order.size() ? order[size].priority : 0;

    // A row's weight is its count divided by its inclusion probability, which gives max(count,
    // threshold). The total traffic is known both for the rows included with certainty and for the
    // rest, so each stratum is scaled to its own total. That also corrects for skipped rows.
    Stratum certain;
    Stratum drawn;
    SegmentSample counts{.distinct = std::ssize(order)};
    for (std::size_t at = 0; at < order.size(); ++at) {
        const std::int64_t count = log.examples[order[at].row].count;
        Stratum& stratum = static_cast<double>(count) >= threshold ? certain : drawn;
        stratum.traffic += count;
        if (at >= size) {
            sample.strays += isDrawnAndLabelled(log.examples[order[at].row]) ? 1 : 0;
            continue;
        }
        sample.reach.push_back(order[at].row);
        if (isLabelled(at)) {
            stratum.weights.emplace_back(order[at].row,
                                         std::max(static_cast<double>(count), threshold));
            ++counts.confirmed;
        }
    }
    counts.traffic = certain.traffic + drawn.traffic;
    counts.skipped = static_cast<std::int64_t>(size) - counts.confirmed;
    if (certain.weights.empty()) drawn.traffic = counts.traffic;
    if (drawn.weights.empty()) certain.traffic = counts.traffic;
    certain.addTo(sample.rows, log);
    drawn.addTo(sample.rows, log);
    return counts;
}

}  // namespace

Rows sampleByTraffic(const Dataset& dataset, std::size_t most) {
    Order order;
    order.reserve(dataset.examples.size());
    for (const Example& row : dataset.examples)
        order.push_back({priorityOf(row, prioritySalt + 1), order.size()});
    std::ranges::stable_sort(order, std::greater(), &Candidate::priority);
    order.resize(std::min(order.size(), most));
    return transformed(order, &Candidate::row);
}

Rows samplingOrder(const Dataset& log, const std::vector<bool>& open, std::size_t most) {
    std::map<Segment, Order> orders = ordersOf(log);
    std::map<Segment, std::size_t> taken;
    std::vector round{Segment::Head, Segment::Body, Segment::Body, Segment::Tail, Segment::Tail};
    Random random(prioritySalt);
    Rows rows;
    for (bool anyLeft = true; anyLeft;) {
        anyLeft = false;
        // Shuffled, or dealing the rows out to five reviewers would give each a single segment.
        random.shuffle(round);
        for (const Segment segment : round) {
            if (rows.size() == most) return rows;
            if (taken[segment] == orders[segment].size()) continue;
            anyLeft = true;
            const std::size_t row = orders[segment][taken[segment]++].row;
            if (open[row]) rows.push_back(row);
        }
    }
    return rows;
}

WeightedSample weighSample(const Dataset& log) {
    WeightedSample sample;
    const bool isBegun = std::ranges::any_of(log.examples, isDrawnAndLabelled);
    for (const auto& [segment, order] : ordersOf(log))
        sample.segments[segment] =
            weighSegment(log, order, isBegun ? reachOf(log, order) : 0, sample);
    return sample;
}

}  // namespace tailscope
