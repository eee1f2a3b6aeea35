#include "core/workbench/datasets/outputs.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <unordered_set>

#include "core/analysis/review/sheet.h"
#include "core/base/wording.h"
#include "core/formats/rasa/project.h"
#include "core/io/file_tree.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

fs::path resolved(const fs::path& path) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(path), ignored);
}

bool isSameFile(const fs::path& one, const fs::path& other) {
    std::error_code ignored;
    return resolved(one) == resolved(other) || fs::equivalent(one, other, ignored);
}

bool isInside(const fs::path& file, const fs::path& folder) {
    const fs::path relative = resolved(file).lexically_relative(resolved(folder));
    return !relative.empty() && *relative.begin() != "..";
}

/// Inside an input folder only JSON files count as inputs, so a report may be written there.
bool isInput(const fs::path& output, const fs::path& input) {
    if (input.empty()) return false;
    return isSameFile(output, input) ||
           (extensionOf(output).starts_with(".json") && isInside(output, input));
}

std::string keyOf(const Example& row) {
    return wordingOf(row.text) + '\n' + row.intent;
}

/// A file that mostly has this data's texts is one of its sources, so a row in it that no version
/// has is new work, and blocks the export. Any other file may be replaced.
void checkForNewerRows(Workspace& workspace, const Dataset& dataset, const fs::path& path,
                       bool isInProject, const Task& task) {
    std::vector<Example> rows;
    try {
        rows = readExamples({path}, {}, {task.stop}).examples;
    } catch (const InputError&) {
        return;
    }
    std::unordered_set<std::string> texts;
    std::unordered_set<std::string> known;
    const auto dropKnown = [&](const Dataset& version) {
        for (const Example& row : version.examples) known.insert(keyOf(row));
        std::erase_if(rows, [&](const Example& row) {
            return known.contains(keyOf(row)) ||
                   (row.intent.empty() && texts.contains(wordingOf(row.text)));
        });
    };
    for (const Example& row : dataset.examples) texts.insert(wordingOf(row.text));
    const auto shared = std::ranges::count_if(
        rows, [&texts](const Example& row) { return texts.contains(wordingOf(row.text)); });
    if (!isInProject && 2 * shared < std::min(std::ssize(rows), std::ssize(texts))) return;
    dropKnown(dataset);
    for (const DatasetVersion& version : workspace.versions()) {
        // Data that was made from another set, as by `enrich`, may replace that one's export.
        if (!rows.empty() && version.ref != dataset.ref) dropKnown(*workspace.dataset(version.ref));
    }
    if (rows.empty()) return;
    throw InputError(
        fmt::format("{} has {} that {} lacks, such as \"{}\" ({}). Take the file in with `import "
                    "--update`, name another output, or add --force.",
                    path.string(), counted(std::ssize(rows), "row"), dataset.ref.name, rows[0].text,
                    rows[0].intent));
}

}  // namespace

void checkOutput(Workspace& workspace, const fs::path& output, const std::vector<fs::path>& inputs,
                 bool force) {
    if (output.empty()) return;
    for (const char* ending : {"", "-wal", "-shm", "-journal"}) {
        if (isSameFile(output, workspace.path().string() + ending))
            throw InputError(
                fmt::format("{} is the workspace itself. Choose another file.", output.string()));
    }
    std::error_code ignored;
    if (force || !fs::is_regular_file(output, ignored)) return;
    const auto refuse = [&output](const char* what) {
        throw InputError(fmt::format("{} is {}. Choose another file, or replace it with --force.",
                                     output.string(), what));
    };
    if (isWorkspaceFile(output)) refuse("a workspace");
    if (isInside(output, workspace.modelsFolder())) refuse("one of the workspace's models");
    if (std::ranges::any_of(inputs, std::bind_front(isInput, output)))
        refuse("read by this command");
    if (isFilledSheet(output,
                      [&workspace](const DatasetRef& ref) { return workspace.dataset(ref); }))
        refuse("a review sheet with decisions");
}

std::optional<ExportPlan> prepareExport(Workspace& workspace, const ExportRequest& request,
                                        const Task& task) {
    checkOutput(workspace, request.output, {}, request.force);
    std::optional<ExportPlan> plan =
        planExport(*request.dataset, request.options, request.output, task);
    if (request.force) return plan;
    if (!plan) {
        const bool isFolderFormat = request.options.format == "seq";
        if (std::error_code ignored; isFolderFormat ? fs::is_directory(request.output, ignored)
                                                    : fs::is_regular_file(request.output, ignored))
            checkForNewerRows(workspace, *request.dataset, request.output, false, task);
        return plan;
    }
    if (!plan->conflicts.empty()) {
        throw InputError(
            fmt::format("Nothing was written, since the files have changed too: {}. `import "
                        "--update` keeps their side, and --force this one.",
                        listed(plan->conflicts, "and", 10)));
    }
    for (const FileChange& file : plan->files) {
        if (file.before && !plan->isMerge)
            checkForNewerRows(workspace, *request.dataset, file.path,
                              !rasaProjectAround(file.path).empty(), task);
    }
    return plan;
}

void writeExport(const ExportRequest& request, const std::optional<ExportPlan>& plan,
                 const Task& task) {
    if (plan) {
        writePlan(*plan);
    } else {
        writeExamples(*request.dataset, request.options, request.output, task);
    }
}

}  // namespace tailscope
