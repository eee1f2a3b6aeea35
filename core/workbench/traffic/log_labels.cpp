#include "core/workbench/traffic/log_labels.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

#include "core/analysis/frequency/traffic_sample.h"
#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/data/merge.h"
#include "core/workbench/datasets.h"
#include "core/workbench/traffic/test_set.h"

namespace tailscope {

LogLabels::LogLabels(Workspace& workspace, const Dataset& log, const Dataset& labelled) {
    const Dataset decided = withPendingLabels(workspace, log);
    for (const std::size_t row : weighSample(decided).reach)
        heldOutWordings_.insert(copyKey(decided.examples[row]));
    // A row that was added before stays as it is, even if it has been edited or removed since.
    std::unordered_set<std::string> addedIds;
    for (const Decision& decision : workspace.decisions(labelled.ref.name)) {
        if (decision.action == Decision::Action::Remove) addedIds.insert(decision.subject);
    }
    for (const Example& row : labelled.examples) {
        if (row.id.starts_with(logIdPrefix)) addedIds.insert(row.id);
        if (!row.isLabelled()) continue;
        (row.split == Split::Train ? trainedWordings_ : heldOutWordings_).insert(copyKey(row));
    }
    for (const Decision& decision : workspace.decisions(log.ref.name)) {
        if (!decision.applied) decidedIds_.insert(decision.subject);
    }
    for (const Example& row : decided.examples) {
        if (row.intent.empty()) continue;
        decidedIds_.insert(row.id);
        if (heldOutWordings_.contains(copyKey(row))) {
            ++heldOut_;
        } else if (!addedIds.contains(std::string(logIdPrefix) + row.id) &&
                   trainedWordings_.insert(copyKey(row)).second) {
            forTraining_.push_back(row);
        }
    }
}

bool LogLabels::isOpen(const Example& row) const {
    return !decidedIds_.contains(row.id) && !trainedWordings_.contains(copyKey(row));
}

bool LogLabels::canTeach(const Example& row) const {
    return isOpen(row) && !heldOutWordings_.contains(copyKey(row));
}

std::string TrainSet::describe() const {
    std::string text =
        added == 0
            ? fmt::format("No row was added: {} has every confirmed row that it may learn.",
                          after->ref.toString())
            : fmt::format("{} has {}.", after->ref.toString(), counted(added, "new training row"));
    if (!newIntents.empty()) {
        text += fmt::format(" {}: {}.",
                            counted(std::ssize(newIntents), "intent is new", "intents are new"),
                            listed(newIntents));
    }
    if (heldOut > 0) {
        text += fmt::format(" {} for testing, and stayed out.",
                            counted(heldOut, "confirmed row is", "confirmed rows are"));
    }
    return text;
}

TrainSet makeTrainSet(Workspace& workspace, const TrainSetRequest& request, const Task& task) {
    task.advance("Collecting the confirmed rows", 0);
    const DatasetPtr log = loadLog(workspace, request.log);
    const DatasetPtr before = request.into.name.empty() ? std::make_shared<const Dataset>()
                                                        : loadLabelled(workspace, request.into);
    const LogLabels labels(workspace, *log, *before);
    std::vector<Example> rows = labels.forTraining();
    TrainSet made{before, before, std::ssize(rows), labels.heldOut()};
    if (rows.empty()) {
        if (!before->examples.empty() && !withPendingLabels(workspace, *log).intents().empty())
            return made;
        throw InputError(
            fmt::format("No row of {} is confirmed for training. Label a topic or the queue of "
                        "next rows first.",
                        log->ref.name));
    }
    const DatasetRef parent = parentFor(
        workspace, request.name.empty() ? before->ref.name : request.name, before->ref, task);
    Dataset result = *before;
    fitLabels(rows, *log, result, task);
    const bool hasCounts = std::ranges::any_of(before->rowsOf(Split::Train), [&](std::size_t row) {
        return before->examples[row].segment != Segment::None;
    });
    for (Example& row : rows) {
        result.examples.push_back({.id = std::string(logIdPrefix) + row.id,
                                   .text = std::move(row.text),
                                   .intent = std::move(row.intent),
                                   .slots = std::move(row.slots),
                                   .segment = hasCounts ? row.segment : Segment::None,
                                   .count = hasCounts ? row.count : 1});
    }
    // A test row's intent may be unknown to training, so only training rows count as having one.
    const auto trainedIntents = [](const Dataset& dataset) {
        std::set<std::string> intents;
        for (const std::size_t row : dataset.rowsOf(Split::Train))
            intents.insert(dataset.examples[row].intent);
        intents.erase(dataset.traits.outOfScope);
        return intents;
    };
    std::ranges::set_difference(trainedIntents(result), trainedIntents(*before),
                                std::back_inserter(made.newIntents));
    recordEdits(*before, result);
    made.after = workspace.addVersion(
        parent, std::move(result),
        fmt::format("{} from {}", counted(made.added, "training row"), log->ref.toString()),
        task.part(0.5, 1));
    return made;
}

}  // namespace tailscope
