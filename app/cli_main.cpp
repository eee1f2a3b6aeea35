#include <algorithm>
#include <fmt/format.h>
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/cli/commands.h"
#include "core/base/failure.h"
#include "core/base/wording.h"

namespace tailscope::cli {
namespace {

enum ExitStatus : std::uint8_t { Done = 0, Failed = 1, BadInput = 2 };

/// CLI11 would only say that an argument "was not expected".
std::string explain(CLI::App& program, const CLI::ParseError& error) {
    CLI::App* command = &program;
    std::string called = "tailscope";
    while (!command->get_subcommands().empty()) {
        command = command->get_subcommands().front();
        called += " " + command->get_name();
    }
    std::vector<std::string> commands;
    for (const CLI::App* each : command->get_subcommands({})) {
        if (!each->get_name().empty()) commands.push_back(each->get_name());
    }
    std::vector<std::string> flags;
    for (const CLI::App* owner : {command, &program}) {
        for (const CLI::Option* option : owner->get_options()) {
            for (const std::string& name : option->get_lnames()) {
                if (std::ranges::count(flags, "--" + name) == 0) flags.push_back("--" + name);
            }
        }
    }
    const std::vector<std::string> unexpected = program.remaining(true);
    std::string message = error.what();
    if (!unexpected.empty() && unexpected.front().starts_with("--")) {
        message = unknownChoice("flag", unexpected.front(), flags);
    } else if (!unexpected.empty() && !commands.empty()) {
        message = unknownChoice("command", unexpected.front(), commands);
    }
    return fmt::format("{}\nRun `{} --help` for usage.", message, called);
}

int run(int argc, char** argv) {
    Console console;
    CLI::App program(
        "Shows where an intent, slot or semantic-parsing model fails behind a good average.",
        "tailscope");
    program.fallthrough()->require_subcommand(1);
    program.set_version_flag("--version", "tailscope " TAILSCOPE_VERSION);
    program.add_option("-w,--workspace", console.workspacePath,
                       "The workspace file. Default: $TAILSCOPE_WORKSPACE, or workspace.tailscope");
    program.add_flag("--json", console.json, "Print the result as one JSON value");
    addDataCommands(program, console);
    addTrainCommand(program, console);
    addEncodersCommand(program, console);
    addRunCommands(program, console);
    addProbeCommands(program, console);
    addModelCommands(program, console);
    addFindingsCommands(program, console);
    addCompareCommand(program, console);
    addGateCommands(program, console);
    addPredictionCommands(program, console);
    addSliceCommands(program, console);
    addMethodCommands(program, console);
    addSignalCommands(program, console);
    addAuditCommand(program, console);
    addStudyCommand(program, console);
    addSlurmCommands(program, console);
    addReviewCommands(program, console);
    addTrafficCommands(program, console);
    addProgramCommands(program, console);
    addStorageCommands(program, console);
    addCompletionCommand(program, console);
    program.add_subcommand("help", "List the commands")->callback([&program] {
        std::cout << program.get_formatter()->make_help(&program, "tailscope",
                                                        CLI::AppFormatMode::Normal);
    });

    try {
        program.parse(argc, argv);
        if (!std::cout.flush()) throw Error("Could not write the result to standard output.");
        return console.failed ? Failed : Done;
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        console.error(argc == 1 ? "Name a command.\n" + program.help() : explain(program, error));
        return BadInput;
    } catch (const InputError& error) {
        console.error(error.what());
        return BadInput;
    } catch (const Stopped&) {
        console.note("Stopped. Nothing finished is lost, and the same command resumes a run.");
        return Failed;
    } catch (const std::exception& error) {
        console.error(describeFailure(error));
        return Failed;
    }
}

}  // namespace
}  // namespace tailscope::cli

int main(int argc, char** argv) try {
    return tailscope::cli::run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
