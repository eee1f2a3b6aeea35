#include "core/data/slice.h"

#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/wording.h"
#include "core/present/table.h"

namespace tailscope::cli {
namespace {

struct SliceArguments {
    DatasetRef dataset;
    Slice slice;
};

void printSlices(Console& console, Workspace& workspace, const Dataset& dataset) {
    Json json = Json::object();
    Table table{{"slice", "rows that are", "train>", "dev>", "test>"}};
    for (const Slice& slice : workspace.slices(dataset.ref.name)) {
        Json& entry = json[slice.name] = {{"description", describe(slice)}};
        Table::Row cells{slice.name, describe(slice)};
        const auto isIn = inSlice(slice);
        for (const Split split : allSplits) {
            const auto rows = std::ranges::count_if(dataset.examples, [&](const Example& row) {
                return row.split == split && isIn(row);
            });
            entry["rows"][nameOf(split)] = rows;
            cells.emplace_back(withCommas(rows));
        }
        table.add(cells);
    }
    console.print({{"slices", json}}, [&] {
        return json.empty() ? "No slices; `slice add` saves one.\n" : table.render();
    });
}

void list(Console& console, const SliceArguments& arguments) {
    Workspace workspace = console.workspace();
    printSlices(console, workspace, *workspace.dataset(arguments.dataset));
}

void add(Console& console, const SliceArguments& arguments) {
    Workspace workspace = console.workspace();
    const DatasetPtr dataset = workspace.dataset(arguments.dataset);
    validate(arguments.slice, *dataset);
    workspace.saveSlice(dataset->ref.name, arguments.slice);
    printSlices(console, workspace, *dataset);
}

void remove(Console& console, const SliceArguments& arguments) {
    Workspace workspace = console.workspace();
    const DatasetPtr dataset = workspace.dataset(arguments.dataset);
    if (!workspace.removeSlice(dataset->ref.name, arguments.slice.name)) {
        throw InputError(
            fmt::format("{0} has no slice '{1}'. `slice list {0}` shows those that it has.",
                        dataset->ref.name, arguments.slice.name));
    }
    printSlices(console, workspace, *dataset);
}

}  // namespace

void addSliceCommands(CLI::App& program, Console& console) {
    CLI::App& parent =
        *program.add_subcommand("slice", "Save filters that are scored and compared like segments");
    parent.require_subcommand(1);
    auto [listing, listed] = addCommand(parent, console, "list", "List a data set's slices", list);
    addDatasetArgument(listing, listed.dataset);

    auto [adding, added] =
        addCommand(parent, console, "add", "Save a slice, or replace one of that name", add);
    addDatasetArgument(adding, added.dataset);
    adding.add_option("NAME", added.slice.name, "The slice's name")->required();
    for (const auto& [name, description] :
         {std::pair("text", "Text that the utterance contains, ignoring case"),
          {"phrase", "Whole words that the utterance contains, ignoring case"},
          {"ids", "The ids of its rows, separated by commas"},
          {"label", "The gold intent, or a function"},
          {"slot-type", "A slot type that the row has"},
          {"min-words", "The minimum number of words"},
          {"max-words", "The maximum number of words"},
          {"segment", "head, body or tail"},
          {"column", "NAME=VALUE, for a column of the imported file"}}) {
        adding.add_option_function<std::string>(
            std::string("--") + name,
            [&added, name](const std::string& value) { setCondition(added.slice, name, value); },
            description);
    }

    auto [removing, removed] = addCommand(parent, console, "remove", "Delete a slice", remove);
    addDatasetArgument(removing, removed.dataset);
    removing.add_option("NAME", removed.slice.name, "The slice's name")->required();
}

}  // namespace tailscope::cli
