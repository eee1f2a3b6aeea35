// From a log to training rows: `discover`, `map` and `review train-set`.

#include <fmt/format.h>

#include "app/cli/commands.h"
#include "core/analysis/frequency/log_dataset.h"
#include "core/base/error.h"
#include "core/base/json_values.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/traffic/utterance_map.h"

namespace tailscope::cli {
namespace {

struct DiscoverArguments {
    TrafficRequest request;
    DatasetRef since;
    std::size_t limit = 20;
};

Json topicJson(const Traffic& traffic, const Topic& topic) {
    const bool hasModel = !topic.nearestIntent.empty();
    Json json{{"name", topic.name},
              {"ids", transformed(topic.points,
                                  [&](std::size_t at) { return traffic.index->example(at).id; })},
              {"traffic", topic.traffic},
              {"nearest_intent", hasModel ? Json(topic.nearestIntent) : Json()},
              {"confidence", hasModel ? Json(topic.confidence) : Json()},
              {"examples", examplesOf(traffic, topic, 5)}};
    if (topic.growth) {
        json.update(Json{{"change", topic.growth->isNew() ? "new" : "growing"},
                         {"share_before", topic.growth->before},
                         {"share_now", topic.growth->now}});
    }
    return json;
}

void showTopics(Console& console, const DiscoverArguments& arguments) {
    Workspace workspace = console.workspace();
    if (!arguments.since.name.empty()) workspace.resolve(arguments.since);
    const Task task = console.task();
    const TrafficPtr traffic = readTraffic(workspace, arguments.request, task);
    const Discovery found = discover(workspace, *traffic, arguments.since, task);
    if (!traffic->note().empty()) task.warn(traffic->note());

    Json topics = Json::array();
    Table table{{"topic", "rows>", "traffic>",
                 arguments.since.name.empty() ? "nearest intent" : "share of traffic",
                 "for example"}};
    for (const Topic& topic : found.topics) {
        topics.push_back(topicJson(*traffic, topic));
        if (table.rows.size() == arguments.limit) continue;
        table.add({topic.name, withCommas(std::ssize(topic.points)), withCommas(topic.traffic),
                   topic.growth
                       ? percent(topic.growth->before) + " to " + percent(topic.growth->now)
                       : topic.nearestIntent,
                   examplesOf(*traffic, topic, 1).front()});
    }
    const Json json{{"topics", std::move(topics)},
                    {"summary", found.summary},
                    {"encoder", traffic->index->encoder()},
                    {"sampled", !traffic->note().empty()}};
    console.print(json, [&] {
        if (table.empty()) return found.summary + '\n';
        const std::size_t more = found.topics.size() - table.rows.size();
        const std::string& run = arguments.request.run;
        const std::string& encoder = arguments.request.encoder;
        return fmt::format(
            "{}\n\n{}{}\nTo label one: review export {} --topic NAME{}{} --output topic.csv\n",
            found.summary, table.render(),
            more > 0 ? fmt::format("{} more are listed with --limit or --json.\n", more) : "",
            arguments.request.log.name, run.empty() ? "" : " --run " + run,
            encoder.empty() ? "" : " --encoder " + encoder);
    });
}

struct MapArguments {
    TrafficRequest request;
    std::string search;
};

void showMap(Console& console, const MapArguments& arguments) {
    Workspace workspace = console.workspace();
    TrafficRequest request = arguments.request;
    if (isLog({.traits = workspace.traits(request.labelled)}))
        request.log = std::exchange(request.labelled, {});
    const Task task = console.task();
    const MapPtr map =
        drawMap(workspace, readTraffic(workspace, request, task.part(0, 0.8)), task.part(0.8, 1));
    if (!map->traffic->note().empty()) task.warn(map->traffic->note());
    const UtteranceIndex& index = *map->traffic->index;

    Json points = Json::array();
    Table table{{"id", "x", "y", "source", "region", "intent", "text"}};
    for (const std::size_t at :
         arguments.search.empty() ? map->withText({})
                                  : index.search(arguments.search, UtteranceMap::mostFound, task)) {
        const Example& row = index.example(at);
        const auto [x, y] = map->positions[at];
        const std::string source(index.points()[at].inLog ? "log" : nameOf(row.split));
        const std::string& region = map->regions[index.points()[at].community].name;
        if (console.json) {
            points.push_back({{"id", row.id},
                              {"x", x},
                              {"y", y},
                              {"source", source},
                              {"region", region},
                              {"intent", row.intent},
                              {"text", row.text},
                              {"right", orNull(map->isRight[at])}});
        } else {
            table.add({row.id, fmt::format("{:.3f}", x), fmt::format("{:.3f}", y), source, region,
                       row.intent, row.text});
        }
    }
    console.print({{"encoder", index.encoder()}, {"points", std::move(points)}},
                  [&table] { return table.render(TableFormat::Csv); });
}

void addToTraining(Console& console, const TrainSetRequest& request) {
    if (request.name.empty() && request.into.name.empty()) {
        throw InputError(
            "Say where they go: --into DATASET adds them to its training rows, and --name NAME "
            "starts a data set.");
    }
    Workspace workspace = console.workspace();
    const TrainSet made = makeTrainSet(workspace, request, console.task());
    const DatasetRef& ref = made.after->ref;
    console.print({{"name", ref.name},
                   {"version", ref.version},
                   {"added", made.added},
                   {"held_out", made.heldOut},
                   {"new_intents", made.newIntents}},
                  [&] {
                      return made.describe() +
                             (made.added > 0 ? "\nNext: train " + ref.name + '\n' : "\n");
                  });
}

void addModelOptions(CLI::App& app, TrafficRequest& request) {
    app.add_option("--run", request.run, "The model, which is known by its training rows");
    app.add_option("--encoder", request.encoder,
                   "A pretrained encoder, or tiny for n-grams alone. Default: the run's, or one "
                   "that needs no download");
}

}  // namespace

void addTrafficCommands(CLI::App& program, Console& console) {
    auto [topics, ofTopics] = addCommand(program, console, "discover",
                                         "Find the topics of a log that a model lacks", showTopics);
    addParsedOption(topics, "LOG", ofTopics.request.log, DatasetRef::parse,
                    "A data set that was imported with --format log")
        ->required();
    addModelOptions(topics, ofTopics.request);
    addParsedOption(topics, "--since", ofTopics.since, DatasetRef::parse,
                    "An earlier log: list the topics that are new or growing");
    topics.add_option("--limit", ofTopics.limit, "The most topics to print, without --json")
        ->capture_default_str();

    auto [map, ofMap] = addCommand(program, console, "map",
                                   "Print each utterance's place on the map, as CSV", showMap);
    addDatasetArgument(map, ofMap.request.labelled);
    addParsedOption(map, "--log", ofMap.request.log, DatasetRef::parse, "A log to map with it");
    addModelOptions(map, ofMap.request);
    map.add_option("--search", ofMap.search, "Only the utterances nearest to this in meaning");
}

void addTrainSetCommand(CLI::App& review, Console& console) {
    auto [app, request] = addCommand(review, console, "train-set",
                                     "Add a log's confirmed rows to training", addToTraining);
    addDatasetArgument(app, request.log);
    addParsedOption(app, "--into", request.into, DatasetRef::parse,
                    "The data set whose training split gains them, in a new version");
    app.add_option("--name", request.name, "A new name for the result");
}

}  // namespace tailscope::cli
