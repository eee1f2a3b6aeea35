#include "core/workbench/traffic/test_set.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <unordered_set>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/decisions.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/merge.h"
#include "core/workbench/datasets.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

constexpr const char* defaultOutOfScope = "out_of_scope";

void requireLog(const Dataset& dataset) {
    if (isLog(dataset)) return;
    throw InputError(fmt::format("{} is not a log. Import one with --format log, and name that.",
                                 dataset.ref.name));
}

std::vector<Reading> proposalsFor(Workspace& workspace, const std::vector<Example>& rows,
                                  const std::string& run, const Task& task) {
    if (run.empty()) {
        return transformed(rows, [](const Example& row) {
            return Reading{.intents = {{loggedIntent(row)}}, .intent = loggedIntent(row)};
        });
    }
    std::vector<Reading> readings =
        loadPredictor(workspace, workspace.run(run)).read(transformed(rows, &Example::text), task);
    for (Reading& reading : readings) {
        if (reading.intent == malformedIntent) reading = {.intents = {{}}};
    }
    return readings;
}

void requireEverySegment(const WeightedSample& sample, const Dataset& log) {
    std::vector<std::string> empty;
    for (const auto& [segment, counts] : sample.segments) {
        if (counts.confirmed == 0) empty.emplace_back(nameOf(segment));
    }
    if (empty.empty()) return;
    throw InputError(
        fmt::format("No row of the {} of {} is confirmed, so a test set could not stand for the "
                    "whole log. Label its sample from the top first.",
                    listed(empty, "or"), log.ref.name));
}

/// The labelled data set, with its old test rows removed or moved to the segment `Original`.
Dataset withoutTestSplit(const Dataset& labelled, const Task& task) {
    Dataset result = labelled;
    const bool hasOriginal = std::ranges::any_of(labelled.examples, inSegment(Segment::Original));
    const auto replaced = std::erase_if(result.examples, [hasOriginal](const Example& row) {
        return row.split == Split::Test && row.segment != Segment::Original &&
               (hasOriginal || row.id.starts_with(logIdPrefix));
    });
    if (replaced > 0) {
        task.warn(fmt::format("The sample replaces {}, which {} still has.",
                              counted(static_cast<std::int64_t>(replaced), "test row"),
                              labelled.ref.toString()));
    }
    for (Example& row : result.examples) {
        if (row.split == Split::Test) row.segment = Segment::Original;
    }
    return result;
}

/// The sample may have grown to reach rows that were picked for training earlier.
void takeOutOfTraining(const std::vector<Example>& sample, Dataset& labelled, const Task& task) {
    std::unordered_set<std::string> wordings;
    for (const Example& row : sample) wordings.insert(copyKey(row));
    const Dataset before = labelled;
    const auto moved = std::erase_if(labelled.examples, [&wordings](const Example& row) {
        return row.split == Split::Train && row.id.starts_with(logIdPrefix) &&
               wordings.contains(copyKey(row));
    });
    if (moved == 0) return;
    recordEdits(before, labelled);
    task.warn(fmt::format("{} from training to the test set, as the sample reaches that far.",
                          counted(static_cast<std::int64_t>(moved), "row moves", "rows move")));
}

}  // namespace

DatasetPtr loadLog(Workspace& workspace, const DatasetRef& ref) {
    DatasetPtr log = workspace.dataset(ref);
    requireLog(*log);
    return log;
}

DatasetPtr loadLabelled(Workspace& workspace, const DatasetRef& ref) {
    DatasetPtr labelled = workspace.dataset(ref);
    if (!isLog(*labelled)) return labelled;
    throw InputError(
        fmt::format("{} is a log. Name the data set that models are trained on.", ref.name));
}

Dataset withPendingLabels(Workspace& workspace, const Dataset& log) {
    std::vector<Decision> pending = workspace.decisions(log.ref.name);
    std::erase_if(pending, [](const Decision& each) {
        return each.applied || each.action == Decision::Action::Add;
    });
    return applyDecisions(log, pending).dataset;
}

std::string outOfScopeLabel(const Dataset& log, const Dataset& labelled) {
    if (!labelled.traits.outOfScope.empty()) return labelled.traits.outOfScope;
    return log.traits.outOfScope.empty() ? defaultOutOfScope : log.traits.outOfScope;
}

void fitLabels(std::vector<Example>& rows, const Dataset& log, Dataset& labelled,
               const Task& task) {
    for (Example& row : rows) {
        if (row.intent == outOfScopeLabel(log, {}))
            row.intent = labelled.traits.outOfScope = outOfScopeLabel(log, labelled);
    }
    // A model that never learned slots would be wrong on every row that has one.
    const bool marked =
        std::ranges::any_of(rows, [](const Example& row) { return !row.slots.empty(); });
    if (marked && !labelled.examples.empty() && !labelled.hasSlots()) {
        task.warn(
            fmt::format("{} has no slots, so those of the log were left out.", labelled.ref.name));
        for (Example& row : rows) row.slots.clear();
    }
}

