#include <fmt/format.h>
#include <iostream>

#include <nlohmann/json.hpp>

#include "app/cli/commands.h"
#include "core/workbench/evaluation/probes.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/models/serving.h"

namespace tailscope::cli {
namespace {

struct SaveArguments {
    std::string run;
    std::filesystem::path output;
    std::string format = "tailscope";
};

void save(Console& console, const SaveArguments& arguments) {
    Workspace workspace = console.workspace();
    const Run run = workspace.run(arguments.run);
    saveModel(workspace, run, arguments.output, console.force, arguments.format);
    if (run.threshold && arguments.format == transformersFormat)
        console.task().warn(fmt::format(
            "This format has no threshold. Decline an answer with a score under {} yourself.",
            *run.threshold));
    console.print({{"run", run.id}, {"output", arguments.output.string()}}, [&] {
        return fmt::format("Saved {0} in {1}. Try it anywhere with `predict {1} TEXT`.\n",
                           run.title, arguments.output.string());
    });
}

struct ModelFileArguments {
    std::string file;
    DatasetRef dataset;
    std::string text;
};

void allow(Console& console, const ModelFileArguments& arguments) {
    const ModelDescription model = ModelDescription::read(arguments.file);
    allowModel(console.workspace().modelsFolder(), arguments.file);
    console.print({{"allowed", model.file.string()}}, [&] {
        return fmt::format("{} may run in this workspace, until it changes. {}\n", arguments.file,
                           model.describe());
    });
}

void showPrompt(Console& console, const ModelFileArguments& arguments) {
    std::string prompt =
        chatPromptFor(ModelDescription::read(arguments.file),
                      console.workspace().dataset(arguments.dataset), arguments.text);
    console.print({{"prompt", prompt}}, [&prompt] { return prompt; });
}

struct ServeArguments {
    std::string model;
    std::string host = HttpService().host;
    int port = HttpService().port;
    Precision precision = Precision::Fp32;
};

void serve(Console& console, const ServeArguments& arguments) {
    HttpService service;
    if (namesModelFolder(arguments.model)) {
        service = serviceFor(arguments.model, arguments.precision);
    } else {
        Workspace workspace = console.workspace();
        service = serviceFor(workspace, workspace.run(arguments.model), arguments.precision);
    }
    service.host = arguments.host;
    service.port = arguments.port;
    service.onListening = [&](const std::string& url) {
        if (!arguments.host.starts_with("127.") && arguments.host != "localhost" &&
            arguments.host != "::1")
            console.task().warn(
                "Anyone who can reach this address can use the model: it asks for no key.");
        console.print({{"url", url}},
                      [&url] { return "Serving POST " + url + "/model/parse. Ctrl+C stops.\n"; });
        std::cout.flush();
    };
    service.run(console.task());
}

}  // namespace

void addModelCommands(CLI::App& program, Console& console) {
    CLI::App& model = *program.add_subcommand(
        "model", "Take a model out of the workspace, or check your own model's file");
    model.require_subcommand(1);
    auto [saving, saved] =
        addCommand(model, console, "save", "Copy a run's model into a folder of its own", save);
    addRunArgument(saving, saved.run)->required();
    saving.add_option("--output", saved.output, "A new or empty folder")->required();
    saving.add_option("--format", saved.format, "transformers is for a fine-tuned encoder")
        ->check(CLI::IsMember({"tailscope", transformersFormat}))
        ->capture_default_str();
    addForceFlag(saving, console);

    auto [allowing, allowed] =
        addCommand(model, console, "allow", "Let a model file run in this workspace", allow);
    allowing.add_option("FILE", allowed.file, "A model file")->required();

    auto [prompting, prompted] =
        addCommand(model, console, "prompt",
                   "Print what a chat model would be sent, and send nothing", showPrompt);
    prompting.add_option("FILE", prompted.file, "A model file")->required();
    addDatasetArgument(prompting, prompted.dataset);
    prompting.add_option("TEXT", prompted.text, "One utterance")->required();

    auto [serving, served] = addCommand(program, console, "serve",
                                        "Answer Rasa's POST /model/parse with a model", serve);
    serving.add_option("MODEL", served.model, "A run, or a folder that `model save` wrote")
        ->required();
    serving.add_option("--port", served.port, "0 takes any that is free")
        ->check(CLI::Range(0, 65'535))
        ->capture_default_str();
    addPrecisionOption(serving, served.precision);
    serving.add_option("--host", served.host, "The address to listen on")->capture_default_str();
}

}  // namespace tailscope::cli
