#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/cluster/cluster_studies.h"
#include "core/workbench/cluster/job_folder.h"

namespace tailscope::cli {
namespace {

struct SlurmArguments {
    std::string study;
    bool wait = false;
};

struct TaskArguments {
    std::filesystem::path folder;
    std::string run;
};

/// The study's name. It may be omitted if there is only one study, or given as the study's file.
std::string nameIn(const Workspace& workspace, const SlurmArguments& arguments) {
    const std::vector<std::string> names = clusterStudies(workspace);
    const std::string& name = arguments.study;
    if (name.empty() && names.size() > 1)
        throw InputError(fmt::format("Name the study: {}.", listed(names, "or")));
    if (name.empty()) return names.empty() ? name : names.front();
    const bool isFile =
        std::ranges::count(names, name) == 0 && std::filesystem::is_regular_file(name);
    return isFile ? readStudy(name).name : name;
}

void status(Console& console, const SlurmArguments& arguments) {
    const Workspace workspace = console.workspace();
    const std::vector<std::string> names = clusterStudies(workspace);
    if (!arguments.study.empty() || names.size() < 2) {
        printClusterStudy(console, statusOf(workspace, nameIn(workspace, arguments)));
        return;
    }
    Json studies = Json::array();
    std::string text;
    for (const std::string& name : names) {
        const ClusterStudy study = statusOf(workspace, name);
        studies.push_back(toJson(study));
        text += fmt::format("{}: {}.\n", name, study.summary());
    }
    console.print({{"studies", studies}}, [&text] { return text; });
}

void cancel(Console& console, const SlurmArguments& arguments) {
    const Workspace workspace = console.workspace();
    const std::string name = nameIn(workspace, arguments);
    cancelStudy(workspace, name);
    console.note("Running tasks save their checkpoints, and then end.");
    printClusterStudy(console, statusOf(workspace, name));
}

void collect(Console& console, const SlurmArguments& arguments) {
    Workspace workspace = console.workspace();
    const std::string name = nameIn(workspace, arguments);
    if (arguments.wait) awaitStudy(workspace, name, console.task());
    const std::int64_t collected = collectStudy(workspace, name, console.task());
    if (collected > 0) console.note(fmt::format("Stored {}.", counted(collected, "run")));
    const ClusterStudy study = statusOf(workspace, name);
    console.failed = study.count(ClusterState::Failed) > 0;
    printClusterStudy(console, study);
}

void resubmit(Console& console, const SlurmArguments& arguments) {
    const Workspace workspace = console.workspace();
    const std::string name = nameIn(workspace, arguments);
    console.note(fmt::format("Submitted {} again.",
                             counted(resubmitStudy(workspace, name, console.task()), "run")));
    printClusterStudy(console, statusOf(workspace, name));
}

void runTask(Console& console, const TaskArguments& arguments) {
    JobFolder(arguments.folder).train(arguments.run, console.task());
    console.note("Done.");
}

}  // namespace

Json toJson(const ClusterStudy& study) {
    Json json{{"name", study.name}, {"runs", Json::array()}};
    for (const ClusterState state : allClusterStates)
        json[std::string(nameOf(state))] = study.count(state);
    for (const ClusterRun& run : study.runs) {
        json["runs"].push_back({{"run", run.id},
                                {"title", run.title},
                                {"status", nameOf(run.state)},
                                {"job", nullIfEmpty(run.job)},
                                {"detail", nullIfEmpty(run.detail)},
                                {"log", nullIfEmpty(run.log)}});
    }
    return json;
}

void printClusterStudy(Console& console, const ClusterStudy& study) {
    console.print(toJson(study), [&study] {
        Table table{{"run", "model", "state", "task", ""}};
        for (const ClusterRun& run : study.runs) {
            if (run.state == ClusterState::Running || run.state == ClusterState::Failed)
                table.add({run.id, run.title, std::string(nameOf(run.state)), run.job, run.detail});
        }
        std::string text = (table.empty() ? "" : table.render() + '\n') +
                           fmt::format("{}: {}.\n", study.name, study.summary());
        if (study.isActive() || study.count(ClusterState::Finished) > 0)
            text +=
                "`tailscope slurm collect` stores the runs that have finished, and submits those "
                "that wait for room.\n";
        if (study.count(ClusterState::Failed) > 0)
            text += "`tailscope slurm resubmit` tries the failed ones again.\n";
        return text;
    });
}

void addSlurmCommands(CLI::App& program, Console& console) {
    CLI::App& slurm =
        *program.add_subcommand("slurm", "Follow a study that `study --slurm` submitted");
    slurm.require_subcommand(1);
    const auto add = [&](const char* name, const char* description,
                         void (*action)(Console&, const SlurmArguments&)) {
        const Command<SlurmArguments> command =
            addCommand(slurm, console, name, description, action);
        command.app.add_option("STUDY", command.arguments.study,
                               "The study's name or file; needed if there are several");
        return command;
    };
    add("status", "Say which runs are queued, running, finished or failed", status);
    add("cancel", "Cancel the tasks that are queued or running", cancel);
    add("resubmit", "Submit the failed runs again; each resumes from its checkpoint", resubmit);
    const auto [collecting, arguments] =
        add("collect", "Store the runs that have finished", collect);
    collecting.add_flag("--wait", arguments.wait, "First wait until no task is queued or running");

    const auto [task, ofTask] = addCommand(
        slurm, console, "task", "Train one run; each task of the job array calls this", runTask);
    task.add_option("FOLDER", ofTask.folder, "The study's folder")->required();
    task.add_option("RUN", ofTask.run, "The run's id")->required();
}

}  // namespace tailscope::cli
