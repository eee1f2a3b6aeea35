#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/datasets/frequencies.h"

namespace tailscope::cli {
namespace {

struct AgreementArguments {
    DatasetRef dataset;
    std::string first;
    std::string second;
    ReadOptions options;
    bool points = false;
};

Json pointsOf(const Dataset& dataset, const Agreement& agreement) {
    Json points = Json::array();
    for (const RankedUtterance& each : agreement.utterances) {
        points.push_back({{"text", dataset.examples[each.rows.front()].text},
                          {"a", each.frequency[0]},
                          {"b", each.frequency[1]},
                          {"segment_a", nameOf(each.segment[0])},
                          {"segment_b", nameOf(each.segment[1])}});
    }
    return points;
}

void compare(Console& console, const AgreementArguments& arguments) {
    EnrichRequest first = parseFrequencySource(arguments.first);
    EnrichRequest second = parseFrequencySource(arguments.second);
    first.options = second.options = arguments.options;
    const DatasetPtr dataset = console.workspace().dataset(arguments.dataset);
    const Agreement agreement = compareSources(*dataset, first, second, console.task());

    Json json{
        {"a", titleOfSource(first)},
        {"b", titleOfSource(second)},
        {"n", agreement.utterances.size()},
        {"left_out", agreement.leftOut},
        {"unknown_a", agreement.unknown[0]},
        {"unknown_b", agreement.unknown[1]},
        {"same_segment_by_chance", agreement.sameSegment ? Json(agreement.byChance) : Json()}};
    addEstimate(json, "rank_correlation", agreement.correlation);
    addEstimate(json, "same_segment", agreement.sameSegment);
    Table table{{"", "head under B>", "body>", "tail>"}};
    for (const Segment underFirst : rankedSegments) {
        Table::Row cells{fmt::format("{} under A", nameOf(underFirst))};
        for (const Segment underSecond : rankedSegments) {
            const std::int64_t count = agreement.countIn(underFirst, underSecond);
            json["table"][nameOf(underFirst)][nameOf(underSecond)] = count;
            cells.emplace_back(withCommas(count));
        }
        table.add(std::move(cells));
    }
    if (arguments.points) json["points"] = pointsOf(*dataset, agreement);
    console.print(json, [&] {
        return fmt::format("A: {}\nB: {}\n{}\n\n{}", titleOfSource(first), titleOfSource(second),
                           describe(agreement), table.render());
    });
}

}  // namespace

void addAgreementCommand(CLI::App& program, Console& console) {
    auto [app, arguments] = addCommand(program, console, "agreement",
                                       "Show how well two sources of frequency agree", compare);
    addDatasetArgument(app, arguments.dataset);
    app.add_option("A", arguments.first,
                   "A frequency source: counts, words, log:FILE, volumes:FILE or perplexity:MODEL")
        ->required();
    app.add_option("B", arguments.second, "The second source, in the same form")->required();
    addEncodingOption(app, arguments.options.encoding);
    app.add_option("--text-column", arguments.options.textColumn, "A log's column of utterances");
    app.add_flag("--points", arguments.points,
                 "With --json, also print each utterance's two frequencies");
}

}  // namespace tailscope::cli
