#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/hub/catalog.h"
#include "core/workbench/datasets.h"
#include "core/workbench/datasets/outputs.h"

namespace tailscope::cli {
namespace {

void fetch(Console& console, const std::string& name) {
    Workspace workspace = console.workspace();
    printDataset(console, workspace, *fetchDataset(workspace, name, console.task()));
}

void addFetch(CLI::App& program, Console& console) {
    auto [app, name] =
        addCommand(program, console, "fetch", "Add the sample or a public corpus", fetch);
    app.add_option("NAME", name, listed(transformed(catalog(), &CatalogEntry::name), "or"))
        ->required();
}

void importFiles(Console& console, const ImportRequest& request) {
    Workspace workspace = console.workspace();
    const Task task = console.task();
    PreparedImport prepared = prepareImport(workspace, request, task.part(0, 0.6));
    Section carried;
    if (request.mode == ImportMode::Update) carried.json["carried_over"] = prepared.carriedOver;
    printDataset(console, workspace,
                 *storeImport(workspace, std::move(prepared), task.part(0.6, 1)), carried);
}

void addImport(CLI::App& program, Console& console) {
    auto [app, request] = addCommand(program, console, "import",
                                     "Read files or folders into a data set", importFiles);
    app.add_option("PATH", request.paths, "Files or folders")->required();
    app.add_option("--name", request.name, "The data set's name")->required();
    addSplitOption(app, request.options.split,
                   "The split of every row. Default: from the row or the file's name");
    addReadOptions(app, request.options);
    app.get_option("--format")
        ->description("The file format, or log for unlabelled traffic. Default: detected");
    app.add_option("--out-of-scope", request.outOfScope,
                   "The intent that marks out-of-scope utterances");
    CLI::Option* append = app.add_flag_callback(
        "--append", [&request] { request.mode = ImportMode::Append; },
        "Add the rows to an existing data set");
    app.add_flag_callback(
           "--update", [&request] { request.mode = ImportMode::Update; },
           "Import the files as a data set's next version, keeping its review edits")
        ->excludes(append);
}

struct ExportArguments {
    DatasetRef dataset;
    WriteOptions options;
    std::filesystem::path output;
};

void exportDataset(Console& console, const ExportArguments& arguments) {
    Workspace workspace = console.workspace();
    const DatasetPtr dataset = workspace.dataset(arguments.dataset);
    if (arguments.output.empty() || arguments.output == "-") {
        Console::write([&](std::ostream& output) {
            writeExamples(*dataset, arguments.options, output, console.task());
        });
        return;
    }
    const ExportRequest request{dataset, arguments.options, arguments.output, console.force};
    const std::optional<ExportPlan> plan = prepareExport(workspace, request, console.task());
    writeExport(request, plan, console.task());
    const std::string output = arguments.output.string();
    const std::vector<std::string> changes = plan ? plan->changes : std::vector<std::string>();
    console.print(
        {{"dataset", dataset->ref.toString()}, {"output", output}, {"changes", changes}}, [&] {
            return fmt::format(
                "Wrote {} to {}\n{}", dataset->ref.toString(), output,
                changes.empty() ? ""
                                : fmt::format("Changed there: {}.\n", listed(changes, "and", 20)));
        });
}

void addExport(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "export", "Export a data set", exportDataset);
    addDatasetArgument(app, arguments.dataset);
    std::vector<std::string> formats;
    for (const FormatInfo& format : formatTable()) {
        if (format.exports) formats.push_back(format.name);
    }
    app.add_option("--format", arguments.options.format, listed(formats, "or"))->required();
    addSplitOption(app, arguments.options.split, "Only this split");
    app.add_option("--output", arguments.output, "A file or folder. Default: standard output");
    addForceFlag(app, console);
}

void info(Console& console, const DatasetRef& dataset) {
    Workspace workspace = console.workspace();
    printDataset(console, workspace, *workspace.dataset(dataset));
}

}  // namespace

void addDataCommands(CLI::App& program, Console& console) {
    addFetch(program, console);
    addImport(program, console);
    addExport(program, console);
    auto [app, dataset] =
        addCommand(program, console, "info", "Print a data set's counts and health", info);
    addDatasetArgument(app, dataset);
    addFrequencyCommands(program, console);
}

}  // namespace tailscope::cli
