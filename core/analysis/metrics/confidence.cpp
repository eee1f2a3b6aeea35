#include "core/analysis/metrics/confidence.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <tuple>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

bool isRight(const Evaluation& evaluation, const Outcome& outcome) {
    return evaluation.ofPrograms ? outcome.right : outcome.intentRight;
}

std::optional<Estimate> shareOf(double part, const SampleSize& whole) {
    if (whole.weight < 1e-9) return std::nullopt;
    return wilson(std::clamp(part / whole.weight, 0.0, 1.0), whole.effective());
}

/// The confidence that the utterance is in scope. It is negative if the model has no guess or
/// predicts the out-of-scope label, since no threshold makes that an answer.
double inScopeScore(const Evaluation& evaluation, const Outcome& outcome) {
    const Prediction& guess = outcome.guess();
    const std::string& outOfScope = evaluation.dataset->traits.outOfScope;
    if (guess.missing || isDeclined(guess, 0)) return -2 + guess.confidence.value_or(0) / 1e3;
    if (!evaluation.ofPrograms && guess.label() == outOfScope)
        return -2 - guess.confidence.value_or(0);
    return guess.confidence.value_or(1);
}

/// Whether most utterances of `dev` are among those that are scored.
bool isMostlyScored(const Evaluation& dev, const Evaluation& scored) {
    std::unordered_set<std::string> keys;
    for (const Outcome& each : scored.outcomes) keys.insert(copyKey(scored.gold(each)));
    const auto isScored = [&](const Outcome& each) {
        return keys.contains(copyKey(dev.gold(each)));
    };
    return 2 * std::ranges::count_if(dev.outcomes, isScored) > std::ssize(dev.outcomes);
}

/// A number above `low` and at most `high`, with as few decimals as possible.
double roundBetween(double low, double high) {
    for (int decimals = 2; decimals < 12; ++decimals) {
        const double scale = std::pow(10, decimals);
        const double middle = std::round((low + high) / 2 * scale) / scale;
        if (low < middle && middle <= high) return middle;
    }
    return high;
}

}  // namespace

bool hasConfidences(const Evaluation& evaluation) {
    return std::ranges::any_of(evaluation.outcomes, [](const Outcome& each) {
        return each.prediction.confidence.has_value();
    });
}

bool isAnswered(const Evaluation& evaluation, const Outcome& outcome) {
    const Prediction& answer = outcome.prediction;
    if (evaluation.ofPrograms) return !answer.missing && !isDeclined(answer, evaluation.threshold);
    return !answer.missing && !answer.declined &&
           answer.intent != evaluation.dataset->traits.outOfScope;
}

std::optional<Estimate> outOfScopeAuroc(const Evaluations& runs, const RowFilter& filter,
                                        Weighting weighting) {
    const std::string& outOfScope = runs.front()->dataset->traits.outOfScope;
    std::vector<double> areas;
    double fewest = 0;
    for (const EvaluationPtr& run : runs) {
        if (outOfScope.empty() || !hasConfidences(*run)) return std::nullopt;
        const std::vector<double> weights = weigh(*run, filter, weighting);
        // Each array has the weight in scope, and then the weight out of it.
        std::map<double, std::array<double, 2>> byScore;
        std::map<std::size_t, std::array<double, 2>> byUtterance;
        for (const std::size_t at : outcomesWhere(*run, filter)) {
            const Outcome& outcome = run->outcomes[at];
            const std::size_t side = run->gold(outcome).intent == outOfScope ? 1 : 0;
            byScore[inScopeScore(*run, outcome)].at(side) += weights[at];
            byUtterance[outcome.utterance].at(side) += weights[at];
        }
        SampleSize inside;
        SampleSize outside;
        for (const auto& [utterance, weight] : byUtterance) {
            inside.add(weight[0]);
            outside.add(weight[1]);
        }
        if (inside.weight == 0 || outside.weight == 0) return std::nullopt;
        double pairs = 0;
        double below = 0;
        for (const auto& [score, weight] : byScore) {
            pairs += weight[0] * (below + weight[1] / 2);
            below += weight[1];
        }
        areas.push_back(pairs / inside.weight / outside.weight);
        // AUROC's variance is at most that of a proportion over the smaller class (van Dantzig).
        fewest = std::min(inside.effective(), outside.effective());
    }
    return meanShare(areas, fewest);
}

