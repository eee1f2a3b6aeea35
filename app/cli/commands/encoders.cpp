#include "core/workbench/runs/encoders.h"

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/ranges.h"
#include "core/data/language.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/settings.h"
#include "core/present/table.h"

namespace tailscope::cli {
namespace {

struct EncodersArguments {
    std::string dataset;
    RunSpec spec;
};

std::vector<Choice> choicesWith(const std::string& named) {
    auto choices = transformed(encoderPresets(), &EncoderPreset::choice);
    std::ranges::copy(suggestedEncoders(), std::back_inserter(choices));
    if (!named.empty() && std::ranges::count(choices, named, &Choice::name) == 0)
        choices.push_back({named});
    return choices;
}

void listEncoders(Console& console, const EncodersArguments& arguments) {
    validate(arguments.spec);
    DatasetPtr dataset;
    std::optional<TimeEstimator> estimator;
    if (!arguments.dataset.empty()) {
        dataset = console.workspace().dataset(DatasetRef::parse(arguments.dataset));
        estimator.emplace(*dataset);
    }
    Json json = Json::array();
    Table table{
        {"encoder", "choice", "download", estimator ? "one run>" : "", estimator ? "use" : "", ""}};
    RunSpec spec = arguments.spec;
    for (const Choice& choice : choicesWith(arguments.spec.encoder)) {
        spec.encoder = choice.name;
        const EncoderCost cost =
            estimator ? costOf(spec, *estimator, console.task()) : costOf(choice.name);
        json.push_back({{"encoder", choice.name},
                        {"title", choice.title},
                        {"needs_download", cost.needsDownload},
                        {"download_bytes", orNull(cost.downloadBytes)},
                        {"estimated_seconds", orNull(cost.seconds)},
                        {"tune", nullIfEmpty(cost.tune)},
                        {"problem", nullIfEmpty(cost.problem)}});
        table.add({choice.name, choice.title, cost.describeDownload(),
                   cost.seconds ? describeTimeEstimate(*cost.seconds) : "", describeTune(cost),
                   cost.problem.empty() ? choice.description : cost.problem});
    }
    if (dataset && !looksEnglish(*dataset)) console.note(adviseMultilingual());
    console.print(json, [&table] { return table.render(); });
}

}  // namespace

void addEncodersCommand(CLI::App& program, Console& console) {
    auto [app, arguments] = addCommand(program, console, "encoders",
                                       "List encoders with their download and time", listEncoders);
    app.add_option("DATASET", arguments.dataset, "Also estimate training time on this data set");
    for (const char* setting : {"encoder", "tune", "precision", "device", "threads", "preset",
                                "method", "epochs", "batch-size", "folds"}) {
        addSetting(app, arguments.spec, setting);
    }
}

}  // namespace tailscope::cli
