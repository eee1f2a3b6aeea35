#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/frequency/volumes.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/datasets.h"
#include "core/workbench/traffic/test_set.h"

namespace tailscope::cli {
namespace {

Section matchSection(const Enrichment& enrichment, const EnrichRequest& request) {
    Section section;
    if (enrichment.knownRows) section.json["matched_rows_share"] = *enrichment.knownRows;
    if (!enrichment.log) return section;
    const LogMatch& match = *enrichment.log;
    section.json = {{"matched_rows", match.matchedRows},
                    {"matched_rows_share", match.shareOfRows()},
                    {"matched_traffic_share", match.shareOfTraffic()},
                    {"low_match", match.isLow()},
                    {"p_max", match.largestShare},
                    {"log", {{"examples", match.traffic}, {"distinct", match.distinct}}}};
    if (match.isLow()) {
        section.text = fmt::format(
            "\nThe match is low. To label a sample of the log, start with `import {} --format log "
            "--name traffic`.\n",
            request.file.string());
    }
    return section;
}

void makeSegments(Console& console, const EnrichRequest& request) {
    Workspace workspace = console.workspace();
    const DatasetPtr source = workspace.dataset(request.dataset);
    // Check the name first, so that a bad one fails before the long count.
    parentFor(workspace, request.name, source->ref);
    const Task task = console.task();
    Enrichment enrichment = enrich(*source, request, task.part(0, 0.9));
    const Section match = matchSection(enrichment, request);
    printDataset(
        console, workspace,
        *storeEnrichment(workspace, request.name, std::move(enrichment), task.part(0.9, 1)), match);
}

void addEnrich(CLI::App& program, Console& console) {
    auto [app, request] =
        addCommand(program, console, "enrich", "Make head, body and tail", makeSegments);
    addDatasetArgument(app, request.dataset);
    app.add_option("--name", request.name, "A new name, or the source's own for its next version")
        ->required();
    CLI::Option_group* source = app.add_option_group("Frequencies");
    source->require_option(1);
    const auto addFile = [&](const char* flag, FrequencySource kind, const char* description) {
        const auto take = [&request, kind](const std::string& file) {
            request.source = kind;
            request.file = file;
        };
        source->add_option_function<std::string>(flag, take, description)->type_name("FILE");
    };
    source->add_flag_callback(
        "--counts", [&request] { request.source = FrequencySource::Counts; },
        "The rows' own counts; repeated rows add up");
    addFile("--log", FrequencySource::Log,
            "A production log: lines, a table or JSON Lines, gzipped or not");
    addFile("--volumes", FrequencySource::Volumes,
            "A table of entities and volumes, or Keyword Planner's export");
    source->add_flag_callback(
        "--words", [&request] { request.source = FrequencySource::Words; },
        "A proxy: how common the slot values' words are in English");
    const auto takeModel = [&request](const std::string& model) {
        request.source = FrequencySource::Perplexity;
        request.model = model;
    };
    source
        ->add_option_function<std::string>("--perplexity", takeModel,
                                           "A proxy: how likely a GPT-2 model finds each utterance")
        ->type_name("MODEL");
    app.add_option("--seed", request.seed, "Seed of the simulated traffic")->capture_default_str();
    app.add_flag("--resample,!--no-resample", request.resample,
                 "Simulate traffic, which loses rows, or keep every row and cut by rank. Default: "
                 "only the papers' corpora are resampled");
    addEncodingOption(app, request.options.encoding);
    app.add_option("--text-column", request.options.textColumn, "The log's column of utterances");
}

struct EntitiesArguments {
    DatasetRef dataset;
    std::filesystem::path output;
};

void entities(Console& console, const EntitiesArguments& arguments) {
    const DatasetPtr dataset = console.workspace().dataset(arguments.dataset);
    if (!dataset->hasSlots())
        console.task().warn(
            fmt::format("{} has no slots, so its words are listed.", dataset->ref.name));
    if (arguments.output.empty() || arguments.output == "-") {
        const std::vector<std::string> all = listEntities(*dataset);
        console.print(all, [&all] { return joined(all, "\n") + '\n'; });
        return;
    }
    console.checkOutput(arguments.output);
    const std::int64_t written = writeEntities(*dataset, arguments.output);
    console.print({{"output", arguments.output.string()}, {"entities", written}}, [&] {
        return fmt::format(
            "Wrote {} to {}. Paste them into Keyword Planner, and give its export to `enrich "
            "--volumes`.\n",
            counted(written, "entity", "entities"), arguments.output.string());
    });
}

void testSet(Console& console, const TestSetRequest& request) {
    if (request.name.empty() && request.into.name.empty()) {
        throw InputError(
            "Say where it goes: --into DATASET makes it that one's test split, and --name NAME a "
            "new data set.");
    }
    Workspace workspace = console.workspace();
    const TestSet made = makeTestSet(workspace, request, console.task());
    Section section;
    Table table{{"sample of", "traffic>", "distinct>", "confirmed>", "skipped>"}};
    for (const auto& [segment, counts] : made.segments) {
        section.json["sample"][nameOf(segment)] = {{"examples", counts.traffic},
                                                   {"distinct", counts.distinct},
                                                   {"confirmed", counts.confirmed},
                                                   {"skipped", counts.skipped}};
        table.add({std::string(nameOf(segment)), withCommas(counts.traffic),
                   withCommas(counts.distinct), withCommas(counts.confirmed),
                   withCommas(counts.skipped)});
    }
    const std::string& name = made.dataset->ref.name;
    section.text = fmt::format(
        "\n{}\nScore a model on it with {}`score {} --predictions FILE`.\n", table.render(),
        request.into.name.empty() ? "" : fmt::format("`train {}` or ", name), name);
    printDataset(console, workspace, *made.dataset, section);
}

}  // namespace

void addFrequencyCommands(CLI::App& program, Console& console) {
    addEnrich(program, console);
    addAgreementCommand(program, console);
    auto [app, arguments] = addCommand(program, console, "entities",
                                       "List the slot values, to look up their volumes", entities);
    addDatasetArgument(app, arguments.dataset);
    app.add_option("--output", arguments.output, "A file. Default: standard output");
    addForceFlag(app, console);
}

void addTestSetCommand(CLI::App& review, Console& console) {
    auto [app, request] =
        addCommand(review, console, "test-set",
                   "Turn a log's confirmed rows into a weighted test set", testSet);
    addDatasetArgument(app, request.log);
    addParsedOption(app, "--into", request.into, DatasetRef::parse,
                    "The labelled data set whose test split it becomes, in a new version");
    app.add_option("--name", request.name, "A new name for the result");
}

}  // namespace tailscope::cli
