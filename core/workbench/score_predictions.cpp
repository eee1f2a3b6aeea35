#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/formats/label_map.h"
#include "core/metrics/matching.h"
#include "core/workbench/predictions.h"
#include "core/workbench/run_records.h"

namespace tailscope {
namespace {

/// With the `Original` rows, which are scored apart.
Rows labelledRows(const Dataset& dataset, Split split) {
    Rows rows;
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        const Example& example = dataset.examples[row];
        if (example.split == split && example.isLabelled()) rows.push_back(row);
    }
    if (rows.empty()) {
        throw InputError(
            std::format("{} has no labelled {} rows to score against. Name the split that has them "
                        "with --split.",
                        dataset.ref.toString(), nameOf(split)));
    }
    return rows;
}

void giveIdsInOrder(std::vector<Example>& answers, const Dataset& dataset, const Rows& rows,
                    const ScoreRequest& request) {
    if (answers.size() != rows.size()) {
        throw InputError(std::format(
            "{} has {} and no ids, but the {} split of {} has {}. Write one line for each row, in "
            "order, or name another split with --split.",
            request.predictions.string(), counted(std::ssize(answers), "line"),
            nameOf(request.split), dataset.ref.toString(),
            counted(std::ssize(rows), "labelled row")));
    }
    for (std::size_t at = 0; at < rows.size(); ++at) answers[at].id = dataset.examples[rows[at]].id;
}

void checkKind(const Matching& matching, const Dataset& dataset, const ScoreRequest& request) {
    const auto anyHas = [&matching](std::string Prediction::* field) {
        return std::ranges::any_of(matching.predictions,
                                   [field](auto& each) { return !(each.*field).empty(); });
    };
    const bool programs = anyHas(&Prediction::program);
    const bool intents = anyHas(&Prediction::intent);
    if (!programs && !intents) {
        throw InputError(
            std::format("No row of {} has a predicted intent or program. Name their column with "
                        "--intent-column.",
                        request.predictions.string()));
    }
    if (programs != intents && (programs ? !dataset.hasPrograms() : dataset.intents().empty())) {
        throw InputError(std::format("{} holds {}, and {} has none to score them against.",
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
            record.push_back({slot.label, slot.span.begin, slot.span.end});
        digest.add(record.dump());
    }
    return digest.finish();
}

std::vector<std::string> notesOn(const Matching& matching, const Dataset& dataset, Split split) {
    std::vector<std::string> notes;
    if (matching.missing > 0) {
        notes.push_back(std::format("Counted as wrong: {} with no prediction.",
                                    counted(matching.missing, "row")));
    }
    if (matching.unused > 0) {
        notes.push_back(std::format("Left out: {} for rows that are not in the {} split.",
                                    counted(matching.unused, "prediction"), nameOf(split)));
    }
    const std::vector<std::string> intents = dataset.intents();
    std::vector<std::string> unknown;
    for (const Prediction& each : matching.predictions) {
        if (!each.intent.empty() && !std::ranges::binary_search(intents, each.intent) &&
            std::ranges::find(unknown, each.intent) == unknown.end()) {
            unknown.push_back(each.intent);
        }
    }
    if (!unknown.empty()) {
        notes.push_back(
            std::format("Predicted, but not an intent of this data: {}. A label map renames them.",
                        listed(unknown, "and", 5)));
    }
    return notes;
}

/// The gold labels stay as they are, so an answer that the map joins to its gold label becomes it.
std::int64_t judgeUnder(const LabelMap& labels, const Dataset& dataset, const Rows& rows,
                        std::vector<Prediction>& predictions) {
    std::int64_t joined = 0;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const std::string& gold = dataset.examples[rows[at]].intent;
        std::string& answer = predictions[at].intent;
        if (answer == gold || answer != labels(gold)) continue;
        answer = gold;
        ++joined;
    }
    return joined;
}

}  // namespace

ReadPredictions readPredictions(const Dataset& dataset, const ScoreRequest& request,
                                const Task& task) {
    const Rows rows = labelledRows(dataset, request.split);
    ReadOptions options = request.options;
    options.predictions = true;
    const LabelMap labels(options.labelMap);
    ReadResult read = readExamples({request.predictions}, options, task);
    labels.apply(read.examples, task);
    if (read.byPosition) giveIdsInOrder(read.examples, dataset, rows, request);
    Matching matching = matchPredictions(dataset, rows, read.examples, read.confidences);
    if (matching.missing == std::ssize(rows)) {
        throw InputError(std::format(
            "Nothing in {} has the id or the text of a {} row of {}. Check the data set and "
            "--split.",
            request.predictions.string(), nameOf(request.split), dataset.ref.toString()));
    }
    checkKind(matching, dataset, request);

    const std::int64_t joined = judgeUnder(labels, dataset, rows, matching.predictions);
    std::vector<std::string> notes = notesOn(matching, dataset, request.split);
    if (joined > 0) {
        notes.push_back(
            std::format("Counted as right: {} that the label map joins to the gold label.",
                        counted(joined, "answer")));
    }
    if (!read.saysSlots && dataset.hasSlots()) {
        for (Prediction& each : matching.predictions) each.intentOnly = true;
        notes.emplace_back("These predictions have no slots, so only intents are scored.");
    }
    if (request.threshold) {
        applyThreshold(matching.predictions, *request.threshold, dataset.traits.outOfScope);
        notes.push_back(describeThreshold(*request.threshold, dataset.traits.outOfScope));
    }
    return {std::move(matching.predictions), std::move(notes), std::move(read.sources)};
}

Run scorePredictions(Workspace& workspace, const ScoreRequest& request, const Task& task) {
    const Stopwatch watch;
    const DatasetPtr dataset = request.loaded ? request.loaded : workspace.dataset(request.dataset);
    ReadPredictions read = readPredictions(*dataset, request, task);
    const auto& path = request.predictions;
    const std::string name = (path.has_filename() ? path : path.parent_path()).filename().string();
    Json settings{{"split", nameOf(request.split)},
                  {"answers", hashOf(read.predictions).substr(0, 16)}};
    const std::string id = runIdOf(settings, *dataset);
    settings["predictions"] = name;
    Run run{.id = id,
            .title = request.title.empty() ? name : request.title,
            .method = importedMethod,
            .settings = settings.dump(-1, ' ', false, Json::error_handler_t::replace),
            .group = id,
            .seconds = watch.seconds(),
            .notes = std::move(read.notes)};
    for (const std::string& note : run.notes) task.warn(note);
    return recordRun(workspace, std::move(run), dataset,
                     {{request.split, std::move(read.predictions)}});
}

}  // namespace tailscope
