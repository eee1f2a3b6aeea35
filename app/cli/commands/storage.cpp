#include "core/workbench/runs/storage.h"

#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/byte_sizes.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/present/table.h"

namespace tailscope::cli {
namespace {

struct DataArguments {
    DatasetRef dataset;
    bool withRuns = false;
};

void showStorage(Console& console) {
    const Usage usage = usageOf(console.workspace());
    Table table{{"part", "size>", "to free it"}};
    table.add({"data and runs", describeBytes(usage.database), "delete data, delete run"});
    table.add({"weights", describeBytes(usage.weights), "delete weights"});
    table.add({"checkpoints", describeBytes(usage.checkpoints), "delete checkpoints"});
    console.print({{"database_bytes", usage.database},
                   {"weights_bytes", usage.weights},
                   {"checkpoints_bytes", usage.checkpoints}},
                  [&table] { return table.render(); });
}

/// `runs` lists the runs that the deletion affects.
void deleteAndReport(Console& console, Workspace& workspace, const Deletion& deletion,
                     const std::vector<std::string>& runs, const std::string& what) {
    const std::int64_t freed = applyDeletion(workspace, deletion);
    Json json{{"versions", Json::array()}, {"runs", runs}, {"freed_bytes", freed}};
    for (const DatasetRef& ref : deletion.versions) json["versions"].push_back(ref.toString());
    console.print(json, [&] {
        return fmt::format("Deleted {}, which freed {}.\n", what, describeBytes(freed));
    });
}

std::vector<std::string> wholeIds(Workspace& workspace, std::vector<std::string> ids) {
    for (std::string& id : ids) id = workspace.run(id).id;
    sortUnique(ids);
    return ids;
}

void deleteRuns(Console& console, const std::vector<std::string>& named) {
    Workspace workspace = console.workspace();
    const std::vector<std::string> ids = wholeIds(workspace, named);
    deleteAndReport(console, workspace, {.runs = ids}, ids, counted(std::ssize(ids), "run"));
}

void deleteWeights(Console& console, const std::vector<std::string>& named) {
    Workspace workspace = console.workspace();
    const std::vector<std::string> ids = wholeIds(workspace, named);
    deleteAndReport(console, workspace, {.weights = ids}, ids,
                    "the weights of " + counted(std::ssize(ids), "run"));
}

void deleteData(Console& console, const DataArguments& arguments) {
    Workspace workspace = console.workspace();
    const std::vector<DatasetRef> versions = versionsNamed(workspace, arguments.dataset);
    const std::vector<std::string> runs = transformed(runsOn(workspace, versions), &Run::id);
    const std::string name = arguments.dataset.toString();
    if (!runs.empty() && !arguments.withRuns) {
        throw InputError(
            fmt::format("{} has {}, which would go with it. To go on, add --with-runs.", name,
                        counted(std::ssize(runs), "run")));
    }
    deleteAndReport(console, workspace, {.versions = versions}, runs,
                    fmt::format("{} of {} and {}", counted(std::ssize(versions), "version"),
                                arguments.dataset.name, counted(std::ssize(runs), "run")));
}

}  // namespace

void addStorageCommands(CLI::App& program, Console& console) {
    program.add_subcommand("storage", "Show the workspace's disk usage")->callback([&console] {
        showStorage(console);
    });
    CLI::App& remove =
        *program.add_subcommand("delete", "Permanently delete runs, weights or data");
    remove.require_subcommand(1);
    const auto addForRuns = [&](const char* name, const char* description, auto action) {
        auto [app, ids] = addCommand(remove, console, name, description, action);
        app.add_option("RUN", ids, "Run ids, prefixes of them, or latest")->required();
    };
    addForRuns("run", "Runs, with their weights", deleteRuns);
    addForRuns("weights", "Runs' weights; the scores stay", deleteWeights);
    auto [data, arguments] =
        addCommand(remove, console, "data", "A data set, or one version of it", deleteData);
    addDatasetArgument(data, arguments.dataset);
    data.get_option("DATASET")->description("NAME for all its versions, or NAME@N");
    data.add_flag("--with-runs", arguments.withRuns, "Also delete the runs on it");
    remove.add_subcommand("checkpoints", "Checkpoints of stopped runs, which then restart")
        ->callback([&console] {
            Workspace workspace = console.workspace();
            deleteAndReport(console, workspace, {.checkpoints = true}, {},
                            "the checkpoints of stopped runs");
        });
}

}  // namespace tailscope::cli