TrafficQueue trafficQueue(Workspace& workspace, const Dataset& log, const std::string& run,
                          std::size_t size, const Task& task) {
    requireLog(log);
    task.advance("Sampling the log", 0);
    const ReviewedRows reviewed(workspace.decisions(log.ref.name));
    const std::vector<bool> open = transformed(log.examples, [&reviewed](const Example& row) {
        return row.intent.empty() && reviewed.decisionOn(row) == nullptr;
    });

    Dataset sample{.ref = log.ref, .traits = log.traits};
    for (const std::size_t row : samplingOrder(log, open, size))
        sample.examples.push_back(log.examples[row]);
    TrafficQueue queue;
    for (Reading& reading : proposalsFor(workspace, sample.examples, run, task.part(0.5, 1))) {
        Example& row = sample.examples[queue.items.size()];
        // A decline has no confidence of its own.
        const double confidence =
            reading.intent == reading.intents[0].intent ? reading.intents[0].confidence : 0;
        row.intent = reading.intent;
        row.slots = std::move(reading.slots);
        queue.items.push_back({.row = queue.items.size(),
                               .prediction = {row.intent, confidence, confidence},
                               .alternative = {.name = row.intent}});
    }
    queue.proposals = std::make_shared<const Dataset>(std::move(sample));
    return queue;
}

std::vector<std::string> intentsForLog(Workspace& workspace, const Dataset& log) {
    std::set<std::string> intents;
    bool hasOutOfScope = false;
    const auto take = [&](const Dataset& dataset) {
        intents.insert(dataset.traits.outOfScope);
        hasOutOfScope = hasOutOfScope || !dataset.traits.outOfScope.empty();
        for (const Example& row : dataset.examples) intents.insert(row.intent);
    };
    take(log);
    std::set<std::string_view> extras;
    for (const Example& row : log.examples) {
        if (extras.insert(row.extra).second) intents.insert(loggedIntent(row));
    }
    std::set<std::string> names{log.ref.name};
    for (const DatasetVersion& version : workspace.versions()) {
        if (names.insert(version.ref.name).second) take(*workspace.dataset({version.ref.name}));
    }
    if (!hasOutOfScope) intents.insert(defaultOutOfScope);
    intents.erase("");
    return {intents.begin(), intents.end()};
}

WeightedSample confirmedSample(Workspace& workspace, const Dataset& log) {
    requireLog(log);
    return weighSample(withPendingLabels(workspace, log));
}

std::vector<std::string> cautionsOn(const WeightedSample& sample) {
    std::int64_t skipped = 0;
    for (const auto& [segment, counts] : sample.segments) skipped += counts.skipped;
    std::vector<std::string> cautions;
    if (skipped > 0) {
        cautions.push_back(
            fmt::format("{} skipped. The others stand in, which flatters a model if the hard ones "
                        "were skipped.",
                        counted(skipped, "row was", "rows were")));
    }
    if (sample.strays > 0) {
        cautions.push_back(
            fmt::format("{} far beyond the reviewed part of the sample, and left out.",
                        counted(sample.strays, "labelled row is", "labelled rows are")));
    }
    return cautions;
}

TestSet makeTestSet(Workspace& workspace, const TestSetRequest& request, const Task& task) {
    task.advance("Weighing the sample", 0);
    const DatasetPtr log = workspace.dataset(request.log);
    WeightedSample sample = confirmedSample(workspace, *log);
    requireEverySegment(sample, *log);

    Dataset result{.traits = {.outOfScope = log->traits.outOfScope}};
    DatasetRef parent{request.name};
    if (!request.into.name.empty()) {
        const DatasetPtr labelled = loadLabelled(workspace, request.into);
        parent = parentFor(workspace, request.name.empty() ? labelled->ref.name : request.name,
                           labelled->ref, task);
        result = withoutTestSplit(*labelled, task);
        takeOutOfTraining(sample.rows, result, task);
    } else if (const auto picked = std::ranges::count_if(sample.rows, isForTraining); picked > 0) {
        task.warn(
            fmt::format("{} of the sample also labelled for training. A model that has learned "
                        "them will score too well; --into takes them out of training.",
                        counted(picked, "row is", "rows are")));
    }
    fitLabels(sample.rows, *log, result, task);
    for (const std::string& caution : cautionsOn(sample)) task.warn(caution);
    result.traits.frequencies = fmt::format(
        "The test set is a sample of the log {}: each of its {} counts the traffic that it stands "
        "for.",
        log->ref.toString(), counted(std::ssize(sample.rows), "row"));
    for (Example& row : sample.rows) {
        row.id.insert(0, logIdPrefix);
        row.split = Split::Test;
        result.examples.push_back(std::move(row));
    }
    return {workspace.addVersion(parent, std::move(result), "Test set from " + log->ref.toString(),
                                 task.part(0.5, 1)),
            std::move(sample.segments)};
}

}  // namespace tailscope
