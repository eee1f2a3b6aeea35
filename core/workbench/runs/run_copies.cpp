#include "core/workbench/runs/run_copies.h"

#include <fmt/format.h>
#include <ranges>

#include "core/base/json.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

/// Hard-links the file, or copies it, so that either run can be deleted.
void shareWeights(const std::filesystem::path& from, const std::filesystem::path& to) {
    if (std::filesystem::is_directory(from)) {
        using Options = std::filesystem::copy_options;
        std::filesystem::copy(from, to,
                              Options::recursive | Options::copy_symlinks | Options::skip_existing);
        return;
    }
    std::error_code failed;
    std::filesystem::create_hard_link(from, to, failed);
    if (failed) std::filesystem::copy_file(from, to, std::filesystem::copy_options::skip_existing);
}

bool isSameRow(const Example& one, const Example& other) {
    const auto fields = [](const Example& row) {
        return std::tie(row.id, row.text, row.split, row.intent, row.slots, row.program,
                        row.context);
    };
    return fields(one) == fields(other);
}

}  // namespace

Run storeCopy(Workspace& workspace, const Run& original, Run copy, const DatasetPtr& dataset) {
    RunBundle bundle{.run = std::move(copy), .datasetHash = dataset->hash};
    // Masks and probes describe the segments that the model was trained on.
    if (dataset->ref == original.dataset) bundle.analysis = workspace.analysis(original.id);
    for (const Split split : std::views::keys(original.scores))
        bundle.predictions[split] = workspace.predictions(original.id, split);
    Run& run = bundle.run;
    run.dataset = dataset->ref;
    run.curve = workspace.run(original.id).curve;
    const std::filesystem::path models = workspace.modelsFolder();
    const bool hasWeights =
        !original.weights.empty() && std::filesystem::exists(models / original.weights);
    run.weights =
        hasWeights ? run.id + std::filesystem::path(original.weights).extension().string() : "";
    if (hasWeights && run.id != original.id)
        shareWeights(models / original.weights, models / run.weights);
    run.score(dataset, bundle.predictions);
    return storeRun(workspace, bundle);
}

void keepRuns(Workspace& workspace, const Dataset& before, const DatasetPtr& after,
              const Task& task) {
    if (!std::ranges::equal(before.examples, after->examples, isSameRow)) return;
    for (const Run& run : workspace.runs()) {
        if (run.dataset != before.ref || !run.symbol.empty()) continue;
        task.advance("Scoring the runs on the new segments");
        Run copy = run;
        // Training on the new counts would give other predictions, so its id stays free.
        copy.id = runIdOf(Json{{"kept", run.id}}, *after);
        copy.group = runIdOf(Json{{"kept", run.group}}, *after);
        copy.notes.push_back(fmt::format("This is run {} of {}, scored on new segments.", run.id,
                                         before.ref.toString()));
        storeCopy(workspace, run, std::move(copy), after);
    }
}

}  // namespace tailscope
