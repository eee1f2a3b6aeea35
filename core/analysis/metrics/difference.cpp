#include "core/analysis/metrics/difference.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <ranges>
#include <unordered_map>

#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

struct Utterances {
    std::vector<UtteranceChange> changes;
    std::vector<double> weights;      ///< For each outcome, its weight.
    std::vector<std::size_t> places;  ///< For each outcome, its utterance's index in `changes`.
};

Utterances utterancesOf(const Evaluation& run, const std::vector<std::size_t>& outcomes,
                        Weighting weighting) {
    Utterances all;
    std::unordered_map<std::size_t, std::size_t> places;
    for (const std::size_t at : outcomes) {
        const auto [place, isNew] = places.emplace(run.outcomes[at].utterance, places.size());
        if (isNew) all.changes.push_back({.weight = 0});
        all.places.push_back(place->second);
        all.weights.push_back(static_cast<double>(run.gold(run.outcomes[at]).count));
        all.changes[place->second].weight += all.weights.back();
    }
    if (weighting == Weighting::Traffic) return all;
    for (std::size_t at = 0; at < outcomes.size(); ++at)
        all.weights[at] /= all.changes[all.places[at]].weight;
    for (UtteranceChange& each : all.changes) each.weight = 1;
    return all;
}

std::vector<double> sharesRight(const Evaluations& runs, const std::vector<std::size_t>& outcomes,
                                const std::vector<double>& weights, double total) {
    return transformed(runs, [&](const EvaluationPtr& run) {
        double right = 0;
        for (std::size_t at = 0; at < outcomes.size(); ++at)
            right += run->outcomes[outcomes[at]].right ? weights[at] : 0;
        return right / total;
    });
}

double shareOfRuns(const Evaluations& runs, std::size_t outcome) {
    const auto right = std::ranges::count_if(
        runs, [outcome](const EvaluationPtr& run) { return run->outcomes[outcome].right; });
    return static_cast<double>(right) / static_cast<double>(runs.size());
}

/// Bonett and Price's interval for paired shares, which adds one fixed utterance and one broken
/// one, at the effective sample size. It is widened by how much the seeds vary.
Estimate pairedInterval(double delta, const std::vector<UtteranceChange>& changes, SampleSize size,
                        double seedError) {
    double squares = 0;
    for (const auto& [weight, change] : changes) squares += weight * change * change / size.weight;
    const double n = size.effective();
    const double centre = delta * n / (n + 2);
    const double variance = ((squares * n + 2) / (n + 2) - centre * centre) / (n + 2);
    const double margin = z95 * std::sqrt(variance + seedError * seedError);
    return {delta, std::clamp(centre - margin, -1.0, delta),
            std::clamp(centre + margin, delta, 1.0)};
}

/// Counts and segments are evidence of real traffic; rows that merely repeat in a file are not.
bool hasKnownTraffic(const Evaluation& run, const std::vector<std::size_t>& outcomes) {
    return std::ranges::any_of(outcomes, [&run](std::size_t at) {
        const Example& gold = run.gold(run.outcomes[at]);
        return gold.count > 1 || gold.segment != Segment::None;
    });
}

void judge(Difference& difference, double level) {
    const Difference::Evidence& evidence = difference.evidence;
    difference.level = level;
    difference.delta = reconciled(evidence.delta, evidence.test.p, level);
    if (evidence.test.p < level) {
        difference.verdict = evidence.delta.value > 0 ? Verdict::Better : Verdict::Worse;
    } else {
        const bool couldTell = exactMcNemar(0, difference.distinct) < level;
        difference.verdict = couldTell ? Verdict::Noise : Verdict::TooFew;
    }
    const auto drops = std::views::iota(1, static_cast<int>(evidence.fixed) + 1000);
    difference.fewestToDetect = *std::ranges::partition_point(drops, [&](int drop) {
        return exactMcNemar(evidence.fixed, evidence.fixed + drop) >= level;
    });
    difference.detectableDrop.reset();
    if (evidence.fixed + difference.fewestToDetect <= evidence.rightInA) {
        difference.detectableDrop = static_cast<double>(difference.fewestToDetect) /
                                    static_cast<double>(difference.distinct);
    }
}

}  // namespace

