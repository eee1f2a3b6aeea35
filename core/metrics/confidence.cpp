#include "core/metrics/confidence.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <map>
#include <tuple>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/metrics/bootstrap.h"

namespace tailscope {
namespace {

bool isRight(const Evaluation& evaluation, const Outcome& outcome) {
    return evaluation.ofPrograms ? outcome.right : outcome.intentRight;
}

/// `effective` is Kish's sample size: the square of the weights' sum over the sum of their squares.
std::optional<Estimate> shareOf(double part, double whole, double effective) {
    if (whole < 1e-9) return std::nullopt;
    return wilson(std::clamp(part / whole, 0.0, 1.0), effective);
}

/// With as few decimals as keep it above `low` and at most `high`.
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

bool isAnswered(const Evaluation& evaluation, const Outcome& outcome, double threshold) {
    const Prediction& answer = outcome.prediction;
    const bool declines =
        !evaluation.ofPrograms &&
        (answer.intent.empty() || answer.intent == evaluation.dataset->traits.outOfScope);
    return !answer.missing && !declines && answer.confidence.value_or(1) >= threshold;
}

ThresholdSweep::ThresholdSweep(const Evaluation& evaluation, const RowFilter& filter,
                               Weighting weighting)
    : hasOutOfScope_(!evaluation.dataset->traits.outOfScope.empty()), before_(1) {
    const std::vector<double> weights = weigh(evaluation, filter, weighting);
    // Repeats of an utterance are one draw. A confidence of -1 stands for no answer.
    std::map<std::pair<double, std::size_t>, Sums, std::greater<>> draws;
    for (std::size_t at = 0; at < weights.size(); ++at) {
        if (weights[at] == 0) continue;
        const Outcome& outcome = evaluation.outcomes[at];
        const Example& gold = evaluation.gold(outcome);
        const double confidence =
            isAnswered(evaluation, outcome, 0) ? outcome.prediction.confidence.value_or(1) : -1;
        Sums& draw = draws[{confidence, outcome.utterance}];
        draw.n += static_cast<double>(gold.count);
        draw.weight += weights[at];
        if (isRight(evaluation, outcome)) draw.right += weights[at];
        if (hasOutOfScope_ && gold.intent == evaluation.dataset->traits.outOfScope)
            draw.outOfScope += weights[at];
    }
    for (const auto& [key, draw] : draws) {
        all_ = {all_.n + draw.n, all_.weight + draw.weight,
                all_.squares + draw.weight * draw.weight, all_.right + draw.right,
                all_.outOfScope + draw.outOfScope};
        if (key.first < 0) continue;
        confidences_.push_back(key.first);
        before_.push_back(all_);
    }
}

AtThreshold ThresholdSweep::at(double threshold) const {
    const Sums& answered =
        before_[std::ranges::upper_bound(confidences_, threshold, std::greater()) -
                confidences_.begin()];
    const auto ofAll = [this](double part, double whole) {
        return shareOf(part, whole, whole * all_.weight / all_.squares);
    };
    AtThreshold result{.threshold = threshold,
                       .n = static_cast<std::int64_t>(all_.n),
                       .answeredN = static_cast<std::int64_t>(answered.n),
                       .answered = ofAll(answered.weight, all_.weight),
                       .accuracy = shareOf(answered.right, answered.weight,
                                           answered.weight * answered.weight / answered.squares)};
    if (!hasOutOfScope_) return result;
    const double turnedAway = all_.outOfScope - answered.outOfScope;
    result.overall = ofAll(answered.right + turnedAway, all_.weight);
    result.inScopeAccuracy = ofAll(answered.right, all_.weight - all_.outOfScope);
    result.outOfScopeRecall = ofAll(turnedAway, all_.outOfScope);
    result.outOfScopePrecision = ofAll(turnedAway, all_.weight - answered.weight);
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

Reliability reliabilityOf(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting) {
    constexpr int bins = 10;
    const std::vector<double> weights = weigh(evaluation, filter, weighting);
    std::array<std::vector<std::size_t>, bins> members;
    for (std::size_t at = 0; at < weights.size(); ++at) {
        const std::optional<double> confidence = evaluation.outcomes[at].prediction.confidence;
        if (weights[at] > 0 && confidence)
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
    if (!reliability.error) return "These predictions have no confidences.";
    const double points = 100 * *reliability.overconfidence;
    const std::string lean = std::abs(points) < 1
                                 ? "The model is, on average, as sure as it is right"
                                 : std::format("The model is {}confident by {:.1f} points",
                                               points > 0 ? "over" : "under", std::abs(points));
    return std::format("{}; its calibration error is {}.", lean, percent(reliability.error));
}

SuggestedThreshold suggestThreshold(const Evaluation& dev, double target) {
    if (!hasConfidences(dev)) return {.reason = "The dev predictions have no confidences."};
    const ThresholdSweep sweep(dev, inSegment(Segment::None));
    const AtThreshold plain = sweep.at(0);
    const std::string rows = counted(std::ssize(dev.outcomes), "dev row");
    if (std::ssize(dev.outcomes) < fewestToJudge)
        return {.reason =
                    std::format("With {}, there are too few to choose a threshold by.", rows)};
    if (plain.outOfScopeRecall) {
        AtThreshold best = plain;
        for (const double threshold : sweep.thresholds()) {
            if (const AtThreshold next = sweep.at(threshold);
                next.overall->value > best.overall->value + 1e-12)
                best = next;
        }
        return {best.threshold,
                std::format("On {}, it gets the most right, out-of-scope ones included: {}, "
                            "against {} with none.",
                            rows, percent(best.overall->value), percent(plain.overall->value))};
    }
    for (const double threshold : sweep.thresholds()) {
        const AtThreshold next = sweep.at(threshold);
        if (!next.accuracy || next.accuracy->value < target) continue;
        return {
            threshold,
            std::format(
                "On {}, it is the lowest at which {} of the answers are right; {} are answered.",
                rows, percent(target), percent(next.answered->value))};
    }
    return {.reason = std::format("On {}, no threshold makes {} of the answers right.", rows,
                                  percent(target))};
}

std::string describeThreshold(double threshold, const std::string& outOfScope) {
    return std::format("An answer with a confidence under {} counts as {}.", threshold, outOfScope);
}

void applyThreshold(std::vector<Prediction>& predictions, double threshold,
                    const std::string& outOfScope) {
    if (outOfScope.empty()) {
        throw InputError(
            "A threshold turns unsure answers into the out-of-scope label, and this data has none. "
            "Import it with --out-of-scope LABEL.");
    }
    if (std::ranges::none_of(predictions,
                             [](const Prediction& each) { return each.confidence.has_value(); })) {
        throw InputError("These predictions have no confidences to set a threshold on.");
    }
    for (Prediction& each : predictions) {
        if (each.missing || each.confidence.value_or(1) >= threshold) continue;
        each.intent = outOfScope;
        each.slots.clear();
    }
}

}  // namespace tailscope
