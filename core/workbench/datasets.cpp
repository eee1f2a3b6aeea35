#include "core/workbench/datasets.h"

#include <algorithm>
#include <format>
#include <map>
#include <unordered_set>

#include "core/base/wording.h"
#include "core/formats/label_map.h"
#include "core/formats/log.h"
#include "core/frequency/log_dataset.h"

namespace tailscope {
namespace {

/// Gives rows with no id the id of the earlier row that has their split and text.
void inheritIds(const Dataset& before, std::vector<Example>& examples) {
    std::unordered_set<std::string> given;
    for (const Example& example : examples) given.insert(example.id);
    std::multimap<std::pair<Split, std::string_view>, const std::string*> free;
    for (const Example& example : before.examples) {
        if (!given.contains(example.id)) free.insert({{example.split, example.text}, &example.id});
    }
    for (Example& example : examples) {
        const std::pair<Split, std::string_view> key{example.split, example.text};
        const auto found = free.lower_bound(key);
        if (!example.id.empty() || found == free.end() || found->first != key) continue;
        example.id = *found->second;
        free.erase(found);
    }
}

std::string namesOf(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::string> names;
    names.reserve(paths.size());
    for (const auto& path : paths) {
        names.push_back((path.has_filename() ? path : path.parent_path()).filename().string());
    }
    return listed(names, "and", 3);
}

bool asksForLog(const ImportRequest& request, const Dataset& before, const Task& task) {
    const ReadOptions& options = request.options;
    const auto isPlain = [&options](const auto& path) { return isPlainlyLog(path, options); };
    const bool isFound = options.format.empty() && !request.paths.empty() &&
                         std::ranges::all_of(request.paths, isPlain);
    const bool asLog = isFound || foldCase(options.format) == logFormat;
    if (request.mode != ImportMode::Create && asLog != isLog(before)) {
        if (isFound) return false;
        throw InputError(
            asLog
                ? std::format("{} is not a log, and would lose its labels or its counts. Give the "
                              "log a name of its own.",
                              request.name)
                : std::format(
                      "{} is a log, and takes only logs. Add --format log, or choose another name.",
                      request.name));
    }
    if (isFound) {
        task.warn(std::format("{} has no labels and was read as a log: repeats became counts.",
                              namesOf(request.paths)));
    }
    return asLog;
}

Dataset readLog(const ImportRequest& request, const Dataset& before, const Task& task) {
    Log log = countLog(request.paths, request.options, task.part(0, 0.8));
    task.advance("Ranking the utterances", 0.8);
    Dataset dataset = logDataset(std::move(log), before, request.mode == ImportMode::Append);
    if (!request.outOfScope.empty()) dataset.traits.outOfScope = request.outOfScope;
    if (const auto split = request.options.split) {
        for (Example& row : dataset.examples) row.split = *split;
    }
    return dataset;
}

std::string noteOf(const ImportRequest& request) {
    const char* verb = request.mode == ImportMode::Create
                           ? "Imported"
                           : (request.mode == ImportMode::Append ? "Appended" : "Updated from");
    return std::format("{} {}", verb, namesOf(request.paths));
}

}  // namespace

PreparedImport prepareImport(Workspace& workspace, const ImportRequest& request, const Task& task) {
    checkDatasetName(request.name);
    const bool creates = request.mode == ImportMode::Create;
    if (creates && workspace.findDataset(request.name)) {
        throw InputError(std::format(
            "There is already a data set named '{}'. Choose another name, add these rows to it "
            "(--append), or make them its new version (--update).",
            request.name));
    }
    const DatasetPtr before = creates
                                  ? std::make_shared<const Dataset>(Dataset{.ref = {request.name}})
                                  : workspace.dataset({request.name});
    if (asksForLog(request, *before, task)) {
        return {before, readLog(request, *before, task), noteOf(request)};
    }
    const LabelMap labels(request.options.labelMap);
    ReadResult read = readExamples(request.paths, request.options, task);
    labels.apply(read.examples, task);

    Dataset dataset{.traits = before->traits};
    if (request.mode == ImportMode::Append) {
        dataset.examples = before->examples;
        std::ranges::move(read.examples, std::back_inserter(dataset.examples));
        if (before->hasSegments() && dataset.examples.back().segment == Segment::None) {
            task.warn(
                "The new rows are in no segment. Make head, body and tail again to place them.");
        }
    } else {
        dataset.examples = std::move(read.examples);
        dataset.traits.extra = std::move(read.extra);
        dataset.traits.frequencies =
            dataset.hasSegments() ? "As the imported files give them." : "";
        if (!creates) inheritIds(*before, dataset.examples);
    }
    if (!creates) dataset.traits.shuffled = false;
    if (!request.outOfScope.empty()) {
        dataset.traits.outOfScope = request.outOfScope;
        if (const auto intents = dataset.intents();
            !std::ranges::binary_search(intents, request.outOfScope)) {
            task.warn("No row is out of scope. " +
                      unknownChoice("intent", request.outOfScope, intents));
        }
    }
    return {before, std::move(dataset), noteOf(request), std::move(read.sources)};
}

DatasetPtr storeImport(Workspace& workspace, PreparedImport prepared, const Task& task) {
    return workspace.addVersion(prepared.before->ref, std::move(prepared.dataset), prepared.note,
                                task);
}

DatasetPtr importDataset(Workspace& workspace, const ImportRequest& request, const Task& task) {
    return storeImport(workspace, prepareImport(workspace, request, task.part(0, 0.6)),
                       task.part(0.6, 1));
}

}  // namespace tailscope
