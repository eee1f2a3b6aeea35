#include "core/workbench/runs/storage.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <unordered_set>
#include <utility>

#include "core/base/folder_lock.h"
#include "core/formats/project_export.h"
#include "core/learn/train/model_folders.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t idLength = 12;

std::vector<fs::path> entriesOf(const fs::path& folder) {
    std::error_code ignored;
    return {fs::directory_iterator(folder, ignored), {}};
}

/// The size of a file or a folder, which another process may be deleting.
std::int64_t bytesOf(const fs::path& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    std::int64_t bytes = error ? 0 : static_cast<std::int64_t>(size);
    if (fs::is_symlink(path, error)) return 0;
    for (const fs::path& entry : entriesOf(path)) bytes += bytesOf(entry);
    return bytes;
}

bool isCheckpoints(const fs::path& entry) {
    return entry.extension() == ".checkpoints";
}

/// The id of the run that owns a file in the models folder; empty if none does.
std::string runOf(const fs::path& entry) {
    const std::string name = entry.filename();
    const bool isOurs = name.find_first_not_of("0123456789abcdef") == idLength &&
                        (isCheckpoints(entry) || name.substr(idLength) == ".model" ||
                         name.substr(idLength).starts_with(".safetensors"));
    return isOurs ? name.substr(0, idLength) : "";
}

void sweepEncoders(const fs::path& models) {
    std::set<fs::path> needed;
    const std::vector<fs::path> entries = entriesOf(models);
    for (const fs::path& entry : entries) {
        if (isCheckpoints(entry) && FolderLock::isHeld(entry)) return;
        if (entry.extension() != ".safetensors") continue;
        try {
            needed.insert(pretrainedFolderOf(entry).filename());
        } catch (const Error&) {
            return;  // An unreadable model may need any of the encoders once it is restored.
        }
    }
    for (const fs::path& entry : entries) {
        if (entry.filename().string().starts_with("encoder-") && !needed.contains(entry.filename()))
            fs::remove_all(entry);
    }
}

void sweep(const Workspace& workspace, const std::set<std::string>& runs, bool checkpoints) {
    const fs::path models = workspace.modelsFolder();
    for (const fs::path& entry : entriesOf(models)) {
        const std::string id = runOf(entry);
        if (id.empty() || FolderLock::isHeld(checkpointsOf(models, id))) continue;
        const FolderLock lock(checkpointsOf(models, id), {});
        const bool isUnfinished = isCheckpoints(entry) || entry.extension() == ".partial";
        if (isUnfinished ? checkpoints : runs.contains(id)) fs::remove_all(entry);
    }
    sweepEncoders(models);
    std::error_code unlessEmpty;
    if (!fs::is_symlink(models)) fs::remove(models, unlessEmpty);
}

void forgetDeletedTexts(Workspace& workspace, const std::string& name) {
    std::unordered_set<std::string> texts;
    std::unordered_set<std::string> ids;
    const std::vector<DatasetRef> versions = versionsNamed(workspace, {name});
    for (const DatasetRef& ref : versions) {
        const DatasetPtr dataset = workspace.dataset(ref);
        for (const Example& row : dataset->examples) {
            texts.insert(row.text);
            ids.insert(row.id);
        }
    }
    std::vector<Decision> stale = workspace.decisions(name);
    std::erase_if(stale, [&](const Decision& each) {
        const bool isToCome =
            !each.applied &&
            (each.action == Decision::Action::Add ||
             (each.action == Decision::Action::Edit && ids.contains(each.subject)));
        return isToCome || each.text.empty() || texts.contains(each.text);
    });
    workspace.removeDecisions(stale);
    for (const DatasetRef& ref : versions) {
        DatasetTraits traits = workspace.traits(ref);
        const std::string kept = keepOnlyTexts(traits.extra, texts);
        if (std::exchange(traits.extra, kept) != kept) workspace.replaceTraits(ref, traits);
    }
}

}  // namespace

Usage usageOf(const Workspace& workspace) {
    Usage usage{.database =
                    bytesOf(workspace.path()) + bytesOf(workspace.path().string() + "-wal")};
    for (const fs::path& entry : entriesOf(workspace.modelsFolder()))
        (isCheckpoints(entry) ? usage.checkpoints : usage.weights) += bytesOf(entry);
    return usage;
}

std::int64_t bytesOfWeights(const Workspace& workspace, const Run& run) {
    return run.weights.empty() ? 0 : bytesOf(workspace.modelsFolder() / run.weights);
}

std::vector<DatasetRef> versionsNamed(Workspace& workspace, const DatasetRef& ref) {
    const DatasetRef exact = workspace.resolve(ref);
    if (ref.version != 0) return {exact};
    std::vector<DatasetRef> all;
    for (const DatasetVersion& version : workspace.versions()) {
        if (version.ref.name == ref.name) all.push_back(version.ref);
    }
    return all;
}

std::vector<Run> runsOn(Workspace& workspace, const std::vector<DatasetRef>& versions) {
    std::vector<Run> runs = workspace.runs();
    std::erase_if(runs,
                  [&](const Run& run) { return std::ranges::count(versions, run.dataset) == 0; });
    return runs;
}

std::int64_t applyDeletion(Workspace& workspace, const Deletion& deletion) {
    if (!fs::exists(workspace.path()))
        throw InputError(fmt::format("There is no workspace {}, so nothing was deleted.",
                                     workspace.path().string()));
    const std::int64_t before = usageOf(workspace).total();
    std::set<std::string> runs(deletion.runs.begin(), deletion.runs.end());
    runs.insert(deletion.weights.begin(), deletion.weights.end());
    for (const Run& run : runsOn(workspace, deletion.versions)) runs.insert(run.id);
    workspace.removeVersions(deletion.versions);
    workspace.removeRuns(deletion.runs);
    workspace.forgetWeights(deletion.weights);
    sweep(workspace, runs, deletion.checkpoints);
    std::set<std::string> names;
    for (const DatasetRef& ref : deletion.versions) {
        if (names.insert(ref.name).second && workspace.findDataset(ref.name))
            forgetDeletedTexts(workspace, ref.name);
    }
    if (!names.empty()) workspace.removeBackups();
    workspace.compact(!names.empty());
    return std::max<std::int64_t>(0, before - usageOf(workspace).total());
}

}  // namespace tailscope
