#include "core/workbench/runs/interpretation.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

#include "core/analysis/metrics/matching.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/intent_set.h"
#include "core/formats/label_map.h"
#include "core/workbench/models/answers.h"

namespace tailscope {
namespace {

std::vector<std::string> notesOn(const std::vector<Prediction>& predictions, std::int64_t unused,
                                 const Dataset& dataset, Split split) {
    std::vector<std::string> notes;
    if (const auto missing = std::ranges::count_if(predictions, &Prediction::missing))
        notes.push_back(
            fmt::format("Counted as wrong: {} with no prediction.", counted(missing, "row")));
    if (unused > 0) {
        notes.push_back(fmt::format("Left out: {} for rows that are not in the {} split.",
                                    counted(unused, "prediction"), nameOf(split)));
    }
    const std::vector<std::string> intents = dataset.intents();
    std::set<std::string> unknown;
    for (const Prediction& each : predictions) {
        if (!each.intent.empty() && !std::ranges::binary_search(intents, each.label()) &&
            each.label() != dataset.traits.outOfScope && each.label() != malformedIntent)
            unknown.insert(each.intent);
    }
    if (!unknown.empty()) {
        notes.push_back(
            fmt::format("Predicted, but not an intent of this data: {}. A label map renames them.",
                        listed({unknown.begin(), unknown.end()}, "and", 5)));
    }
    return notes;
}

/// Maps a model's labels to the data's, for scoring. The stored labels stay as the model gave them.
class Interpreter {
public:
    Interpreter(const Dataset& dataset, const LabelMap& labels)
        : labels_(labels), intents_(dataset.intents()) {
        if (!dataset.traits.outOfScope.empty()) known_.insert(dataset.traits.outOfScope);
        known_.insert(intents_.begin(), intents_.end());
        for (const std::string& intent : intents_) {
            byFoldedName_[sortedSet(foldCase(cleanLabel(intent)))].push_back(intent);
            if (const std::size_t slash = intent.find('/'); slash != std::string::npos)
                byPrefix_[intent.substr(0, slash)].push_back(intent);
        }
    }

    /// Returns whether the label map made the answer right.
    bool interpret(Prediction& answer, const std::string& gold) const {
        const std::string label = labels_(answer.intent);
        const bool isJoined = label != gold && label == labels_(cleanLabel(gold));
        std::string meaning = isJoined ? gold : meaningOf(label, gold);
        if (answer.program.empty() && !known_.contains(meaning) && meansNoAnswer(meaning)) {
            answer.declined = true;
            meaning = answer.intent = "";
        }
        if (meaning != answer.intent) answer.judgedAs = meaning;
        return isJoined && label != cleanLabel(gold);
    }

private:
    [[nodiscard]] std::string meaningOf(const std::string& label, const std::string& gold) const {
        if (known_.contains(label)) return label;
        if (const auto alike = byFoldedName_.find(sortedSet(foldCase(label)));
            alike != byFoldedName_.end() && alike->second.size() == 1)
            return alike->second[0];
        if (std::string base = label.substr(0, label.find('/')); known_.contains(base)) return base;
        const auto full = byPrefix_.find(label);
        if (full == byPrefix_.end()) return label;
        if (full->second.size() == 1) return full->second[0];
        if (!gold.starts_with(label + '/')) return label;
        throw InputError(
            fmt::format("The answers say {0} where the data says {1}. Give the results with Rasa's "
                        "response_selection files, "
                        "or score {0} alone with --label-map collapse.",
                        label, gold));
    }

