#include "core/workbench/runs/unfinished.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/folder_lock.h"
#include "core/base/json.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {

namespace {

constexpr const char* unfinishedNote = "run.json";

}  // namespace

void noteUnfinished(const std::filesystem::path& checkpoints, const RunBundle& bundle) {
    const Run& run = bundle.run;
    writeFile(checkpoints / unfinishedNote, Json{{"title", run.title},
                                                 {"data", run.dataset.toString()},
                                                 {"hash", bundle.datasetHash},
                                                 {"spec", run.spec}}
                                                .dump());
}

std::vector<Run> unfinishedRuns(Workspace& workspace) {
    namespace fs = std::filesystem;
    std::vector<Run> runs;
    std::error_code ignored;
    for (const fs::path& folder : fs::directory_iterator(workspace.modelsFolder(), ignored)) {
        if (!fs::is_regular_file(folder / unfinishedNote, ignored) ||
            folder.extension() != ".checkpoints" || FolderLock::isHeld(folder))
            continue;
        const Json note = tryReadJson(readFile(folder / unfinishedNote));
        const auto text = [&note](const char* key) {
            return note.contains(key) && note[key].is_string() ? note[key].get<std::string>() : "";
        };
        for (const DatasetVersion& version : workspace.versions()) {
            if (version.ref.toString() != text("data") || version.hash != text("hash")) continue;
            runs.push_back({.id = folder.stem(),
                            .title = text("title"),
                            .dataset = version.ref,
                            .spec = text("spec")});
        }
    }
    std::ranges::sort(runs, {}, &Run::id);
    return runs;
}

void forgetUnfinished(const Workspace& workspace, const std::string& id) {
    std::error_code ignored;
    std::filesystem::remove(checkpointsOf(workspace.modelsFolder(), id) / unfinishedNote, ignored);
}

}  // namespace tailscope
