#include "core/analysis/metrics/bootstrap.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "core/base/random.h"

namespace tailscope {
namespace {

constexpr std::uint64_t utteranceSeed = 1;
constexpr std::uint64_t runSeed = 2;

/// Draws are summed in blocks, so that the inner loop can be vectorised.
constexpr std::size_t drawsInBlock = 16;
using Block = std::array<double, drawsInBlock>;

[[gnu::always_inline]] inline void addUp(Block* __restrict totals, const Block* __restrict times,
                                         std::span<const Contribution> parts, std::size_t sums) {
    for (const Contribution& part : parts) {
        const Block& drawn = times[part.utterance];
        const double weight = part.weight;
        Block& total = totals[part.run * sums + part.sum];
#pragma GCC unroll 16
        for (std::size_t draw = 0; draw < drawsInBlock; ++draw) total[draw] += drawn[draw] * weight;
    }
}

/// The AVX2 build of `addUp`. It uses no FMA, so that it rounds exactly as the default build does.
[[gnu::target("avx2")]] void addUpWide(Block* totals, const Block* times,
                                       std::span<const Contribution> parts, std::size_t sums) {
    addUp(totals, times, parts, sums);
}

/// 1,000 draws, or as few as 200 for data so large that the interval is very narrow anyway.
std::size_t drawsFor(std::size_t contributions) {
    return std::clamp<std::size_t>(50'000'000 / (contributions + 1), 200, 1000);
}

/// Sorts by utterance, numbers the utterances from 0 without gaps, and returns how many there are.
std::size_t renumber(std::vector<Contribution>& contributions) {
    std::ranges::stable_sort(contributions, {}, [](const Contribution& each) {
        return std::tie(each.utterance, each.sum);
    });
    std::size_t count = 0;
    std::size_t last = 0;
    for (Contribution& each : contributions) {
        if (count == 0 || each.utterance != last) ++count;
        last = std::exchange(each.utterance, count - 1);
    }
    return count;
}

std::optional<Estimate> percentileInterval(
    std::size_t draws, const std::function<std::optional<double>(std::size_t)>& valueOfDraw) {
    const std::optional<double> value = valueOfDraw(0);
    if (!value) return std::nullopt;
    std::vector<double> values{*value};
    for (std::size_t draw = 1; draw <= draws; ++draw) {
        if (const auto drawn = valueOfDraw(draw)) values.push_back(*drawn);
    }
    std::ranges::sort(values);
    const std::size_t cut = values.size() / 40;
    return Estimate{*value, std::min(*value, values[cut]),
                    std::max(*value, values[values.size() - 1 - cut])};
}

}  // namespace

Bootstrap::Bootstrap(std::size_t runs, std::size_t sums, std::vector<Contribution> contributions,
                     bool resample)
    : runs_(runs),
      sums_(sums),
      draws_(resample ? drawsFor(contributions.size()) : 0),
      totals_((draws_ + 1) * runs * sums),
      sampleSizes_(sums) {
    const std::size_t utterances = renumber(contributions);
    for (auto each = contributions.begin(); each != contributions.end();) {
        const Contribution& first = *each;
        double weight = 0;
        for (; each != contributions.end() && each->utterance == first.utterance &&
               each->sum == first.sum;
             ++each) {
            weight += each->weight;
        }
        sampleSizes_[first.sum].add(weight);
    }

    Random random(utteranceSeed);
    std::vector<Block> times(utterances);
    std::vector<Block> totals(runs * sums);
    for (std::size_t first = 0; first <= draws_; first += drawsInBlock) {
        const std::size_t count = std::min(drawsInBlock, draws_ + 1 - first);
        std::ranges::fill(times, Block{});
        std::ranges::fill(totals, Block{});
        for (std::size_t draw = 0; draw < count; ++draw) {
            for (std::size_t at = 0; at < utterances; ++at)
                ++times[first + draw == 0 ? at : random.below(utterances)][draw];
        }
        if (__builtin_cpu_supports("avx2")) {
            addUpWide(totals.data(), times.data(), contributions, sums);
        } else {
            addUp(totals.data(), times.data(), contributions, sums);
        }
        for (std::size_t draw = 0; draw < count; ++draw) {
            for (std::size_t at = 0; at < totals.size(); ++at)
                totals_[(first + draw) * totals.size() + at] = totals[at][draw];
        }
    }
}

std::optional<double> Bootstrap::mean(const Statistic& statistic, RunRange runs,
                                      std::size_t draw) const {
    Random random(runSeed + runs.first, draw);
    double sum = 0;
    int defined = 0;
    for (std::size_t at = 0; at < runs.count; ++at) {
        const std::size_t run = runs.first + (draw == 0 ? at : random.below(runs.count));
        if (const auto value = statistic.value({&totals_[(draw * runs_ + run) * sums_], sums_})) {
            sum += *value;
            ++defined;
        }
    }
    return defined > 0 ? std::optional(sum / defined) : std::nullopt;
}

std::optional<Estimate> Bootstrap::share(std::size_t part, std::size_t whole) const {
    std::vector<double> shares;
    for (std::size_t run = 0; run < runs_; ++run) {
        const double* sums = &totals_[run * sums_];
        if (sums[whole] > 0) shares.push_back(sums[part] / sums[whole]);
    }
    if (shares.empty()) return std::nullopt;
    return meanShare(shares, sampleSizes_[whole].effective());
}

std::optional<Estimate> Bootstrap::estimate(const Statistic& statistic) const {
    auto result = percentileInterval(
        draws_, [&](std::size_t draw) { return mean(statistic, {0, runs_}, draw); });
    if (!result) return result;
    const Estimate least =
        wilson(std::min(result->value, 1.0), sampleSizes_[statistic.basis].effective());
    return Estimate{least.value, std::min(result->low, least.low),
                    std::max(result->high, least.high)};
}

std::optional<Estimate> Bootstrap::difference(const Statistic& statistic, RunRange a,
                                              RunRange b) const {
    auto result = percentileInterval(draws_, [&](std::size_t draw) -> std::optional<double> {
        const auto before = mean(statistic, a, draw);
        const auto after = mean(statistic, b, draw);
        return before && after ? std::optional(*after - *before) : std::nullopt;
    });
    if (result && result->low == result->high) {
        // All draws agree, but unseen utterances might not: widen by Wilson's bound for 0 of n.
        const double unseen = wilson(0, sampleSizes_[statistic.basis].effective()).high;
        result->low = std::max(-1.0, result->low - unseen);
        result->high = std::min(1.0, result->high + unseen);
    }
    return result;
}

}  // namespace tailscope
