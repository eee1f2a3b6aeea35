#include "core/analysis/metrics/paired_tests.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <ranges>
#include <span>

#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>

namespace tailscope {
namespace {

constexpr double rounding = 1e-9;

/// A random term of the sum: +`size` or -`size`, each with probability `chance` / 2, or 0.
struct Term {
    double size = 0;
    double chance = 1;
    double observed = 0;
};

std::vector<Term> termsOf(std::vector<UtteranceChange> utterances, bool knownTraffic) {
    constexpr std::size_t mostCommon = 20;
    std::ranges::stable_sort(utterances, std::greater(), &UtteranceChange::weight);
    double changes = 1;  // Add-one smoothing, so that the rate is never 0.
    for (const UtteranceChange& each : utterances) changes += each.change * each.change;
    const double rate = changes / static_cast<double>(utterances.size() + 2);
    std::vector<Term> terms;
    for (std::size_t rank = 0; rank < utterances.size(); ++rank) {
        const auto [weight, change] = utterances[rank];
        if (knownTraffic && rank < mostCommon &&
            weight > utterances[utterances.size() / 2].weight) {
            terms.push_back({weight, rate, weight * change});
        } else if (std::abs(change) > rounding) {
            terms.push_back({weight * std::abs(change), 1, weight * change});
        }
    }
    std::ranges::stable_sort(terms, std::greater(), &Term::size);
    return terms;
}

/// The two-sided p-value of the observed sum, from its distribution on a grid. Rounding the sizes
/// to the grid keeps the test exact, since it holds for any weights that do not depend on the
/// signs. Terms beyond the largest 200 are each small, and their sum is approximated as normal.
double chanceOfSum(std::span<const Term> terms) {
    constexpr double steps = 4096;
    const std::span<const Term> large = terms.first(std::min<std::size_t>(terms.size(), 200));
    double total = 0;
    for (const Term& term : large) total += term.size;
    const bool fitsGrid = total <= steps && std::ranges::all_of(large, [](const Term& term) {
                              return term.size == std::floor(term.size);
                          });
    const double unit = fitsGrid ? 1 : total / steps;

    double observed = 0;
    std::vector<double> chances{1};  // The probability of each sum from -reach to reach.
    for (const Term& term : large | std::views::reverse) {
        const double size = std::max(1.0, std::round(term.size / unit));
        observed += size * term.observed / term.size;
        const auto step = static_cast<std::size_t>(size);
        std::vector<double> next(chances.size() + 2 * step);
        for (std::size_t at = 0; at < chances.size(); ++at) {
            next[at] += chances[at] * term.chance / 2;
            next[at + step] += chances[at] * (1 - term.chance);
            next[at + 2 * step] += chances[at] * term.chance / 2;
        }
        chances = std::move(next);
    }
    double variance = 0;
    for (const Term& term : terms.subspan(large.size())) {
        observed += term.observed / unit;
        variance += term.chance * std::pow(term.size / unit, 2);
    }
    double asHigh = 0;
    const double reach = static_cast<double>(chances.size() - 1) / 2;
    for (std::size_t at = 0; at < chances.size(); ++at) {
        const double shortfall = std::abs(observed) - rounding - (static_cast<double>(at) - reach);
        asHigh += chances[at] * (variance > 0 ? std::erfc(shortfall / std::sqrt(2 * variance)) / 2
                                              : static_cast<double>(shortfall <= 0));
    }
    return std::min(1.0, 2 * asHigh);
}

}  // namespace

double exactMcNemar(std::size_t fixed, std::size_t broken) {
    if (fixed == broken) return 1;
    const auto fewer = static_cast<double>(std::min(fixed, broken));
    const auto more = static_cast<double>(std::max(fixed, broken));
    // P(X <= fewer) for X ~ Binomial(fewer + more, 1/2).
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    return std::min(1.0, 2 * boost::math::ibeta(more, fewer + 1, 0.5, InDoubles()));
}

double PairedTest::chanceOf(double level) const {
    if (smallest > level) return 0;
    if (trials == 0) return level;
    const auto splits = std::views::iota(std::size_t{1}, trials / 2 + 1);
    const auto beyond = std::ranges::partition_point(
        splits, [&](std::size_t fewer) { return exactMcNemar(fewer, trials - fewer) <= level; });
    const auto fewer = static_cast<std::size_t>(beyond - splits.begin());
    return exactMcNemar(fewer, trials - fewer);
}

PairedTest pairedTest(std::vector<UtteranceChange> utterances, bool knownTraffic) {
    const std::vector<Term> terms = termsOf(std::move(utterances), knownTraffic);
    if (terms.empty()) return {};
    const bool isBinomial = std::ranges::all_of(terms, [&terms](const Term& term) {
        return term.chance == 1 && terms[0].size - term.size < rounding;
    });
    if (isBinomial) {
        const auto fixed = static_cast<std::size_t>(
            std::ranges::count_if(terms, [](const Term& term) { return term.observed > 0; }));
        return {exactMcNemar(fixed, terms.size() - fixed), exactMcNemar(0, terms.size()),
                terms.size()};
    }
    double smallest = 2;
    for (const Term& term : terms) smallest *= term.chance / 2;
    return {chanceOfSum(terms), smallest};
}

double levelForAll(std::vector<PairedTest> tests) {
    std::ranges::sort(tests, {}, &PairedTest::p);
    std::span<const PairedTest> open = tests;
    double low = 0;
    // Each round sets aside the tests that are significant, which leaves more room for the rest.
    for (std::size_t before = SIZE_MAX; !open.empty() && open.size() < before;) {
        before = open.size();
        // Thousands of labels have only a few kinds of test among them.
        std::map<std::pair<std::size_t, double>, double> kinds;
        for (const PairedTest& test : open) ++kinds[{test.trials, test.smallest}];
        const auto isSafe = [&kinds](double level) {
            double chance = 0;
            for (const auto& [kind, count] : kinds)
                chance += count *
                          PairedTest{.smallest = kind.second, .trials = kind.first}.chanceOf(level);
            return chance < significance;
        };
        if (isSafe(significance)) return significance;
        low = std::max(low, significance / static_cast<double>(open.size() + 1));
        for (double high = significance; high > 1.001 * low;) {
            const double middle = std::sqrt(low * high);
            (isSafe(middle) ? low : high) = middle;
        }
        while (!open.empty() && open.front().p < low) open = open.subspan(1);
    }
    return open.empty() ? significance : low;
}

double deviateOf(double p) {
    return std::numbers::sqrt2 * boost::math::erfc_inv(std::clamp(p, 1e-300, 1.0));
}

double pOfDeviate(double deviate) {
    return std::erfc(deviate / std::numbers::sqrt2);
}

Estimate reconciled(Estimate difference, double p, double level) {
    const bool holdsZero = difference.low <= 0 && difference.high >= 0;
    if (holdsZero == (p >= level)) return difference;
    const double share = std::max(-1.0, 1 - deviateOf(level) / deviateOf(p));
    (difference.value > 0 ? difference.low : difference.high) = share * difference.value;
    return difference;
}

}  // namespace tailscope
