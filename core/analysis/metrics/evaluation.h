#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// A model's prediction for one example: its best guess, before any threshold.
struct Prediction {
    std::string id;  ///< The example's.
    std::string intent;
    std::vector<Slot> slots;  ///< Spans of the example's text, in order.
    std::optional<double> confidence;
    std::string program;
    bool missing = false;     ///< The model gave no answer, which counts as a wrong one.
    bool intentOnly = false;  ///< It comes from a file that has no place for slots.
    bool declined = false;    ///< The model chose not to answer. It may still have a best guess.
    std::string judgedAs;     ///< The data's name for `intent`, where the two differ.

    [[nodiscard]] const std::string& label() const { return judgedAs.empty() ? intent : judgedAs; }
    /// The model only tags slots, so the row's own intent stands in for its answer.
    [[nodiscard]] bool isSlotsOnly() const { return intent.empty() && !judgedAs.empty(); }
    bool operator==(const Prediction&) const = default;
};

/// Stands for a language model's answer that is no intent.
inline constexpr auto malformedIntent = "(malformed)";

/// Below this confidence, a guess is less likely than all the other intents together.
inline constexpr double defaultThreshold = 0.5;

/// The threshold for a model trained in Tailscope; absent without an out-of-scope label.
inline std::optional<double> thresholdFor(const Dataset& dataset) {
    return dataset.traits.outOfScope.empty() ? std::nullopt : std::optional(defaultThreshold);
}

/// Whether a guess is declined; every threshold is applied through this function. For a guess with
/// a confidence, `threshold` overrides the model's own `declined` flag.
bool isDeclined(const Prediction& guess, std::optional<double> threshold);

/// What counts as the model's answer. A decline becomes the out-of-scope label, which may be empty.
Prediction decisionOf(Prediction guess, std::optional<double> threshold,
                      const std::string& outOfScope);

/// A prediction paired with its gold row.
struct Outcome {
    std::size_t row = 0;        ///< In the data set.
    std::size_t utterance = 0;  ///< Equal for outcomes whose normalised text is equal.
    Prediction prediction;      ///< The final answer, after any threshold.
    bool intentRight = false;
    /// The intent and the set of spans are both right, or the program is an exact match.
    bool right = false;
    bool malformed = false;  ///< The program does not parse, or the answer is no intent.
    /// The best guess, if it is not the final answer.
    std::shared_ptr<const Prediction> overruled;

    [[nodiscard]] const Prediction& guess() const { return overruled ? *overruled : prediction; }
};

/// One run's predictions on one split, judged against the gold. Every score is computed from these.
struct Evaluation {
    DatasetPtr dataset;
    std::vector<Outcome> outcomes;  ///< In the data set's order.
    bool hasSlots = false;    ///< Slots are judged: the gold has some, and the run predicts them.
    bool ofPrograms = false;  ///< The run is a parser's, and is judged by exact match.
    std::optional<double> threshold;

    /// The data has slots, and they are not judged.
    [[nodiscard]] bool ignoresSlots() const {
        return !hasSlots && !ofPrograms && dataset->hasSlots();
    }
    [[nodiscard]] const Example& gold(const Outcome& outcome) const {
        return dataset->examples[outcome.row];
    }
};

using EvaluationPtr = std::shared_ptr<const Evaluation>;

/// Predictions for ids that the data set lacks, or for rows with no label, are left out.
EvaluationPtr evaluate(DatasetPtr dataset, std::vector<Prediction> predictions,
                       std::optional<double> threshold = {});

/// The same guesses under another threshold.
EvaluationPtr withThreshold(const Evaluation& evaluation, std::optional<double> threshold);

/// Chooses the rows that a score is taken over.
using RowFilter = std::function<bool(const Example&)>;

/// `Segment::None` gives "all": every row but the `Original` ones.
RowFilter inSegment(Segment segment);

/// The positions of the outcomes that the filter keeps.
std::vector<std::size_t> outcomesWhere(const Evaluation& evaluation, const RowFilter& filter);

enum class Weighting : std::uint8_t {
    Traffic,   ///< A row weighs its count.
    Distinct,  ///< Each distinct utterance weighs 1, shared among its rows by their counts.
};

/// The weight of each outcome; 0 where the filter leaves it out.
std::vector<double> weigh(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting);

}  // namespace tailscope
