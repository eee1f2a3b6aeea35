#pragma once

#include <functional>
#include <memory>
#include <string>

#include <CLI/CLI.hpp>

#include "app/cli/console.h"
#include "core/formats/formats.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope::cli {

void addDataCommands(CLI::App& program, Console& console);
void addFrequencyCommands(CLI::App& program, Console& console);
void addTestSetCommand(CLI::App& review, Console& console);
void addTrafficCommands(CLI::App& program, Console& console);
void addTrainSetCommand(CLI::App& review, Console& console);
void addTrainCommand(CLI::App& program, Console& console);
void addRunCommands(CLI::App& program, Console& console);
void addPredictCommand(CLI::App& program, Console& console);
void addCompareCommand(CLI::App& program, Console& console);
void addSignalCommands(CLI::App& program, Console& console);
void addAuditCommand(CLI::App& program, Console& console);
void addMethodCommands(CLI::App& program, Console& console);
void addStudyCommand(CLI::App& program, Console& console);
void addSlurmCommands(CLI::App& program, Console& console);
void addStorageCommands(CLI::App& program, Console& console);
void addCompletionCommand(CLI::App& program, Console& console);
void addReviewCommands(CLI::App& program, Console& console);
void addProgramCommands(CLI::App& program, Console& console);
void addPredictionCommands(CLI::App& program, Console& console);
void addSliceCommands(CLI::App& program, Console& console);
void addProbeCommands(CLI::App& program, Console& console);
void addModelCommands(CLI::App& program, Console& console);
void addEncodersCommand(CLI::App& program, Console& console);
void addAgreementCommand(CLI::App& program, Console& console);
void addFindingsCommands(CLI::App& program, Console& console);
void addGateCommands(CLI::App& program, Console& console);

/// A subcommand, and the arguments that its options fill in.
template <typename Arguments>
struct Command {
    CLI::App& app;
    Arguments& arguments;
};

template <typename Arguments>
Command<Arguments> addCommand(CLI::App& parent, Console& console, const std::string& name,
                              const std::string& description,
                              void (*action)(Console&, const Arguments&)) {
    const auto arguments = std::make_shared<Arguments>();
    CLI::App* app = parent.add_subcommand(name, description);
    app->callback([&console, arguments, action] { action(console, *arguments); });
    return {*app, *arguments};
}

/// An option or argument whose text is converted by `parse` and stored in `target`.
template <typename Target, typename Parse>
CLI::Option* addParsedOption(CLI::App& command, const std::string& name, Target& target,
                             Parse parse, const std::string& description) {
    return command.add_option_function<std::string>(
        name, [&target, parse](const std::string& text) { target = parse(text); }, description);
}

void addDatasetArgument(CLI::App& command, DatasetRef& dataset);
CLI::Option* addRunArgument(CLI::App& command, std::string& run);
void addSplitOption(CLI::App& command, std::optional<Split>& split, const std::string& description);
/// The flag for one row of `settingTable`.
void addSetting(CLI::App& command, RunSpec& spec, const std::string& name);

/// A flag that may be repeated, each time with a NAME=VALUE.
void addPairsOption(CLI::App& command, const std::string& flag, const std::string& example,
                    const std::function<void(const std::string&, const std::string&)>& take,
                    const std::string& description);

void addForceFlag(CLI::App& command, Console& console);
void addPrecisionOption(CLI::App& app, Precision& precision);
void addEncodingOption(CLI::App& command, std::string& encoding);
void addReadOptions(CLI::App& command, ReadOptions& options);

}  // namespace tailscope::cli
