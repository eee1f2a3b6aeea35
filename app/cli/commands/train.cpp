#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/workbench/dilution/signals.h"

namespace tailscope::cli {
namespace {

void train(Console& console, const TrainRequest& request) {
    Workspace workspace = console.workspace();
    const Run run = trainRun(workspace, request, console.task());
    // A stored run may have been asked for with other triggers, which change only its scores.
    const Triggers& triggers = request.spec.triggers;
    printRun(console, run,
             symbolSection(symbolScoresOf(
                 workspace, run, triggers.empty() ? std::nullopt : std::optional(triggers))));
}

}  // namespace

void addTrainCommand(CLI::App& program, Console& console) {
    auto [app, request] = addCommand(program, console, "train",
                                     "Train, evaluate and store one run, or resume it", train);
    addDatasetArgument(app, request.dataset);
    for (const Setting& setting : settingTable()) addSetting(app, request.spec, setting.name);
}

}  // namespace tailscope::cli
