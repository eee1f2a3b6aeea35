#include "core/analysis/metrics/evaluation.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/analysis/metrics/spans.h"
#include "core/base/ranges.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// Rows can have both an intent and a program; the predictions then show which task the run did.
bool isOfPrograms(const Dataset& dataset, const std::vector<Prediction>& predictions) {
    const auto hasProgram = [](const Prediction& each) { return !each.program.empty(); };
    const auto hasIntent = [](const Example& row) { return !row.intent.empty(); };
    return dataset.hasPrograms() && (std::ranges::any_of(predictions, hasProgram) ||
                                     std::ranges::none_of(dataset.examples, hasIntent));
}

void judgeProgram(const Example& gold, Outcome& outcome) {
    if (outcome.prediction.missing) return;
    const std::string& text = outcome.prediction.program;
    const std::optional<Program> answer = tryReadProgram(text);
    outcome.malformed = !answer;
    outcome.right =
        answer && (text == gold.program || canonical(*answer) == canonical(gold.program));
}

void judgeIntent(const Evaluation& evaluation, Outcome& outcome) {
    Prediction& answer = outcome.prediction;
    if (answer.declined || !answer.judgedAs.empty() || isDeclined(answer, evaluation.threshold)) {
        outcome.overruled = std::make_shared<const Prediction>(answer);
        answer = decisionOf(std::move(answer), evaluation.threshold,
                            evaluation.dataset->traits.outOfScope);
    }
    const Example& gold = evaluation.gold(outcome);
    outcome.malformed = answer.intent == malformedIntent;
    outcome.intentRight = !answer.missing && answer.intent == gold.intent;
    outcome.right =
        outcome.intentRight && (!evaluation.hasSlots || sameSpans(gold.slots, answer.slots));
}

}  // namespace

bool isDeclined(const Prediction& guess, std::optional<double> threshold) {
    if (guess.missing) return false;
    if (guess.label().empty() && guess.program.empty()) return true;
    return threshold && guess.confidence ? *guess.confidence < *threshold : guess.declined;
}

Prediction decisionOf(Prediction guess, std::optional<double> threshold,
                      const std::string& outOfScope) {
    guess.declined = isDeclined(guess, threshold);
    if (!guess.judgedAs.empty()) guess.intent = std::exchange(guess.judgedAs, {});
    if (guess.declined) {
        guess.intent = outOfScope;
        guess.slots.clear();
    }
    return guess;
}

EvaluationPtr evaluate(DatasetPtr dataset, std::vector<Prediction> predictions,
                       std::optional<double> threshold) {
    Evaluation evaluation{.dataset = std::move(dataset), .threshold = threshold};
    const std::vector<Example>& examples = evaluation.dataset->examples;
    evaluation.ofPrograms = isOfPrograms(*evaluation.dataset, predictions);

    std::unordered_map<std::string_view, std::size_t> positionById;
    for (std::size_t at = 0; at < predictions.size(); ++at) positionById[predictions[at].id] = at;
    std::vector<std::pair<std::size_t, std::size_t>> matches;
    for (std::size_t row = 0; row < examples.size(); ++row) {
        const Example& gold = examples[row];
        const auto found = positionById.find(gold.id);
        if (found != positionById.end() &&
            !(evaluation.ofPrograms ? gold.program : gold.intent).empty()) {
            matches.emplace_back(row, found->second);
        }
    }

    // A test set with no slot at all was not annotated for slots, even if the training rows were.
    const auto marksSlots = [&examples](const auto& match) {
        return !examples[match.first].slots.empty() &&
               examples[match.first].segment != Segment::Original;
    };
    evaluation.hasSlots = !evaluation.ofPrograms && std::ranges::any_of(matches, marksSlots) &&
                          std::ranges::none_of(predictions, &Prediction::intentOnly);

    evaluation.outcomes.reserve(matches.size());
    std::unordered_map<std::string, std::size_t> utterances;
    for (const auto& [row, position] : matches) {
        const Example& gold = examples[row];
        Outcome outcome{.row = row, .prediction = std::move(predictions[position])};
        outcome.utterance =
            utterances.emplace(normalise(gold.text), utterances.size()).first->second;
        if (evaluation.ofPrograms) {
            judgeProgram(gold, outcome);
        } else {
            judgeIntent(evaluation, outcome);
        }
        evaluation.outcomes.push_back(std::move(outcome));
    }
    return std::make_shared<const Evaluation>(std::move(evaluation));
}

EvaluationPtr withThreshold(const Evaluation& evaluation, std::optional<double> threshold) {
    return evaluate(evaluation.dataset, transformed(evaluation.outcomes, &Outcome::guess),
                    threshold);
}

std::vector<std::size_t> outcomesWhere(const Evaluation& evaluation, const RowFilter& filter) {
    std::vector<std::size_t> chosen;
    for (std::size_t at = 0; at < evaluation.outcomes.size(); ++at) {
        if (filter(evaluation.gold(evaluation.outcomes[at]))) chosen.push_back(at);
    }
    return chosen;
}

RowFilter inSegment(Segment segment) {
    return [segment](const Example& row) {
        return segment == Segment::None ? row.segment != Segment::Original : row.segment == segment;
    };
}

std::vector<double> weigh(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting) {
    const std::vector<Outcome>& outcomes = evaluation.outcomes;
    std::vector<double> weights(outcomes.size());
    std::vector<double> utteranceWeights(outcomes.size());
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
        const Example& gold = evaluation.gold(outcomes[at]);
        if (filter(gold)) weights[at] = static_cast<double>(gold.count);
        utteranceWeights[outcomes[at].utterance] += weights[at];
    }
    for (std::size_t at = 0; weighting == Weighting::Distinct && at < outcomes.size(); ++at) {
        if (weights[at] > 0) weights[at] /= utteranceWeights[outcomes[at].utterance];
    }
    return weights;
}

}  // namespace tailscope
