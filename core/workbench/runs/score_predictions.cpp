#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "core/analysis/metrics/matching.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/hash.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/formats/label_map.h"
#include "core/workbench/runs/answer_column.h"
#include "core/workbench/runs/predictions.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

/// Includes the `Original` rows, which are scored separately.
Rows labelledRows(const Dataset& dataset, Split split) {
    Rows rows;
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        const Example& example = dataset.examples[row];
        if (example.split == split && example.isLabelled()) rows.push_back(row);
    }
    if (rows.empty()) {
        throw InputError(
            fmt::format("{} has no labelled {} rows to score against. Name the split that has them "
                        "with --split.",
                        dataset.ref.toString(), nameOf(split)));
    }
    return rows;
}

void giveIdsInOrder(std::vector<Example>& answers, const Dataset& dataset, const Rows& rows,
                    const ScoreRequest& request) {
    if (answers.size() != rows.size()) {
        throw InputError(fmt::format(
            "{} has {} and no ids, but the {} split of {} has {}. Write one line for each row, in "
            "order, or name another split with --split.",
            request.predictions.string(), counted(std::ssize(answers), "line"),
            nameOf(request.split), dataset.ref.toString(),
            counted(std::ssize(rows), "labelled row")));
    }
    for (std::size_t at = 0; at < rows.size(); ++at) answers[at].id = dataset.examples[rows[at]].id;
}

void checkKind(const ReadResult& read, const Dataset& dataset, const ScoreRequest& request) {
    const auto anyHas = [&read](std::string Example::* field) {
        return std::ranges::any_of(read.examples,
                                   [field](auto& each) { return !(each.*field).empty(); });
    };
    const bool programs = anyHas(&Example::program);
    const SourceReport& source = read.sources.front();
    // A model may decline every row.
    const bool intents =
        anyHas(&Example::intent) ||
        (!programs && (source.fields.contains("intent") || source.format == "rasa-results"));
    if (!programs && !intents) {
        throw InputError(
            fmt::format("No row of {} has a predicted intent or program. Name their column with "
                        "--intent-column.",
                        request.predictions.string()));
    }
    if (programs != intents && (programs ? !dataset.hasPrograms() : dataset.intents().empty())) {
        throw InputError(fmt::format("{} holds {}, and {} has none to score them against.",
                                     request.predictions.string(),
                                     programs ? "programs" : "intents", dataset.ref.toString()));
    }
}

std::string hashOf(const std::vector<Prediction>& predictions) {
    Sha256 digest;
    for (const Prediction& each : predictions) {
        Json record{each.missing, each.intentOnly, each.intent, each.program,
                    each.confidence.value_or(-1)};
        for (const Slot& slot : each.slots)
            record.push_back({slot.label, slot.span.begin, slot.span.end, slot.extra});
        if (each.declined || !each.judgedAs.empty())
            record.push_back({each.declined, each.judgedAs});
        digest.add(record.dump());
    }
    return digest.finish();
}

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
            each.label() != dataset.traits.outOfScope)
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
            byFoldedName_[foldCase(cleanLabel(intent))].push_back(intent);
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
        if (const auto alike = byFoldedName_.find(foldCase(label));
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

}  // namespace

ReadPredictions readPredictions(const Dataset& dataset, const ScoreRequest& request,
                                const Task& task) {
    const Rows rows = labelledRows(dataset, request.split);
    ReadOptions options = request.options;
    options.predictions = true;
    const LabelMap labels(options.labelMap);
    ReadResult read = readExamples({request.predictions}, options, task);
    if (read.byPosition) giveIdsInOrder(read.examples, dataset, rows, request);
    const Matches matches = matchAnswers(dataset, rows, read.examples);
    if (std::ranges::none_of(matches, &Matches::value_type::has_value)) {
        throw InputError(fmt::format(
            "Nothing in {} has the id or the text of a {} row of {}. Check the data set and "
            "--split.",
            request.predictions.string(), nameOf(request.split), dataset.ref.toString()));
    }
    ReadPredictions result{.reading = chooseAnswers(read, dataset, rows, matches, options)};
    checkKind(read, dataset, request);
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
    result.notes =
        notesOn(result.predictions, std::ranges::count(used, false), dataset, request.split);
    if (joined > 0) {
        result.notes.push_back(
            fmt::format("Counted as right: {} that the label map joins to the gold label.",
                        counted(joined, "answer")));
    }
    if (!onScale.empty()) result.notes.push_back(onScale);
    if (isIntentOnly)
        result.notes.emplace_back("These predictions have no slots, so only intents are scored.");
    result.sources = std::move(read.sources);
    return result;
}

Run scorePredictions(Workspace& workspace, const ScoreRequest& request, const Task& task) {
    const Stopwatch watch;
    const DatasetPtr dataset = request.loaded ? request.loaded : workspace.dataset(request.dataset);
    ReadPredictions read = readPredictions(*dataset, request, task);
    const auto& path = request.predictions;
    const std::string name = (path.has_filename() ? path : path.parent_path()).filename().string();
    Json settings{{"split", nameOf(request.split)},
                  {"answers", hashOf(read.predictions).substr(0, 16)}};
    if (request.threshold) {
        checkThreshold(*evaluate(dataset, read.predictions));
        settings["threshold"] = *request.threshold;
    }
    const std::string id = runIdOf(settings, *dataset);
    settings["predictions"] = name;
    Run run{.id = id,
            .title = request.title.empty() ? name : request.title,
            .method = importedMethod,
            .settings = settings.dump(-1, ' ', false, Json::error_handler_t::replace),
            .group = id,
            .seconds = watch.seconds(),
            .notes = std::move(read.notes),
            .threshold = request.threshold};
    for (const std::string& note : run.notes) task.warn(note);
    if (!read.reading.empty()) run.notes.insert(run.notes.begin(), read.reading);
    return recordRun(workspace, std::move(run), dataset,
                     {{request.split, std::move(read.predictions)}});
}

}  // namespace tailscope
