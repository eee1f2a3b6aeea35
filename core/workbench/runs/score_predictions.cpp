#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/analysis/metrics/matching.h"
#include "core/base/hash.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/runs/answer_column.h"
#include "core/workbench/runs/interpretation.h"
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

ReadPredictions askOwnModel(Workspace& workspace, const DatasetPtr& dataset,
                            const ScoreRequest& request, const Task& task) {
    const Rows rows = labelledRows(*dataset, request.split);
    if (dataset->intents().empty())
        throw InputError(dataset->ref.name + " has no intents to score a model against.");
    if (request.threshold && dataset->traits.outOfScope.empty())
        throw InputError(
            "A threshold needs an out-of-scope label. Name one with --out-of-scope at import.");
    const ModelContext context{.models = workspace.makeModelsFolder(),
                               .dataset = dataset,
                               .fresh = request.fresh,
                               .readsTraining = request.split == Split::Train};
    return predictRows(*openOwnModel(request.model, context, task), *dataset, rows,
                       request.options.labelMap, task);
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

}  // namespace

ReadPredictions readPredictions(const Dataset& dataset, const ScoreRequest& request,
                                const Task& task) {
    const Rows rows = labelledRows(dataset, request.split);
    ReadOptions options = request.options;
    options.predictions = true;
    ReadResult read = readExamples({request.predictions}, options, task);
    if (read.byPosition) giveIdsInOrder(read.examples, dataset, rows, request);
    const Matches matches = matchAnswers(dataset, rows, read.examples);
    if (std::ranges::none_of(matches, &Matches::value_type::has_value)) {
        throw InputError(fmt::format(
            "Nothing in {} has the id or the text of a {} row of {}. Check the data set and "
            "--split.",
            request.predictions.string(), nameOf(request.split), dataset.ref.toString()));
    }
    const std::string reading = chooseAnswers(read, dataset, rows, matches, options);
    checkKind(read, dataset, request);
    ReadPredictions result = interpretAnswers(read, dataset, rows, matches, options.labelMap);
    result.reading = reading;
    result.sources = std::move(read.sources);
    return result;
}

Run scorePredictions(Workspace& workspace, const ScoreRequest& request, const Task& task) {
    const Stopwatch watch;
    const DatasetPtr dataset = request.loaded ? request.loaded : workspace.dataset(request.dataset);
    const bool isLive = !request.model.empty();
    ReadPredictions read = isLive ? askOwnModel(workspace, dataset, request, task)
                                  : readPredictions(*dataset, request, task);
    const std::filesystem::path path =
        isLive ? std::filesystem::path(request.model) : request.predictions;
    const std::string name = (path.has_filename() ? path : path.parent_path()).filename().string();
    Json settings{{"split", nameOf(request.split)},
                  {"answers", hashOf(read.predictions).substr(0, 16)}};
    if (request.threshold) {
        checkThreshold(*evaluate(dataset, read.predictions));
        settings["threshold"] = *request.threshold;
    }
    if (isLive) settings["model"] = absoluteModelName(request.model);
    const std::string id = runIdOf(settings, *dataset);
    if (!isLive) settings["predictions"] = name;
    Run run{.id = id,
            .title = request.title.empty() ? name : request.title,
            .method = importedMethod,
            .settings = settings.dump(-1, ' ', false, Json::error_handler_t::replace),
            .group = id,
            .seconds = watch.seconds(),
            .notes = std::move(read.notes),
            .threshold = request.threshold,
            .cost = read.cost};
    for (const std::string& note : run.notes) task.warn(note);
    if (!read.reading.empty()) run.notes.insert(run.notes.begin(), read.reading);
    return recordRun(workspace, std::move(run), dataset,
                     {{request.split, std::move(read.predictions)}});
}

}  // namespace tailscope
