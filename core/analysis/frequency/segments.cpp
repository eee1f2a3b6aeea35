#include "core/analysis/frequency/segments.h"

#include <algorithm>
#include <tuple>

#include "core/base/hash.h"

namespace tailscope {
namespace {

constexpr std::string_view originalIdSuffix = "-original";

struct Ranked {
    Utterance utterance;
    double volume = 0;
    std::uint64_t hash = 0;
};

/// A split's utterances, each with the volume of its first row, or 0 when there are no volumes.
std::vector<Ranked> utterancesOf(const Dataset& dataset, Split split,
                                 const std::vector<double>& volumes) {
    std::vector<Ranked> all;
    for (Utterance& utterance : groupByUtterance(dataset, dataset.rowsOf(split))) {
        const double volume = volumes.empty() ? 0 : volumes[utterance.rows.front()];
        const std::uint64_t hash = stableHash(utterance.text);
        all.push_back({std::move(utterance), volume, hash});
    }
    return all;
}

std::int64_t trafficOf(const std::vector<Ranked>& all) {
    std::int64_t traffic = 0;
    for (const Ranked& each : all) traffic += each.utterance.count;
    return traffic;
}

void cut(Dataset& dataset, const std::vector<double>& volumes, bool countsFirst) {
    for (const Split split : allSplits) {
        std::vector<Ranked> ranked = utterancesOf(dataset, split, volumes);
        std::ranges::sort(ranked, {}, [countsFirst](const Ranked& each) {
            return std::tuple(countsFirst ? -each.utterance.count : 0, -each.volume, each.hash);
        });
        const std::int64_t traffic = trafficOf(ranked);
        std::int64_t before = 0;
        for (const Ranked& each : ranked) {
            const std::int64_t after = traffic - before - each.utterance.count;
            Segment segment = 10 * after < traffic ? Segment::Tail : Segment::Body;
            if (10 * before < traffic) segment = Segment::Head;
            for (const std::size_t row : each.utterance.rows)
                dataset.examples[row].segment = segment;
            before += each.utterance.count;
        }
    }
}

/// Samples by volume, as many times as the split's total count. Returns each utterance's count.
std::vector<std::int64_t> draw(const std::vector<Ranked>& utterances, Random random,
                               const Task& task) {
    double total = 0;
    for (const Ranked& each : utterances) total += each.volume;
    // Renormalised once, as in the paper: a capped share ends up above the cap.
    std::vector<double> ends;
    ends.reserve(utterances.size());
    double end = 0;
    for (const Ranked& each : utterances) {
        // Where no utterance of the split has any volume, all are equally likely.
        ends.push_back(end += total > 0 ? std::min(each.volume / total, largestShare) : 1.0);
    }
    std::vector<std::int64_t> counts(utterances.size());
    std::int64_t left = trafficOf(utterances);
    // Beyond this many draws, each utterance is first given its expected share of the excess.
    const std::int64_t mostDraws = std::max<std::int64_t>(1'000'000, 20 * std::ssize(utterances));
    const auto excess = static_cast<double>(left - mostDraws);
    for (std::size_t at = 0; excess > 0 && at < counts.size(); ++at) {
        const double share = (ends[at] - (at == 0 ? 0 : ends[at - 1])) / end;
        left -= counts[at] = static_cast<std::int64_t>(share * excess);
    }
    for (; left > 0; --left) {
        if (left % 1'000'000 == 0) task.throwIfStopped();
        ++counts[std::ranges::lower_bound(ends, random.uniform() * end) - ends.begin()];
    }
    return counts;
}

}  // namespace

void cutByCount(Dataset& dataset) {
    cut(dataset, {}, true);
}

void cutByVolume(Dataset& dataset, const std::vector<double>& volumes) {
    cut(dataset, volumes, false);
}

Dataset resampleByVolume(const Dataset& source, const std::vector<double>& volumes,
                         std::uint64_t seed, const Task& task) {
    Dataset result{.traits = source.traits};
    std::vector<double> keptVolumes;
    for (const Split split : allSplits) {
        const std::vector<Ranked> utterances = utterancesOf(source, split, volumes);
        const auto counts = draw(utterances, Random(seed, static_cast<std::uint64_t>(split)), task);
        for (std::size_t at = 0; at < utterances.size(); ++at) {
            if (counts[at] == 0) continue;
            Example& row =
                result.examples.emplace_back(source.examples[utterances[at].utterance.rows[0]]);
            row.count = counts[at];
            row.segment = Segment::None;
            keptVolumes.push_back(utterances[at].volume);
        }
    }
    cut(result, keptVolumes, true);
    for (const std::size_t row : source.rowsOf(Split::Test)) {
        Example& original = result.examples.emplace_back(source.examples[row]);
        original.id += originalIdSuffix;
        original.segment = Segment::Original;
    }
    return result;
}

bool isSimulated(const Dataset& dataset) {
    return std::ranges::any_of(dataset.examples, [](const Example& row) {
        return row.segment == Segment::Original && row.id.ends_with(originalIdSuffix);
    });
}

}  // namespace tailscope
