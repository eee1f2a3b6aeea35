#include <fmt/format.h>
#include <iostream>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/wording.h"
#include "core/program/export.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope::cli {
namespace {

/// Converts one input line to its entry in the list that --json prints.
using Convert = Json (*)(const std::string& line);

std::string textOf(const Json& result) {
    if (!result.is_string()) return result.dump() + '\n';
    const auto& text = result.get_ref<const std::string&>();
    return text.ends_with('\n') ? text : text + '\n';
}

/// Prints each line's result as it is read. A line that does not parse does not stop the rest.
void convertLines(Console& console, Convert convert, bool skipsBlank) {
    const Task task = console.task();
    Json results = Json::array();
    std::vector<std::string> problems;
    std::string line;
    for (std::size_t number = 1; std::getline(std::cin, line); ++number) {
        task.throwIfStopped();
        if (line.ends_with('\r')) line.pop_back();
        if (number == 1 && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
        if (skipsBlank && trimmed(line).empty()) continue;
        try {
            Json result = convert(line);
            if (console.json) {
                results.push_back(std::move(result));
            } else {
                Console::write([&](std::ostream& output) { output << textOf(result); });
            }
        } catch (const ProgramError& error) {
            problems.push_back(fmt::format("Line {}, column {}: {}", number,
                                           1 + codePointCount(Span{0, error.span.begin}.of(line)),
                                           error.problem));
            results.emplace_back();
        }
    }
    if (console.json) console.print(results, {});
    if (!problems.empty()) throw InputError(joined(problems, "\nerror: "));
}

}  // namespace

void addProgramCommands(CLI::App& program, Console& console) {
    CLI::App* parent = program.add_subcommand(
        "program", "Convert Lispress, one program a line, from standard input");
    parent->require_subcommand(1);
    const auto add = [&](const char* name, const char* description, bool skipsBlank,
                         Convert convert) {
        parent->add_subcommand(name, description)->callback([&console, convert, skipsBlank] {
            convertLines(console, convert, skipsBlank);
        });
    };
    add("canonical", "The form that exact match compares; a line that does not parse is echoed",
        false, [](const std::string& line) { return Json(canonical(line)); });
    add("dot", "A Graphviz graph of each program", true,
        [](const std::string& line) { return Json(toDot(readProgram(line))); });
    add("json", "The nodes and edges of each program, as one JSON object a line", true,
        [](const std::string& line) { return toJson(readProgram(line)); });
}

}  // namespace tailscope::cli
