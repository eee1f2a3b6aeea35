#include <algorithm>
#include <array>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/frequency/segments.h"
#include "core/base/ranges.h"
#include "core/hub/catalog.h"
#include "core/hub/sample_dialogues.h"
#include "core/hub/sample_log.h"
#include "core/workbench/datasets.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

bool isUsersOwn(Workspace& workspace, const std::string& name, const Dataset& entry) {
    for (const DatasetVersion& oldest : workspace.versions()) {
        if (oldest.ref.name == name)
            return workspace.dataset(oldest.ref)->traits.description != entry.traits.description;
    }
    return false;
}

/// Adds two runs of synthetic answers, to show program errors with no parser and no network.
void addMadeUpRuns(Workspace& workspace, const DatasetPtr& dataset) {
    constexpr std::array titles{"made-up answers A", "made-up answers B"};
    const SampleDialogues sample = sampleDialogues();
    for (std::size_t parser = 0; parser < titles.size(); ++parser) {
        auto predictions = transformed(dataset->rowsOf(Split::Test), [&](std::size_t row) {
            return Prediction{.id = dataset->examples[row].id,
                              .program = sample.answers[parser][row]};
        });
        const Json settings{{"split", nameOf(Split::Test)}, {"predictions", titles[parser]}};
        const std::string id = runIdOf(settings, *dataset);
        recordRun(workspace,
                  {.id = id,
                   .title = titles[parser],
                   .method = importedMethod,
                   .settings = settings.dump(),
                   .group = id,
                   .notes = {"No parser gave these answers. They are the gold programs, with "
                             "mistakes put in to show each kind."}},
                  dataset, {{Split::Test, std::move(predictions)}});
    }
}

DatasetPtr addEntry(Workspace& workspace, const std::string& name, Dataset entry,
                    const Task& task) {
    if (const auto existing = workspace.findDataset(name)) return workspace.dataset(*existing);
    const bool isDialogues = name == sampleDialoguesName;
    if (isDialogues ||
        std::ranges::any_of(entry.examples, [](const Example& row) { return row.count > 1; })) {
        cutByCount(entry);
        entry.traits.frequencies =
            isDialogues ? "Cut by how often a turn repeats." : "Cut by the rows' own counts.";
    }
    DatasetPtr dataset =
        workspace.addVersion({name}, std::move(entry), "Fetched from the catalog", task);
    if (isDialogues) addMadeUpRuns(workspace, dataset);
    return dataset;
}

void addSampleLog(Workspace& workspace) {
    const std::string name = "sample-log";
    if (workspace.findDataset(name)) return;
    Dataset log = logDataset(sampleLog());
    log.traits.description =
        "A log for the sample. Synthetic: model-written for Tailscope. MIT licence.";
    workspace.addVersion({name}, std::move(log), "Fetched with the sample");
}

void addSampleDialogues(Workspace& workspace, const Task& task) {
    const std::string name(sampleDialoguesName);
    Dataset entry = loadCatalogEntry(name, {});
    if (isUsersOwn(workspace, name, entry)) {
        task.warn(fmt::format(
            "The sample's dialogues were not added: a data set of your own is named '{}'.", name));
    }
    addEntry(workspace, name, std::move(entry), task);
}

}  // namespace

DatasetPtr fetchDataset(Workspace& workspace, const std::string& name, const Task& task) {
    Dataset entry = loadCatalogEntry(name, Sources::fromEnvironment(), task.part(0, 0.85));
    if (isUsersOwn(workspace, name, entry)) {
        throw InputError(
            fmt::format("This workspace has a data set of your own named '{}'. Fetch into "
                        "another workspace.",
                        name));
    }
    if (name == "sample") {
        addSampleDialogues(workspace, task.part(0.85, 0.9));
        addSampleLog(workspace);
    }
    return addEntry(workspace, name, std::move(entry), task.part(0.9, 1));
}

}  // namespace tailscope
