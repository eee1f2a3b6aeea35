#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/wording.h"
#include "core/learn/spec/settings.h"
#include "core/present/table.h"
#include "core/workbench/dilution/signals.h"

namespace tailscope::cli {
namespace {

struct SignalArguments {
    DatasetRef dataset;
    RunSpec spec;  ///< For its symbol, triggers, keep and order.
    std::vector<std::string> sizes;
    std::string preset;
};

Triggers chosenTriggers(const SignalArguments& arguments, Workspace& workspace,
                        const WordIndex& words, const Symbol& symbol) {
    if (!arguments.spec.triggers.empty()) return arguments.spec.triggers;
    if (arguments.preset.empty()) return triggersOf(workspace, words, symbol);
    Triggers triggers = paperTriggers(symbol.name);
    if (triggers.empty()) {
        throw InputError(
            fmt::format("The paper gives no triggers for {}. Leave out --preset, or name your own "
                        "with --triggers.",
                        symbol.name));
    }
    return triggers;
}

Json pointJson(const SignalPoint& point) {
    Json json{{"size", point.size},
              {"with_trigger", point.withTrigger()},
              {"with_both", point.withBoth.size()}};
    addEstimate(json, "strength", point.strength());
    return json;
}

std::string signalText(const SignalProbe& probe, const Signal& signal) {
    const std::string& name = probe.symbol().name;
    if (signal.triggers.empty()) {
        return fmt::format("No trigger word was found for {}. Try your own with --triggers.\n",
                           name);
    }
    Table table{{"training rows>", "with a trigger>", "and the symbol>", "strength>"}};
    const auto add = [&table](std::string size, const SignalPoint& point) {
        table.add({std::move(size), withCommas(point.withTrigger()),
                   withCommas(std::ssize(point.withBoth)), describe(point.strength())});
    };
    for (const SignalPoint& point : signal.curve) add(withCommas(point.size), point);
    add("as it is: " + withCommas(signal.asItIs.size), signal.asItIs);
    return fmt::format(
        "Triggers of {}: {}\nA what-if: if it had only {}, and the rest of the data grew.\n\n{}\n"
        "{} of its training rows have a trigger. {} a trigger and not the symbol.\n",
        name, joined(signal.triggers, ", "), counted(probe.keep(), "example"), table.render(),
        percent(signal.coverage),
        counted(std::ssize(signal.competing), "test row has", "test rows have"));
}

void showSignal(Console& console, const SignalArguments& arguments) {
    const RunSpec& spec = arguments.spec;
    validate(spec);
    std::vector<std::int64_t> sizes;
    for (const std::string& size : arguments.sizes) {
        RunSpec sized;
        applySetting(sized, "size", std::string(trimmed(size)));
        sizes.push_back(sized.size.value_or(maxSize));
    }
    Workspace workspace = console.workspace();
    const auto words =
        std::make_shared<const WordIndex>(workspace.dataset(arguments.dataset), console.task());
    const Symbol symbol = findSymbol(words->dataset(), spec.symbol);
    const SignalProbe probe(words, symbol, spec.keep.value_or(defaultKeepOf(symbol)), sizes,
                            spec.order);
    const Signal signal = probe.measure(chosenTriggers(arguments, workspace, *words, symbol));

    Json json{{"symbol", probe.symbol().name},
              {"triggers", signal.triggers},
              {"keep", probe.keep()},
              {"competing_test", signal.competing.size()},
              {"coverage", orNull(signal.coverage)},
              {"as_it_is", pointJson(signal.asItIs)}};
    for (const SignalPoint& point : signal.curve) json["curve"].push_back(pointJson(point));
    console.print(json, [&] { return signalText(probe, signal); });
}

}  // namespace

void addSignalCommands(CLI::App& program, Console& console) {
    auto [signal, arguments] =
        addCommand(program, console, "signal",
                   "Show how a symbol's triggers weaken as the data grows", showSignal);
    addDatasetArgument(signal, arguments.dataset);
    signal.add_option("--symbol", arguments.spec.symbol, "An intent, slot type or function")
        ->required();
    signal
        .add_option("--preset", arguments.preset,
                    "The triggers of \"When More Data Hurts\", Table 3")
        ->check(CLI::IsMember({"paper"}));
    for (const char* name : {"triggers", "keep", "order"}) addSetting(signal, arguments.spec, name);
    signal.add_option("--sizes", arguments.sizes, "Training set sizes, such as 750,3000,max")
        ->delimiter(',')
        ->allow_extra_args(false);
}

}  // namespace tailscope::cli
