#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/conflicts.h"
#include "core/analysis/review/programs.h"
#include "core/base/wording.h"
#include "core/data/marked_text.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/present/table.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/review/open_queue.h"
#include "core/workbench/review/reviews.h"
#include "core/workbench/runs/encoders.h"
#include "core/workbench/traffic/labelling.h"
#include "core/workbench/traffic/test_set.h"

namespace tailscope::cli {
namespace {

struct QueueArguments {
    DatasetRef dataset;
    RunSpec spec;  ///< For its symbol and triggers.
    std::string queue;
    std::string topic;
    std::string run;
    std::string encoder;
    std::optional<Split> split;
    std::optional<std::size_t> limit;
    std::string part = "1/1";
    std::filesystem::path output;
};

QueueRequest requestOf(const Dataset& dataset, const QueueArguments& arguments) {
    const RunSpec& spec = arguments.spec;
    if (arguments.queue == "conflicts") return {QueueKind::Conflicts};
    if (arguments.queue == "errors") return {QueueKind::LabelErrors};
    if (!arguments.queue.empty())
        throw InputError(unknownChoice("queue", arguments.queue,
                                       {"conflicts", "errors", "next", "similar", "traffic"}));
    if (spec.symbol.empty())
        throw InputError(
            "Choose a queue: --symbol S for the rows that dilute S, --queue conflicts, or --queue "
            "errors.");
    return {QueueKind::Diluting, findSymbol(dataset, spec.symbol), spec.triggers};
}

/// The rows of a log that are picked for training.
Queue pickedRows(Console& console, Workspace& workspace, const QueueArguments& arguments) {
    const Task task = console.task();
    const TrafficPtr traffic = readTraffic(
        workspace, {.log = arguments.dataset, .run = arguments.run, .encoder = arguments.encoder},
        task.part(0, 0.8));
    if (!traffic->note().empty()) task.warn(traffic->note());
    const Task rest = task.part(0.8, 1);
    const std::size_t most = arguments.limit.value_or(labellingQueueSize);
    if (arguments.queue == "next") return nextRows(workspace, *traffic, most, rest).queue;
    if (arguments.queue == "similar")
        return similarRows(workspace, *traffic, arguments.spec.symbol, most, rest);
    Queue queue =
        openRowsAt(workspace, *traffic, topicNamed(*traffic, arguments.topic).points, rest);
    if (arguments.limit) queue.items.resize(std::min(queue.items.size(), most));
    return queue;
}

std::pair<DatasetPtr, std::vector<ReviewItem>> queueOf(Console& console,
                                                       const QueueArguments& arguments) {
    const bool hasSymbol = !arguments.spec.symbol.empty();
    if (arguments.queue == "similar" && !hasSymbol)
        throw InputError("Say what the rows should be like, with --symbol INTENT.");
    if (arguments.queue != "similar" && hasSymbol && !(arguments.queue + arguments.run).empty())
        throw InputError("With --queue or --run, --symbol goes only with --queue similar.");
    Workspace workspace = console.workspace();
    if (arguments.queue == "next" || arguments.queue == "similar" || !arguments.topic.empty()) {
        Queue queue = pickedRows(console, workspace, arguments);
        return {queue.proposals, std::move(queue.items)};
    }
    const DatasetPtr dataset = workspace.dataset(arguments.dataset);
    const bool isUnnamed = arguments.queue.empty() && !hasSymbol;
    if (arguments.queue == "traffic" ||
        (isUnnamed && (isLog(*dataset) || !arguments.run.empty()))) {
        Queue queue = openQueue(workspace,
                                {.dataset = dataset,
                                 .samplesLog = true,
                                 .run = arguments.run,
                                 .sampleSize = arguments.limit.value_or(trafficQueueSize)},
                                console.task());
        return {queue.proposals, std::move(queue.items)};
    }
    QueueRequest request = requestOf(*dataset, arguments);
    request.split = arguments.split.value_or(Split::Train);
    if (dataset->rowsOf(request.split).empty()) {
        throw InputError(fmt::format("{} has no {} rows. Name another split with --split.",
                                     dataset->ref.toString(), nameOf(request.split)));
    }
    std::vector<ReviewItem> items;
    if (request.kind == QueueKind::Conflicts) {
        items =
            openItems(workspace, *dataset, conflictQueue(*dataset, request.split, console.task()));
    } else {
        Queue queue = openQueue(workspace, {dataset, request, arguments.encoder}, console.task());
        items = std::move(queue.items);
        if (arguments.encoder.empty() && isPretrained(queue.outOfFold->encoder())) {
            console.note(
                fmt::format("Ranked with {} and n-grams; --encoder tiny uses n-grams alone.",
                            queue.outOfFold->encoder()));
        }
    }
    items.resize(std::min(items.size(), arguments.limit.value_or(items.size())));
    return {dataset, std::move(items)};
}

void listQueue(Console& console, const QueueArguments& arguments) {
    const auto [dataset, items] = queueOf(console, arguments);
    Json json = Json::array();
    const bool ofPrograms = hasOnlyPrograms(*dataset);
    Table table = ofPrograms ? Table{{"finding", "split", "text", "program"}}
                             : Table{{"intent", "the model says", "confidence>", "split", "text"}};
    for (const ReviewItem& item : items) {
        const Example& row = dataset->examples[item.row];
        const auto confidence = item.prediction.confidence > 0
                                    ? std::optional(item.prediction.confidence)
                                    : std::nullopt;
        json.push_back({{"id", row.id},
                        {"text", row.text},
                        {"intent", row.intent},
                        {"split", nameOf(row.split)},
                        {"model_says", item.prediction.intent},
                        {"confidence", orNull(confidence)},
                        {"segment", nameOf(row.segment)},
                        {"count", row.count},
                        {"suspicion", item.logOdds}});
        if (!row.program.empty()) {
            json.back().update(Json{{"context", toJson(row.context)},
                                    {"program", row.program},
                                    {"finding", item.finding}});
        }
        const std::string split(nameOf(row.split));
        if (ofPrograms) {
            table.add({item.finding, split, row.text, row.program});
        } else if (item.isAboutProgram()) {
            table.add({row.intent, item.finding, "", split, row.text});
        } else {
            table.add({row.intent, item.prediction.intent, percent(confidence), split, row.text});
        }
    }
    console.print(json,
                  [&table] { return table.empty() ? "The queue is empty.\n" : table.render(); });
}

const char* adviceOn(const Dataset& rows) {
    if (!isLog(rows)) return "most suspicious first. Most rows are right and must stay.";
    if (rows.examples.empty()) return "as no open row is left.";
    return isForTraining(rows.examples.front())
               ? "picked for training. Write new:NAME for a new intent."
               : "a random sample. Work from the top and skip none; you may stop anywhere.";
}

void exportQueue(Console& console, const QueueArguments& arguments) {
    const SheetPart part = SheetPart::parse(arguments.part);
    console.checkOutput(arguments.output);
    const auto [dataset, items] = queueOf(console, arguments);
    const auto written =
        static_cast<std::int64_t>(writeSheet(arguments.output, *dataset, items, part));
    console.print(
        {{"output", arguments.output.string()}, {"rows", written}, {"queue_rows", items.size()}},
        [&] {
            return fmt::format(
                "Wrote {} to {}, {}\n"
                "{} Then run `review apply`.\n",
                counted(written, "row"), arguments.output.string(), adviceOn(*dataset),
                howToFillIn(*dataset));
        });
}

void addQueueOptions(CLI::App& app, QueueArguments& arguments) {
    addDatasetArgument(app, arguments.dataset);
    CLI::Option* symbol = app.add_option(
        "--symbol", arguments.spec.symbol,
        "The rows that dilute this intent, slot type or function, or that are similar to it");
    addSetting(app, arguments.spec, "triggers");
    CLI::Option* queue =
        app.add_option("--queue", arguments.queue,
                       "conflicts, or errors for likely label errors. For a log: traffic for a "
                       "test sample, next for the rows that teach most, or similar with --symbol");
    app.add_option("--topic", arguments.topic,
                   "The rows of a log's topic, by its name in `discover`")
        ->excludes(symbol, queue);
    addSplitOption(app, arguments.split, "The rows to review. Default: train");
    app.add_option("--run", arguments.run, "For a log: the run whose labels are proposed");
    app.add_option(
        "--encoder", arguments.encoder,
        "A pretrained encoder to rank with, or tiny for n-grams alone. Default: one that "
        "needs no download");
    app.add_option(
        "--limit", arguments.limit,
        fmt::format(
            "The maximum number of rows. Default: all, {} for traffic, or {} for next and similar",
            trafficQueueSize, labellingQueueSize));
}

Section changesSection(const Dataset& before, const Dataset& after,
                       const std::vector<Change>& changes) {
    Json json = Json::array();
    Table table{{"change", "text", ""}};
    for (const Change& change : changes) {
        const Example& row =
            change.after ? after.examples[*change.after] : before.examples[*change.before];
        json.push_back(
            {{"id", row.id}, {"kind", change.kind}, {"text", row.text}, {"what", change.what}});
        table.add({change.kind, withSlotsMarked(row.text, row.slots), change.what});
    }
    const std::string summary = summarise(changes);
    return {{{"before", before.ref.toString()},
             {"after", after.ref.toString()},
             {"summary", summary},
             {"changes", json}},
            changes.empty()
                ? fmt::format("No row changed; the version is still {}.\n", after.ref.toString())
                : fmt::format("From {} to {}: {}.\n\n{}", before.ref.toString(),
                              after.ref.toString(), summary, table.render())};
}

struct ApplyArguments {
    DatasetRef dataset;
    std::vector<std::filesystem::path> sheets;
    std::string encoding;
};

void applySheets(Console& console, const ApplyArguments& arguments) {
    Workspace workspace = console.workspace();
    if (const DatasetRef latest = workspace.resolve({arguments.dataset.name});
        workspace.resolve(arguments.dataset) != latest) {
        throw InputError(
            fmt::format("Decisions apply to the latest version, which is {}.", latest.toString()));
    }
    const AppliedReview applied = applyReview(workspace, arguments.dataset.name, arguments.sheets,
                                              console.task(), arguments.encoding);
    Section section = changesSection(*applied.before, *applied.after, applied.changes);
    section.json.update(Json{{"name", applied.after->ref.name},
                             {"version", applied.after->ref.version},
                             {"kept", applied.kept},
                             {"disagreements", Json::array()}});
    section.text += fmt::format("\n{} kept, and will not come up again.\n",
                                counted(applied.kept, "row was", "rows were"));

    Table table{{"disputed row", "who", "says"}};
    for (const Disagreement& disagreement : applied.disagreements) {
        const Example& row = applied.before->examples[disagreement.row];
        Json entry{{"id", row.id}, {"text", row.text}};
        for (const Decision& decision : disagreement.decisions) {
            table.add(
                {entry.contains("decisions") ? "" : row.text, decision.who, describe(decision)});
            entry["decisions"].push_back({{"who", decision.who}, {"decision", describe(decision)}});
        }
        section.json["disagreements"].push_back(std::move(entry));
    }
    if (!table.empty()) {
        const std::string message = fmt::format("Reviewers disagree on {}, left unchanged.",
                                                counted(std::ssize(applied.disagreements), "row"));
        console.task().warn(message);
        section.text += fmt::format("{} Make the sheets agree, and apply them again.\n\n{}",
                                    message, table.render());
    }
    console.print(section.json, [&section] { return section.text; });
}

struct MergeArguments {
    DatasetRef dataset;
    std::string from;
    std::string into;
};

void mergeIntents(Console& console, const MergeArguments& arguments) {
    Workspace workspace = console.workspace();
    decideMerge(workspace, *workspace.dataset({arguments.dataset.name}), arguments.from,
                arguments.into);
    applySheets(console, {{arguments.dataset.name}});
}

struct DiffArguments {
    DatasetRef dataset;
    std::string from;
};

void showDiff(Console& console, const DiffArguments& arguments) {
    Workspace workspace = console.workspace();
    const DatasetPtr after = workspace.dataset(arguments.dataset);
    const DatasetPtr before =
        workspace.dataset(arguments.from.empty()
                              ? versionBefore(workspace.versions(), after->ref).value_or(after->ref)
                              : DatasetRef::parse(arguments.from));
    const Section section = changesSection(*before, *after, diff(*before, *after));
    console.print(section.json, [&section] { return section.text; });
}

}  // namespace

void addReviewCommands(CLI::App& program, Console& console) {
    CLI::App& review = *program.add_subcommand(
        "review", "Export suspicious rows for review, and apply the decisions");
    review.require_subcommand(1);
    auto [list, listed] =
        addCommand(review, console, "list", "Print a queue's open rows", listQueue);
    addQueueOptions(list, listed);

    auto [share, shared] =
        addCommand(review, console, "export", "Write a queue's open rows as CSV", exportQueue);
    addQueueOptions(share, shared);
    share.add_option("--part", shared.part, "One reviewer's part: 1/3 is the first of three");
    share.add_option("--output", shared.output, "The CSV file")->required();
    addForceFlag(share, console);

    auto [apply, applied] =
        addCommand(review, console, "apply",
                   "Apply the decisions from sheets and the window, as a new version", applySheets);
    addDatasetArgument(apply, applied.dataset);
    apply.add_option("FILE", applied.sheets, "Filled-in sheets");
    addEncodingOption(apply, applied.encoding);
    auto [merge, merged] =
        addCommand(review, console, "merge",
                   "Give every row of one intent another, as a new version", mergeIntents);
    addDatasetArgument(merge, merged.dataset);
    merge.add_option("--from", merged.from, "The intent that goes")->required();
    merge.add_option("--into", merged.into, "The intent that stays")->required();
    addTestSetCommand(review, console);
    addTrainSetCommand(review, console);

    auto [app, arguments] =
        addCommand(program, console, "diff", "List the rows that a version changed", showDiff);
    addDatasetArgument(app, arguments.dataset);
    app.add_option("--from", arguments.from,
                   "NAME@N to compare with. Default: the previous version");
}

}  // namespace tailscope::cli
