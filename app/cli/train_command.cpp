#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "core/base/wording.h"
#include "core/workbench/runs.h"

namespace tailscope::cli {
namespace {

void train(Console& console, const TrainRequest& request) {
    Workspace workspace = console.workspace();
    printRun(console, trainRun(workspace, request, console.task()));
}

void addChoice(CLI::App& app, const std::string& flag, std::string& value,
               const std::vector<Choice>& choices) {
    std::vector<std::string> names;
    names.reserve(choices.size());
    for (const Choice& choice : choices) names.push_back(choice.name);
    app.add_option(flag, value, listed(names, "or"))->capture_default_str();
}

}  // namespace

void addTrainCommand(CLI::App& program, Console& console) {
    auto [app, request] = addCommand(program, console, "train",
                                     "Train, evaluate and store one run, or resume it", train);
    RunSpec& spec = request.spec;
    addDatasetArgument(app, request.dataset);
    addChoice(app, "--preset", spec.preset, presetChoices());
    addChoice(app, "--method", spec.method, methodChoices());
    addChoice(app, "--encoder", spec.encoder, encoderChoices());
    app.add_option("--seed", spec.seed, "The same seed gives the same predictions")
        ->capture_default_str();
    app.add_option("--epochs", spec.epochs, "Else the preset's");
    app.add_option("--batch-size", spec.batchSize, "Else the preset's");
    app.add_option("--learning-rate", spec.learningRate, "Else the preset's");
    app.add_option("--folds", spec.folds, "Cross-validate on the training rows");
    app.add_option("--threads", spec.threads, "For each tensor operation")->capture_default_str();
}

}  // namespace tailscope::cli
