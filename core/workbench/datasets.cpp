#include "core/workbench/datasets.h"

#include <algorithm>
#include <format>
#include <unordered_map>
#include <unordered_set>

#include "core/base/wording.h"
#include "core/data/pairing.h"
#include "core/formats/kept_files.h"
#include "core/formats/label_map.h"
#include "core/formats/log.h"
#include "core/frequency/log_dataset.h"

namespace tailscope {
namespace {

/// Gives rows with no id the id of the earlier row that they are, the surest matches first, so that
/// two rows with one text do not swap ids when they swap places.
void inheritIds(const Dataset& before, std::vector<Example>& examples) {
    std::unordered_set<std::string_view> given;
    std::vector<const Example*> unnamed;
    for (const Example& row : examples) {
        if (row.id.empty()) {
            unnamed.push_back(&row);
        } else {
            given.insert(row.id);
        }
    }
    std::vector<const Example*> free;
    for (const Example& row : before.examples) {
        if (!given.contains(row.id)) free.push_back(&row);
    }
    const auto partners =
        pairRows(free, unnamed,
                 {labelledKey, [](const Example& row) { return textKey(row) + '\0' + row.intent; },
                  textKey, [](const Example& row) { return row.text + '\0' + row.intent; },
                  [](const Example& row) { return normalise(row.text); }});
    for (std::size_t at = 0; at < unnamed.size(); ++at) {
        if (const auto partner = partners[at])
            examples[unnamed[at] - examples.data()].id = free[*partner]->id;
    }
}

/// Tells of review work that the files of an update do not have.
void warnOfUndoneWork(const std::vector<Decision>& decisions, const Dataset& before,
                      const Dataset& after, const Task& task) {
    using Action = Decision::Action;
    std::unordered_map<std::string_view, const Decision*> latest;
    for (const Decision& each : decisions) {
        if (each.action != Action::Add && each.action != Action::Rename)
            latest[each.subject] = &each;
    }
    using ById = std::unordered_map<std::string_view, const Example*>;
    const auto decidedIn = [&latest](const Dataset& dataset) {
        ById rows;
        for (const Example& row : dataset.examples) {
            if (latest.contains(row.id)) rows[row.id] = &row;
        }
        return rows;
    };
    ById older = decidedIn(before);
    ById newer = decidedIn(after);
    std::int64_t undone = 0;
    std::int64_t orphans = 0;
    for (const auto& [id, decision] : latest) {
        const auto follows = [decision](const Example* row) {
            if (row == nullptr) return decision->action == Action::Remove;
            return decision->action != Action::Remove && row->text == decision->text &&
                   row->intent == decision->intent;
        };
        if (!decision->applied) {
            orphans += older[id] != nullptr && newer[id] == nullptr ? 1 : 0;
        } else if (decision->action != Action::Keep && follows(older[id]) && !follows(newer[id])) {
            ++undone;
        }
    }
    if (undone > 0) {
        task.warn(std::format(
            "The files lack {} that a review made. To keep such edits, export {} into the files "
            "and update again.",
            counted(undone, "edit"), before.ref.toString()));
    }
    if (orphans > 0) {
        task.warn(
            std::format("The files no longer have {} with a decision that waits to be applied.",
                        counted(orphans, "row")));
    }
}

void append(const Dataset& before, ReadResult& read, Dataset& dataset, const Task& task) {
    std::unordered_set<std::string> known;
    known.reserve(before.examples.size());
    for (const Example& row : before.examples) known.insert(labelledKey(row));
    const auto repeats = std::ranges::count_if(
        read.examples, [&known](const Example& row) { return known.contains(labelledKey(row)); });
    if (repeats > 0) {
        task.warn(std::format(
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
    if (read.extra.empty()) return;
    std::vector<KeptFile> files = keptFiles(before.traits.extra);
    for (KeptFile& file : keptFiles(read.extra)) addKeptFile(files, std::move(file));
    if (!files.empty()) dataset.traits.extra = keepFiles(std::move(files));
}

void update(Workspace& workspace, const Dataset& before, Dataset& dataset, const Task& task) {
    inheritIds(before, dataset.examples);
    assignIds(dataset.examples);
    warnOfUndoneWork(workspace.decisions(before.ref.name), before, dataset, task);
    if (before.hasSegments() && !dataset.hasSegments()) {
        task.warn("The files have no head, body and tail. Make them again for the new version.");
    }
    if (dataset.traits.extra.empty() && !keptFiles(before.traits.extra).empty()) {
        task.warn(std::format(
            "The comments, synonyms, regexes and lookups of the Rasa files stay with {}.",
            before.ref.toString()));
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
        append(*before, read, dataset, task);
    } else {
        dataset.examples = std::move(read.examples);
        dataset.traits.extra = std::move(read.extra);
        dataset.traits.frequencies =
            dataset.hasSegments() ? "As the imported files give them." : "";
        if (!creates) update(workspace, *before, dataset, task);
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
