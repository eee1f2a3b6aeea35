#include "core/workbench/traffic/discovery.h"

#include <fmt/format.h>
#include <set>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/workbench/runs/encoders.h"
#include "core/workbench/traffic/test_set.h"

namespace tailscope {
namespace {

std::int64_t trafficAt(const UtteranceIndex& index, const Points& points) {
    std::int64_t sum = 0;
    for (const std::size_t point : points) sum += index.example(point).count;
    return sum;
}

std::string summaryOf(const Traffic& traffic, const std::vector<Topic>& topics,
                      const DatasetRef& earlier) {
    const UtteranceIndex& index = *traffic.index;
    const std::string& log = index.log()->ref.name;
    const std::string count = counted(std::ssize(topics), "topic");
    if (!earlier.name.empty()) {
        return fmt::format("{} of {} {} new or growing since {}.",
                           topics.empty() ? "No topic" : count, log,
                           topics.size() > 1 ? "are" : "is", earlier.toString());
    }
    if (topics.empty()) {
        return fmt::format(
            "{} has nothing new: its utterances are labelled, or like the training rows.", log);
    }
    if (index.labelled()->rowsOf(Split::Train).empty())
        return fmt::format("With no model yet, {} could be your first intents.", count);
    std::int64_t inTopics = 0;
    for (const Topic& topic : topics) inTopics += topic.traffic;
    return fmt::format("{} has few training rows or none for {}, with {} of the traffic of {}.",
                       index.labelled()->ref.name, count,
                       percent(static_cast<double>(inTopics) /
                               static_cast<double>(trafficAt(index, index.logPoints()))),
                       log);
}

}  // namespace

std::string Traffic::note() const {
    const std::size_t all = index->log()->examples.size();
    if (all <= UtteranceIndex::mostRows) return {};
    return fmt::format(
        "This is a sample of {} of the log's {} distinct utterances, drawn by traffic.",
        withCommas(UtteranceIndex::mostRows), withCommas(static_cast<std::int64_t>(all)));
}

TrafficPtr readTraffic(Workspace& workspace, const TrafficRequest& request, const Task& task) {
    task.advance("Reading the rows", 0);
    const auto none = std::make_shared<const Dataset>();
    Traffic traffic;
    DatasetRef ofLabelled = request.labelled;
    if (!request.run.empty()) {
        traffic.run = workspace.run(request.run);
        if (ofLabelled.name.empty()) ofLabelled = traffic.run->dataset;
    }
    const DatasetPtr log = request.log.name.empty() ? none : loadLog(workspace, request.log);
    const DatasetPtr labelled = ofLabelled.name.empty() ? none : workspace.dataset(ofLabelled);
    if (log != none && labelled != none && labelled->intents().empty()) {
        throw InputError(
            fmt::format("{} has no intents to compare a log with.", labelled->ref.name));
    }
    const std::string encoder = request.encoder.empty()
                                    ? encoderForTraffic(workspace, traffic.run, *log, *labelled)
                                    : request.encoder;
    traffic.index =
        std::make_shared<const UtteranceIndex>(log, labelled, encoder, task.part(0, 0.8));

    const Points points = traffic.index->logPoints();
    std::vector<Guess> guesses = traffic.index->guess({}, points, task.part(0.8, 1));
    traffic.guesses.resize(traffic.index->points().size());
    for (std::size_t at = 0; at < points.size(); ++at)
        traffic.guesses[points[at]] = std::move(guesses[at]);
    traffic.topics = findTopics(*traffic.index, traffic.guesses, task);
    return std::make_shared<const Traffic>(std::move(traffic));
}

Discovery discover(Workspace& workspace, const Traffic& traffic, const DatasetRef& earlier,
                   const Task& task) {
    const UtteranceIndex& index = *traffic.index;
    std::vector<Topic> topics = traffic.topics;
    if (earlier.name.empty()) {
        std::erase_if(topics, [](const Topic& topic) { return topic.isCovered; });
    } else {
        topics = growingTopics(index, std::move(topics), *loadLog(workspace, earlier), task);
    }
    const LogLabels labels(workspace, *index.log(), *index.labelled());
    for (Topic& topic : topics) {
        std::erase_if(topic.points,
                      [&](std::size_t at) { return !labels.isOpen(index.example(at)); });
        topic.traffic = trafficAt(index, topic.points);
    }
    std::erase_if(topics, [](const Topic& topic) { return topic.points.empty(); });
    std::string summary = summaryOf(traffic, topics, earlier);
    return {std::move(topics), std::move(summary)};
}

std::vector<std::string> examplesOf(const Traffic& traffic, const Topic& topic, std::size_t most) {
    std::vector<std::string> texts;
    std::set<std::string> wordings;
    for (const std::size_t point : topic.points) {
        if (texts.size() == most) break;
        const Example& row = traffic.index->example(point);
        if (wordings.insert(copyKey(row)).second) texts.push_back(row.text);
    }
    return texts;
}

}  // namespace tailscope
