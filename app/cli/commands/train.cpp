#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/learn/spec/settings.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/models/own_model.h"

namespace tailscope::cli {
namespace {

void train(Console& console, const TrainRequest& request) {
    Workspace workspace = console.workspace();
    allowModel(workspace.modelsFolder(), request.spec.model);
    const Run run = trainRun(workspace, request, console.task());
    // A cached run may have been requested with other triggers, which change only its scores.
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
    std::string hyperparameters = "Hyperparameters for --set:\n";
    for (const Setting& setting : settingTable()) {
        if (setting.isHyperparameter) {
            hyperparameters += setting.name + ": " + setting.describe() + '\n';
        } else {
            addSetting(app, request.spec, setting.name);
        }
    }
    addPairsOption(app, "--set", "NAME=VALUE, as in overlap-weight=0.2",
                   std::bind_front(applyHyperparameter, std::ref(request.spec)),
                   "NAME=VALUE: a hyperparameter of the method or the remedy, from the list below");
    app.footer(hyperparameters);
}

}  // namespace tailscope::cli
