#include <algorithm>
#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/learn/spec/settings.h"
#include "core/present/table.h"
#include "core/workbench/cluster/cluster_studies.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/studies/dev_choice.h"
#include "core/workbench/studies/studies.h"

namespace tailscope::cli {
namespace {

struct StudyArguments {
    std::filesystem::path file;
    int workers = availableCores();
    bool dryRun = false;
    bool slurm = false;
    bool wait = false;
};

Json groupJson(const StudyGroup& group) {
    Json json{{"settings", toJson(group.spec)},
              {"runs", transformed(group.runs, &Run::id)},
              {"metrics", {{"test", toJson(group.scores)}}}};
    json["settings"].erase("seed");
    json.update(symbolSection(group.symbol).json);
    return json;
}

std::string statusOf(const StudyRun& run) {
    if (!run.error.empty()) return "failed";
    if (run.skipped) return "skipped";
    return run.run ? "done" : "waiting";
}

void printStudy(Console& console, Workspace& workspace, const StudyPlan& plan, double estimate) {
    const std::vector<StudyGroup> groups = summariseStudy(workspace, plan, console.task());
    std::map<std::string, std::int64_t> counts{
        {"done", 0}, {"skipped", 0}, {"failed", 0}, {"waiting", 0}};
    Json json{{"name", plan.name},
              {"dataset", plan.dataset->ref.toString()},
              {"estimated_seconds", estimate},
              {"runs", Json::array()}};
    std::string failures;
    for (const StudyRun& run : plan.runs) {
        ++counts[statusOf(run)];
        json["runs"].push_back({{"run", run.run ? Json(run.id) : Json()},
                                {"title", run.title},
                                {"status", statusOf(run)},
                                {"error", nullIfEmpty(run.error)}});
        if (!run.error.empty()) failures += fmt::format("Failed: {}: {}\n", run.title, run.error);
    }
    json.update(Json(counts));
    json["groups"] = transformed(groups, groupJson);
    const std::vector<std::string> verdicts = judgeStudy(workspace, plan, console.task());
    json["verdicts"] = verdicts;
    const DevChoice choice = chooseByDev(plan);
    for (const DevChoice::Candidate& each : choice.candidates) {
        json["choices"].push_back({{"title", each.title()},
                                   {"runs", transformed(each.runs, &Run::id)},
                                   {"dev", each.devScore},
                                   {"chosen", each.isChosen}});
    }
    std::vector<Run> plain = choice.kept;
    std::erase_if(plain, [](const Run& run) { return !run.symbol.empty(); });
    const Table growth = growthTable(groups);
    const Section tables = plain.empty() ? Section{}
                                         : methodsSection(workspace, plan.dataset, plain, {},
                                                          console.task(), plan.chosenByDev);
    json.update(tables.json);
    console.failed = counts["failed"] > 0;
    console.print(json, [&] {
        return fmt::format("{}{}{}: {} done, {} done before, {} failed, {} waiting.\n",
                           (choice.candidates.empty() ? "" : choice.table().render() + '\n') +
                               (growth.empty() ? "" : growth.render() + '\n') +
                               joined(verdicts, "\n") + (verdicts.empty() ? "" : "\n\n") +
                               tables.text,
                           failures, plan.name, counts["done"], counts["skipped"], counts["failed"],
                           counts["waiting"]);
    });
}

void submit(Console& console, Workspace& workspace, const Study& study, bool wait) {
    const Task task = console.task();
    const ClusterStudy submitted = submitStudy(workspace, study, task);
    if (wait) {
        printStudy(console, workspace, awaitResults(workspace, study, submitted, task), 0);
        return;
    }
    const StudyPlan plan = planStudy(workspace, study, task, RunLocation::Cluster);
    console.failed =
        std::ranges::any_of(plan.runs, [](const StudyRun& run) { return !run.error.empty(); });
    printClusterStudy(console, submitted);
}

void study(Console& console, const StudyArguments& arguments) {
    const Task task = console.task();
    const Study study = readStudy(arguments.file);
    for (const std::string& warning : study.warnings) task.warn(warning);
    Workspace workspace = console.workspace();
    prepareData(workspace, study, task);
    if (arguments.slurm && !arguments.dryRun) {
        submit(console, workspace, study, arguments.wait);
        return;
    }
    if (!arguments.dryRun && std::ranges::count(clusterStudies(workspace), study.name) > 0)
        collectStudy(workspace, study.name, task);
    StudyPlan plan = planStudy(workspace, study, task,
                               arguments.slurm ? RunLocation::Cluster : RunLocation::Here);
    const double estimate = arguments.slurm ? 0 : estimateSeconds(plan, arguments.workers, task);
    if (estimate > 0) {
        console.note(fmt::format("{} to train: about {} on {}.",
                                 counted(static_cast<std::int64_t>(plan.remaining()), "run"),
                                 duration(estimate), counted(arguments.workers, "core")));
    }
    if (!arguments.dryRun) {
        for (const StudyRun& run : plan.runs) {
            if (!run.run && run.error.empty()) allowModel(workspace.modelsFolder(), run.spec.model);
        }
        plan = runStudy(workspace.path(), std::move(plan), task, {}, arguments.workers);
    }
    printStudy(console, workspace, plan, estimate);
}

}  // namespace

void addStudyCommand(CLI::App& program, Console& console) {
    auto [app, arguments] = addCommand(program, console, "study",
                                       "Run a grid of runs, skipping those that are done", study);
    app.add_option("FILE", arguments.file, "A study file in YAML")->required();
    app.add_option("--workers", arguments.workers,
                   "Runs to train in parallel. Default: one per core")
        ->check(CLI::Range(1, 1024));
    app.add_flag("--dry-run", arguments.dryRun, "Only say what is left, and how long it will take");
    CLI::Option* slurm =
        app.add_flag("--slurm", arguments.slurm, "Submit it as a Slurm job array, and return");
    app.add_flag("--wait", arguments.wait, "Wait for the jobs, and print the results")
        ->needs(slurm);
}

}  // namespace tailscope::cli
