#include <algorithm>
#include <fmt/format.h>
#include <unordered_set>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/merge.h"
#include "core/data/pairing.h"
#include "core/formats/kept_files.h"
#include "core/formats/label_map.h"
#include "core/formats/logs/log.h"
#include "core/workbench/datasets.h"

namespace tailscope {
namespace {

void append(const Dataset& before, ReadResult& read, Dataset& dataset, const Task& task) {
    std::unordered_set<std::string> known;
    known.reserve(before.examples.size());
    for (const Example& row : before.examples) known.insert(labelledKey(row));
    const auto repeats = std::ranges::count_if(
        read.examples, [&known](const Example& row) { return known.contains(labelledKey(row)); });
    if (repeats > 0) {
        task.warn(fmt::format(
            "{} already has {} of these rows, and now has them twice. If the files are its new "
            "version, use --update.",
            before.ref.name, withCommas(repeats)));
    }
    dataset.examples.reserve(before.examples.size() + read.examples.size());
    dataset.examples.assign(before.examples.begin(), before.examples.end());
    std::ranges::move(read.examples, std::back_inserter(dataset.examples));
    if (before.hasSegments() && dataset.examples.back().segment == Segment::None) {
        task.warn("The new rows are in no segment. Make head, body and tail again to place them.");
    }
    for (const SourceLines& lines : read.lines)
        dataset.traits.lines.emplace_back(lines).row += before.examples.size();
    if (read.extra.empty()) return;
    std::vector<KeptFile> files = keptFiles(before.traits.extra);
    for (KeptFile& file : keptFiles(read.extra)) addKeptFile(files, std::move(file));
    if (!files.empty()) dataset.traits.extra = keepFiles(std::move(files));
}

/// Matches ids by text, since a file that numbers its rows shifts the ids when a row is inserted.
/// Returns the map from old ids to new ones.
std::map<std::string, std::string> followTexts(const Dataset& before, Merge& merge) {
    std::unordered_set<std::string> given;
    for (const Example& row : merge.rows) {
        if (!row.id.empty()) given.insert(row.id);
    }
    for (std::size_t at = 0; at < merge.rows.size(); ++at) {
        const auto source = merge.sources[at];
        if (source && merge.rows[at].id.empty() && !given.contains(before.examples[*source].id))
            merge.rows[at].id = before.examples[*source].id;
    }
    assignIds(merge.rows);
    std::vector<std::string> now(before.examples.size());
    for (std::size_t at = 0; at < merge.rows.size(); ++at) {
        if (merge.sources[at]) now[*merge.sources[at]] = merge.rows[at].id;
    }
    std::map<std::string, std::string> newIds;
    for (std::size_t row = 0; row < now.size(); ++row) {
        const std::string& old = before.examples[row].id;
        if (now[row] == old || (now[row].empty() && !given.contains(old))) continue;
        newIds[old] =
            now[row].empty() ? fmt::format("{}:{}", before.ref.toString(), old) : now[row];
    }
    return newIds;
}

void update(Workspace& workspace, PreparedImport& prepared, const Task& task) {
    const Dataset& before = *prepared.before;
    Dataset& dataset = prepared.dataset;
    Merge merge = mergeEdits(before, std::move(dataset.examples), Prefer::Files);
    prepared.newIds = followTexts(before, merge);
    dataset.examples = std::move(merge.rows);
    dataset.traits.edits.clear();
    for (auto& [edit, row] : merge.carried) {
        if (row) edit.id = dataset.examples[*row].id;
        dataset.traits.edits.push_back(std::move(edit));
    }
    prepared.carriedOver = std::move(merge.changes);
    if (!prepared.carriedOver.empty()) {
        task.warn(fmt::format("Carried over, since the files lack {}: {}.",
                              prepared.carriedOver.size() == 1 ? "it" : "them",
                              listed(prepared.carriedOver, "and", 20)));
    }
    for (const std::string& conflict : merge.conflicts)
        task.warn(fmt::format("{}. The files are newer, and {} keeps the edit.", conflict,
                              before.ref.toString()));

    std::unordered_set<std::string_view> ids;
    for (const Example& row : dataset.examples) ids.insert(row.id);
    const auto orphans =
        std::ranges::count_if(workspace.decisions(before.ref.name), [&](const Decision& each) {
            if (each.applied || each.action == Decision::Action::Add ||
                each.action == Decision::Action::Rename)
                return false;
            return !ids.contains(prepared.newIds.contains(each.subject)
                                     ? prepared.newIds.at(each.subject)
                                     : each.subject);
        });
    if (orphans > 0) {
        task.warn(fmt::format("The files no longer have {} with a pending decision.",
                              counted(orphans, "row")));
    }
    if (before.hasSegments() && !dataset.hasSegments()) {
        task.warn("The files have no head, body and tail. Make them again for the new version.");
    }
    if (dataset.traits.extra.empty() && !keptFiles(before.traits.extra).empty()) {
        task.warn(fmt::format(
            "The comments, synonyms, regexes and lookups of the Rasa files stay with {}.",
            before.ref.toString()));
    }
}

std::string namesOf(const std::vector<std::filesystem::path>& paths) {
    const auto names = transformed(paths, [](const std::filesystem::path& path) {
        return (path.has_filename() ? path : path.parent_path()).filename().string();
    });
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
                ? fmt::format("{} is not a log, and would lose its labels or its counts. Give the "
                              "log a name of its own.",
                              request.name)
                : fmt::format(
                      "{} is a log, and takes only logs. Add --format log, or choose another name.",
                      request.name));
    }
    if (isFound) {
        task.warn(fmt::format("{} has no labels and was read as a log: repeats became counts.",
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
    return fmt::format("{} {}", verb, namesOf(request.paths));
}

}  // namespace

PreparedImport prepareImport(Workspace& workspace, const ImportRequest& request, const Task& task) {
    checkDatasetName(request.name);
    const bool creates = request.mode == ImportMode::Create;
    if (creates && workspace.findDataset(request.name)) {
        throw InputError(fmt::format(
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

    PreparedImport prepared{
        before, {.traits = before->traits}, noteOf(request), std::move(read.sources)};
    Dataset& dataset = prepared.dataset;
    if (request.mode == ImportMode::Append) {
        append(*before, read, dataset, task);
    } else {
        dataset.traits.lines = std::move(read.lines);
        dataset.examples = std::move(read.examples);
        dataset.traits.extra = std::move(read.extra);
        dataset.traits.frequencies =
            dataset.hasSegments() ? "As the imported files give them." : "";
        if (!creates) update(workspace, prepared, task);
    }
    if (!creates) dataset.traits.shuffled = false;
    if (!request.outOfScope.empty()) {
        dataset.traits.outOfScope = cleanLabel(request.outOfScope);
        if (const auto intents = dataset.intents();
            !std::ranges::binary_search(intents, dataset.traits.outOfScope)) {
            task.warn("No row is out of scope. " +
                      unknownChoice("intent", request.outOfScope, intents));
        }
    }
    return prepared;
}

DatasetPtr storeImport(Workspace& workspace, PreparedImport prepared, const Task& task) {
    return workspace.addVersion(prepared.before->ref, std::move(prepared.dataset), prepared.note,
                                task, {}, prepared.newIds);
}

DatasetPtr importDataset(Workspace& workspace, const ImportRequest& request, const Task& task) {
    return storeImport(workspace, prepareImport(workspace, request, task.part(0, 0.6)),
                       task.part(0.6, 1));
}

}  // namespace tailscope