    const LabelMap& labels_;
    std::vector<std::string> intents_;
    std::set<std::string> known_;
    std::map<std::string, std::vector<std::string>> byFoldedName_;
    std::map<std::string, std::vector<std::string>> byPrefix_;  ///< Rasa's faq/hours, under faq.
};

/// Scales the confidences to fractions, and returns a note if they were not fractions already.
std::string scaleConfidences(std::vector<std::optional<double>>& confidences) {
    double lowest = 0;
    double highest = 0;
    for (const auto& each : confidences) {
        lowest = std::min(lowest, each.value_or(0));
        highest = std::max(highest, each.value_or(0));
    }
    // A softmax in single precision can round to just above 1, and a margin goes a little further.
    const bool isPercent = highest > 5 && highest <= 100;
    for (std::optional<double>& each : confidences) {
        if (lowest < 0) each.reset();
        if (each && isPercent) *each /= 100;
        if (each && highest < 1.0001) each = std::min(*each, 1.0);
    }
    if (lowest < 0) return "The confidences were left out, since some are negative.";
    if (isPercent) return "The confidences were read as percentages.";
    return highest < 1.0001
               ? ""
               : "Some confidences are over 1. They rank the answers, but are not probabilities.";
}

/// Keeps only the role in a slot's `extra`. A span that two extractors found counts once.
std::vector<Slot> slotsOf(const Example& answer, const Example& gold, bool saysRoles,
                          const LabelMap& labels) {
    std::vector<Slot> slots = moveSlots(answer, gold.text);
    for (Slot& slot : slots) {
        slot.label = labels.ofSlot(slot.label);
        if (saysRoles) {
            keepOnlyRole(slot);
        } else {
            slot.extra.clear();
        }
    }
    sortSlots(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    return slots;
}

bool saysRoles(const ReadResult& read) {
    const auto saysRole = [](const Slot& slot) {
        return slot.extra.find(R"("role":)") != std::string::npos;
    };
    return read.saysRoles || std::ranges::any_of(read.examples, [&](const Example& row) {
               return std::ranges::any_of(row.slots, saysRole);
           });
}

/// A score of 0 would say nothing about a model that speaks of other labels.
void checkLabels(const std::vector<Prediction>& predictions, const Dataset& dataset) {
    const std::vector<std::string> intents = dataset.intents();
    std::set<std::string> unknown;
    for (const Prediction& each : predictions) {
        if (std::ranges::binary_search(intents, each.label()) || each.label() == malformedIntent)
            return;
        if (!each.label().empty() && each.label() != dataset.traits.outOfScope)
            unknown.insert(each.label());
    }
    if (unknown.empty()) return;
    throw InputError(
        fmt::format("The model answers {}, and none of that is an intent of {}. Rename its labels "
                    "with --label-map.",
                    listed({unknown.begin(), unknown.end()}, "and", 5), dataset.ref.name));
}

}  // namespace

ReadPredictions interpretAnswers(ReadResult& read, const Dataset& dataset, const Rows& rows,
                                 const Matches& matches, const std::string& labelMap) {
    const LabelMap labels(labelMap);
    ReadPredictions result;
    const std::string onScale = scaleConfidences(read.confidences);

    const Interpreter interpreter(dataset, labels);
    const bool isIntentOnly = !read.saysSlots && dataset.hasSlots();
    const bool withRoles = saysRoles(read);
    std::vector<bool> used(read.examples.size());
    std::int64_t joined = 0;
    result.predictions.reserve(rows.size());
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const Example& gold = dataset.examples[rows[at]];
        Prediction& prediction = result.predictions.emplace_back(
            Prediction{.id = gold.id, .missing = !matches[at], .intentOnly = isIntentOnly});
        if (prediction.missing) continue;
        const Example& answer = read.examples[*matches[at]];
        used[*matches[at]] = true;
        prediction.intent = answer.intent;
        prediction.program = answer.program;
        prediction.confidence = read.confidences[*matches[at]];
        prediction.declined = read.declined[*matches[at]];
        if (read.saysSlots) prediction.slots = slotsOf(answer, gold, withRoles, labels);
        if (!gold.intent.empty()) joined += interpreter.interpret(prediction, gold.intent) ? 1 : 0;
    }
    result.notes = notesOn(result.predictions, std::ranges::count(used, false), dataset,
                           dataset.examples[rows.at(0)].split);
    if (joined > 0) {
        result.notes.push_back(
            fmt::format("Counted as right: {} that the label map joins to the gold label.",
                        counted(joined, "answer")));
    }
    if (!onScale.empty()) result.notes.push_back(onScale);
    if (isIntentOnly)
        result.notes.emplace_back("These predictions have no slots, so only intents are scored.");
    return result;
}

ReadPredictions predictRows(const IntentModel& model, const Dataset& dataset, const Rows& rows,
                            const std::string& labelMap, const Task& task) {
    const auto texts =
        transformed(rows, [&dataset](std::size_t row) { return dataset.examples[row].text; });
    std::ignore = LabelMap(labelMap);  // A bad map is refused before any request is paid for.
    const std::vector<Reading> readings = model.read(texts, task, 1);
    ReadResult read;
    Matches matches;
    for (const Reading& reading : readings) {
        const IntentGuess& best = reading.intents[0];
        read.examples.push_back(
            {.text = texts[matches.size()], .intent = best.intent, .slots = reading.slots});
        read.confidences.push_back(reading.hasConfidence ? std::optional(best.confidence)
                                                         : std::nullopt);
        read.declined.push_back(reading.declined);
        read.saysSlots = read.saysSlots || reading.hasSlots;
        read.saysRoles = read.saysRoles || reading.hasRoles;
        matches.emplace_back(matches.size());
    }
    ReadPredictions result = interpretAnswers(read, dataset, rows, matches, labelMap);
    result.cost = costOf(readings);
    if (readings[0].hasIntent) {
        checkLabels(result.predictions, dataset);
        return result;
    }
    if (!dataset.hasSlots())
        throw InputError(fmt::format("This model tags slots, and {} has none.", dataset.ref.name));
    for (std::size_t at = 0; at < rows.size(); ++at) {
        result.predictions[at].declined = false;
        result.predictions[at].judgedAs = dataset.examples[rows[at]].intent;
    }
    result.notes.emplace_back(
        "This model gives no intents, so a row is right if all its slots are.");
    return result;
}

}  // namespace tailscope
