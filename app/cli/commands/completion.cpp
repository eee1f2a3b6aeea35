// The shell asks this program for each completion, so its script never goes out of date.

#include <iostream>
#include <set>

#include "app/cli/commands.h"
#include "core/hub/catalog.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/text/escape.h"

namespace tailscope::embedded {
std::string_view bashCompletion();
std::string_view zshCompletion();
std::string_view fishCompletion();
}  // namespace tailscope::embedded

namespace tailscope::cli {
namespace {

using Words = std::vector<std::string>;

std::set<std::string> valuesOf(const CLI::App& command, const CLI::Option& option,
                               const Console& console) {
    const std::string& name = option.get_single_name();
    std::set<std::string> values;
    const std::map<std::string, std::vector<Choice> (*)()> tables{
        {"preset", presetChoices},     {"method", methodChoices},       {"parser", parserChoices},
        {"remedy", remedyChoices},     {"precision", precisionChoices}, {"device", deviceChoices},
        {"encoder", suggestedEncoders}};
    if (const auto table = tables.find(name); table != tables.end()) {
        for (const Choice& choice : table->second()) values.insert(choice.name);
    }
    if (name == "encoder") {
        for (const EncoderPreset& plain : encoderPresets()) values.insert(plain.choice.name);
    } else if (name == "split") {
        for (const Split split : allSplits) values.emplace(nameOf(split));
    } else if (name == "DATASET") {
        for (const DatasetVersion& version : console.workspace().versions())
            values.insert(version.ref.name);
    } else if (name.starts_with("RUN") || name == "baseline") {
        for (const Run& run : console.workspace().runs()) values.insert({run.id, "latest"});
    } else if (name == "NAME" && command.get_name() == "fetch") {
        for (const CatalogEntry& entry : catalog()) values.insert(entry.name);
    }
    return values;
}

/// The completions for the word that follows `before`.
std::set<std::string> candidates(CLI::App& program, Console& console, const Words& before,
                                 bool isFlag) {
    const CLI::App* command = &program;
    const CLI::Option* awaited = nullptr;
    std::size_t positionals = 0;
    for (const std::string& word : before) {
        if (const CLI::Option* option = std::exchange(awaited, nullptr)) {
            if (option->check_lname("workspace")) console.workspacePath = word;
        } else if (word.starts_with('-')) {
            option = command->get_option_no_throw(word);
            if (option == nullptr) option = program.get_option_no_throw(word);
            if (option != nullptr && option->get_items_expected_min() > 0) awaited = option;
        } else if (const CLI::App* inner = command->get_subcommand_no_throw(word)) {
            command = inner;
        } else {
            ++positionals;
        }
    }
    if (awaited != nullptr) return valuesOf(*command, *awaited, console);
    std::set<std::string> all;
    if (isFlag) {
        for (const CLI::App* owner : std::array<const CLI::App*, 2>{command, &program}) {
            for (const CLI::Option* option : owner->get_options()) {
                for (const std::string& name : option->get_lnames()) all.insert("--" + name);
            }
        }
        return all;
    }
    for (const CLI::Option* option : command->get_options()) {
        if (option->get_positional() && (positionals-- == 0 || option->get_expected_max() > 1))
            return valuesOf(*command, *option, console);
    }
    for (const CLI::App* inner :
         command->get_subcommands([](const CLI::App* each) { return !each->get_group().empty(); }))
        all.insert(inner->get_name());
    return all;
}

}  // namespace

void addCompletionCommand(CLI::App& program, Console& console) {
    CLI::App& completion =
        *program.add_subcommand("completion", "Print a shell's completion script");
    completion.require_subcommand(1);
    for (const auto& [shell, script] : {std::pair("bash", embedded::bashCompletion()),
                                        {"zsh", embedded::zshCompletion()},
                                        {"fish", embedded::fishCompletion()}})
        completion.add_subcommand(shell)->callback([script] { std::cout << script; });

    const auto typed = std::make_shared<Words>();
    CLI::App& words = *completion.add_subcommand("words")->group("");
    words.add_option("WORDS", *typed);
    words.callback([&program, &console, typed] {
        if (typed->empty()) return;
        const std::string& last = typed->back();
        for (const std::string& word : candidates(
                 program, console, {typed->begin(), typed->end() - 1}, last.starts_with('-'))) {
            if (word.starts_with(last)) std::cout << escapeControls(word) << '\n';
        }
    });
}

}  // namespace tailscope::cli