ThresholdSweep::ThresholdSweep(const Evaluation& evaluation, const RowFilter& filter,
                               Weighting weighting)
    : hasOutOfScope_(!evaluation.dataset->traits.outOfScope.empty()), before_(1) {
    const std::vector<double> weights = weigh(evaluation, filter, weighting);
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::size_t at : outcomesWhere(evaluation, filter))
        ranked.emplace_back(inScopeScore(evaluation, evaluation.outcomes[at]), at);
    std::ranges::sort(ranked, std::greater());
    // Repeats of an utterance count as one sample, whose weight grows with each repeat.
    std::vector<std::array<double, 3>> drawn(weights.size());
    for (const auto& [score, at] : ranked) {
        const Outcome& outcome = evaluation.outcomes[at];
        const Example& gold = evaluation.gold(outcome);
        const Prediction& guess = outcome.guess();
        const auto grow = [weight = weights[at]](SampleSize& size, double& own) {
            size = {size.weight + weight, size.squares + weight * (2 * own + weight)};
            own += weight;
        };
        auto& [own, inScope, outOfScope] = drawn[outcome.utterance];
        grow(all_.size, own);
        if (hasOutOfScope_ && gold.intent == evaluation.dataset->traits.outOfScope) {
            grow(all_.outOfScope, outOfScope);
        } else {
            grow(all_.inScope, inScope);
        }
        all_.n += static_cast<double>(gold.count);
        if (guess.missing) {
            missing_.size.add(weights[at]);
            if (gold.intent == evaluation.dataset->traits.outOfScope)
                missing_.outOfScope.add(weights[at]);
        }
        if (score < 0) continue;
        const std::string& intent = guess.label();
        if (evaluation.ofPrograms ? outcome.right : intent == gold.intent)
            all_.right += weights[at];
        confidences_.push_back(score);
        before_.push_back(all_);
    }
}

AtThreshold ThresholdSweep::at(double threshold) const {
    const Sums& answered =
        before_[std::ranges::upper_bound(confidences_, threshold, std::greater()) -
                confidences_.begin()];
    AtThreshold result{.threshold = threshold,
                       .n = static_cast<std::int64_t>(all_.n),
                       .answeredN = static_cast<std::int64_t>(answered.n),
                       .answered = shareOf(answered.size.weight, all_.size),
                       .accuracy = shareOf(answered.right, answered.size)};
    if (!hasOutOfScope_) return result;
    const double rightlyDeclined =
        all_.outOfScope.weight - answered.outOfScope.weight - missing_.outOfScope.weight;
    result.overall = shareOf(answered.right + rightlyDeclined, all_.size);
    result.inScopeAccuracy = shareOf(answered.right, all_.inScope);
    result.outOfScopeRecall = shareOf(rightlyDeclined, all_.outOfScope);
    result.outOfScopePrecision = shareOf(
        rightlyDeclined, {all_.size.weight - answered.size.weight - missing_.size.weight,
                          all_.size.squares - answered.size.squares - missing_.size.squares});
    return result;
}

std::vector<double> ThresholdSweep::thresholds() const {
    std::vector<double> all{0};
    for (std::size_t at = confidences_.size(); at > 1; --at) {
        const double low = confidences_[at - 1];
        const double high = confidences_[at - 2];
        if (low < high) all.push_back(roundBetween(low, high));
    }
    return all;
}

std::vector<AtThreshold> ThresholdSweep::scopeCurve() const {
    std::vector<double> candidates = thresholds();
    if (!confidences_.empty())
        candidates.push_back(roundBetween(confidences_[0], confidences_[0] + 0.01));
    std::vector<AtThreshold> curve;
    if (const AtThreshold plain = at(0); !plain.inScopeAccuracy || !plain.outOfScopeRecall)
        return curve;
    for (int points = 0; points <= 100; ++points) {
        const auto lowest = std::ranges::partition_point(candidates, [&](double threshold) {
            return 100 * at(threshold).outOfScopeRecall.value_or(Estimate()).value < points - 1e-9;
        });
        if (lowest != candidates.end()) curve.push_back(at(*lowest));
    }
    return curve;
}