std::string_view describe(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"too few to judge", "within noise", "better",
                                                    "worse"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string describe(const Difference& difference) {
    if (!difference.delta) return "There are no rows to compare.";
    const double points = 100 * difference.delta->value;
    if (difference.verdict == Verdict::TooFew) {
        return fmt::format(
            "B differs from A by {:+.1f} points on {}: too few to judge, since it takes {} that "
            "all change one way.",
            points, counted(difference.distinct, "distinct utterance"), difference.fewestToDetect);
    }
    if (std::abs(points) < 0.05 && !difference.isReal()) return "B scores the same as A.";
    const double p = *difference.pValue;
    std::string grounds = p < 0.001 ? "p < 0.001" : fmt::format("p = {:.2g}", p);
    // A small p beside "within noise" would read as a contradiction.
    if (!difference.isReal() && p < significance)
        grounds = "given how many sets of rows were tested";
    return fmt::format("B is {:.1f} points {} than A, which is {} noise ({}).", std::abs(points),
                       points > 0 ? "better" : "worse",
                       difference.isReal() ? "more than" : "within", grounds);
}

Difference differenceOn(const Evaluations& a, const Evaluations& b,
                        const std::vector<std::size_t>& outcomes, Weighting weighting) {
    if (outcomes.empty()) return {};
    const Evaluation& first = *a.front();
    auto [changes, weights, places] = utterancesOf(first, outcomes, weighting);
    Difference difference{.distinct = std::ssize(changes)};
    Difference::Evidence& evidence = difference.evidence;
    std::vector<bool> wasRight(changes.size());
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
        const double before = shareOfRuns(a, outcomes[at]);
        const double after = shareOfRuns(b, outcomes[at]);
        if (before < 0.5 && after > 0.5) difference.fixed.push_back(outcomes[at]);
        if (before > 0.5 && after < 0.5) difference.broken.push_back(outcomes[at]);
        if (before > 0.5) wasRight[places[at]] = true;
        changes[places[at]].change += (after - before) * weights[at] / changes[places[at]].weight;
        difference.n += first.gold(first.outcomes[outcomes[at]]).count;
    }
    SampleSize size;
    for (const UtteranceChange& each : changes) size.add(each.weight);
    evidence.rightInA = std::ranges::count(wasRight, true);
    evidence.fixed =
        std::ranges::count_if(changes, [](const auto& each) { return each.change > 0.5; });

    const std::vector<double> ofA = sharesRight(a, outcomes, weights, size.weight);
    const std::vector<double> ofB = sharesRight(b, outcomes, weights, size.weight);
    difference.a = meanShare(ofA, size.effective());
    difference.b = meanShare(ofB, size.effective());
    const double delta = difference.b->value - difference.a->value;
    const double seedError = std::hypot(errorOfMean(ofA), errorOfMean(ofB));
    evidence.delta = pairedInterval(delta, changes, size, seedError);

    evidence.test = pairedTest(std::move(changes), hasKnownTraffic(first, outcomes));
    if (seedError > 0 && evidence.test.p < 1) {
        // The test treats the models as fixed, so the variance across seeds is added to its error.
        const double error = std::hypot(delta / deviateOf(evidence.test.p), seedError);
        evidence.test = {pOfDeviate(std::abs(delta) / error), evidence.test.smallest};
    }
    difference.pValue = evidence.test.p;
    judge(difference, significance);
    return difference;
}

void allowForMultipleTests(const std::vector<Difference*>& differences) {
    const double level = levelForAll(
        transformed(differences, [](const Difference* each) { return each->evidence.test; }));
    for (Difference* each : differences) {
        if (each->delta) judge(*each, level);
    }
}

}  // namespace tailscope