Reliability reliabilityOf(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting) {
    constexpr int bins = 10;
    const std::vector<double> weights = weigh(evaluation, filter, weighting);
    std::array<std::vector<std::size_t>, bins> members;
    for (std::size_t at = 0; at < weights.size(); ++at) {
        const std::optional<double> confidence = evaluation.outcomes[at].prediction.confidence;
        if (confidence > 1) return {};
        if (weights[at] > 0 && confidence && isAnswered(evaluation, evaluation.outcomes[at]))
            members.at(std::clamp(static_cast<int>(*confidence * bins), 0, bins - 1)).push_back(at);
    }
    Reliability result;
    double total = 0;
    double gaps = 0;
    double excess = 0;
    for (int place = 0; place < bins; ++place) {
        if (members.at(place).empty()) continue;
        ReliabilityBin& bin = result.bins.emplace_back(1.0 * place / bins, (place + 1.0) / bins);
        bin.outcomes = std::move(members.at(place));
        double weight = 0;
        double right = 0;
        double squares = 0;
        std::map<std::size_t, double> byUtterance;
        for (const std::size_t at : bin.outcomes) {
            const Outcome& outcome = evaluation.outcomes[at];
            bin.n += evaluation.gold(outcome).count;
            bin.confidence += weights[at] * *outcome.prediction.confidence;
            weight += weights[at];
            right += isRight(evaluation, outcome) ? weights[at] : 0;
            byUtterance[outcome.utterance] += weights[at];
        }
        for (const auto& [utterance, own] : byUtterance) squares += own * own;
        total += weight;
        gaps += std::abs(bin.confidence - right);
        excess += bin.confidence - right;
        bin.confidence /= weight;
        bin.accuracy = wilson(right / weight, weight * weight / squares);
    }
    if (total > 0)
        std::tie(result.error, result.overconfidence) = std::pair(gaps / total, excess / total);
    return result;
}

std::string describe(const Reliability& reliability) {
    if (!reliability.error) return "No answer has a confidence that is a probability.";
    const double points = 100 * *reliability.overconfidence;
    const std::string bias = std::abs(points) < 1
                                 ? "The model's mean confidence equals its accuracy"
                                 : fmt::format("The model is {}confident by {:.1f} points",
                                               points > 0 ? "over" : "under", std::abs(points));
    return fmt::format("{}; its calibration error is {}.", bias, percent(reliability.error));
}

SuggestedThreshold suggestThreshold(const Evaluation& dev, const Evaluation& scored,
                                    std::optional<double> target) {
    constexpr std::size_t minRows = 20;
    if (!hasConfidences(dev)) return {.reason = "The dev predictions have no confidences."};
    if (isMostlyScored(dev, scored)) {
        return {.reason =
                    "A threshold chosen on the rows that it is scored on would flatter them. It "
                    "takes a dev split and a test split that differ."};
    }
    const ThresholdSweep sweep(dev, inSegment(Segment::None));
    const AtThreshold plain = sweep.at(0);
    const std::string rows = counted(std::ssize(dev.outcomes), "dev row");
    if (!plain.outOfScopeRecall && !target && !dev.dataset->traits.outOfScope.empty()) {
        return {.reason = fmt::format(
                    "None of the {} is out of scope, so they cannot say what to decline. "
                    "Add a dev split of real traffic to have a threshold suggested.",
                    rows)};
    }
    if (dev.outcomes.size() < minRows)
        return {.reason =
                    fmt::format("With {}, there are too few to choose a threshold by.", rows)};
    target = target.value_or(defaultTargetAccuracy);
    if (plain.outOfScopeRecall) {
        AtThreshold best = plain;
        for (const double threshold : sweep.thresholds()) {
            if (const AtThreshold next = sweep.at(threshold);
                next.overall->value > best.overall->value + 1e-12)
                best = next;
        }
        return {best.threshold,
                fmt::format("On {}, it gets the most right, out-of-scope ones included: {}, "
                            "against {} with none.",
                            rows, percent(best.overall->value), percent(plain.overall->value))};
    }
    for (const double threshold : sweep.thresholds()) {
        const AtThreshold next = sweep.at(threshold);
        if (!next.accuracy || next.accuracy->value < *target) continue;
        return {
            threshold,
            fmt::format(
                "On {}, it is the lowest at which {} of the answers are right; {} are answered.",
                rows, percent(target), percent(next.answered->value))};
    }
    return {.reason = fmt::format("On {}, no threshold makes {} of the answers right.", rows,
                                  percent(target))};
}

void checkThreshold(const Evaluation& evaluation) {
    if (evaluation.ofPrograms || evaluation.dataset->traits.outOfScope.empty()) {
        throw InputError(
            "A threshold turns unsure answers into the out-of-scope label, and this data has none. "
            "Import it with --out-of-scope LABEL.");
    }
    if (!hasConfidences(evaluation))
        throw InputError("These predictions have no confidences to set a threshold on.");
}

}  // namespace tailscope
