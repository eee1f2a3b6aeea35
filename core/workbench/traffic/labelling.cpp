#include "core/workbench/traffic/labelling.h"

#include <cmath>
#include <numeric>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/traffic/representatives.h"
#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/workbench/evaluation/probes.h"
#include "core/workbench/runs.h"
#include "core/workbench/traffic/test_set.h"

namespace tailscope {
namespace {

/// A row's doubt falls by a factor of e with each such step in its margin. Chosen on dev rows.
constexpr double marginScale = 0.15;
constexpr double clearMargin = 0.2;
constexpr double leastForSlots = 0.4;

/// `guesses` has an entry for each of the points. Only the run's own model can propose slots.
Queue proposeLabels(Workspace& workspace, const Traffic& traffic, const Points& points,
                    const std::vector<Guess>& guesses, const Task& task) {
    const UtteranceIndex& index = *traffic.index;
    const std::string& outOfScope = index.labelled()->traits.outOfScope;
    Dataset rows{.ref = index.log()->ref, .traits = index.log()->traits};
    rows.examples = transformed(points, [&index](std::size_t at) { return index.example(at); });
    std::vector<Reading> readings(points.size());
    // A log goes to no server unless the user asks for that.
    if (traffic.run && index.labelled()->hasSlots() &&
        whyNoModel(workspace, *traffic.run).empty() && serverOf(*traffic.run).empty()) {
        readings = loadPredictor(workspace, *traffic.run)
                       .read(transformed(rows.examples, &Example::text), task);
    }
    Queue queue{.intents = intentsForLog(workspace, *index.log()), .forTraining = true};
    for (std::size_t at = 0; at < points.size(); ++at) {
        const Guess& guess = guesses[at];
        const bool isDeclined = !guess.isSure && !outOfScope.empty() && guess.intent != outOfScope;
        Example& row = rows.examples[at];
        markForTraining(row);
        row.intent = isDeclined ? outOfScope : guess.intent;
        // A model finds no right slots in an utterance of an intent that it lacks.
        if (row.intent != outOfScope && guess.confidence >= leastForSlots)
            row.slots = std::move(readings[at].slots);
        const double confidence = isDeclined ? 0 : guess.confidence;
        queue.items.push_back(
            {.row = at,
             .prediction = {row.intent, confidence, confidence},
             .alternative = {.name = isDeclined ? guess.intent : guess.runnerUp}});
    }
    queue.proposals = std::make_shared<const Dataset>(std::move(rows));
    return queue;
}

template <typename Value>
std::vector<Value> valuesAt(const std::vector<Value>& values, const Points& places) {
    return transformed(places, [&values](std::size_t at) { return values[at]; });
}

/// Keeps the first point of each wording that could be taught.
void keepTeachable(const UtteranceIndex& index, const LogLabels& labels, Points& points) {
    std::unordered_set<std::string> wordings;
    std::erase_if(points, [&](std::size_t point) {
        const Example& row = index.example(point);
        return !labels.canTeach(row) || !wordings.insert(copyKey(row)).second;
    });
}

double clearShare(const UtteranceIndex& index, const Points& anchors,
                  const std::vector<Guess>& guesses) {
    double clear = 0;
    double all = 0;
    for (const std::size_t point : anchors) {
        const auto count = static_cast<double>(index.example(point).count);
        all += count;
        clear += guesses[point].margin >= clearMargin ? count : 0;
    }
    return clear / std::max(all, 1.0);
}

}  // namespace

NextRows nextRows(Workspace& workspace, const Traffic& traffic, std::size_t most,
                  const Task& task) {
    const UtteranceIndex& index = *traffic.index;
    const LogLabels labels(workspace, *index.log(), *index.labelled());
    // The log's anchors are the first points, so these guesses are by point.
    const Points anchors = index.logPoints(true);
    const std::vector<Guess> guesses = labels.forTraining().empty()
                                           ? valuesAt(traffic.guesses, anchors)
                                           : index.guess(labels.forTraining(), anchors, task);
    Points open = anchors;
    keepTeachable(index, labels, open);
    std::vector<double> doubts(index.graph().size);
    for (const std::size_t point : open) {
        // The learner too weighs a row by the square root of its count.
        doubts[point] =
            std::sqrt(index.example(point).count) * std::exp(-guesses[point].margin / marginScale);
    }
    const Points chosen = chooseRepresentatives(index.graph(), doubts, open, most);
    return {proposeLabels(workspace, traffic, chosen, valuesAt(guesses, chosen), task.part(1, 1)),
            {std::ssize(labels.forTraining()), clearShare(index, anchors, traffic.guesses),
             clearShare(index, anchors, guesses)}};
}

Queue similarRows(Workspace& workspace, const Traffic& traffic, const std::string& symbol,
                  std::size_t most, const Task& task) {
    const UtteranceIndex& index = *traffic.index;
    const LogLabels labels(workspace, *index.log(), *index.labelled());
    Dataset learned{.ref = index.labelled()->ref, .examples = labels.forTraining()};
    for (const std::size_t row : index.labelled()->rowsOf(Split::Train))
        learned.examples.push_back(index.labelled()->examples[row]);
    if (learned.examples.empty())
        throw InputError(
            "There is no example to go by yet. Choose a run, or label some rows first.");
    const Symbol wanted = findSymbol(learned, symbol);

    Points open = index.logPoints();
    keepTeachable(index, labels, open);
    const std::vector<float> scores =
        index.scoreSymbol(wanted, labels.forTraining(), open, task.part(0, 0.7));
    Points order(open.size());
    std::iota(order.begin(), order.end(), 0);
    constexpr float leastScore = 0.05F;
    std::erase_if(order, [&scores](std::size_t at) { return scores[at] < leastScore; });
    std::ranges::stable_sort(order, std::greater(),
                             [&scores](std::size_t at) { return scores[at]; });
    const Points ranked = valuesAt(open, order);
    const std::vector<Guess> guesses = index.guess(labels.forTraining(), ranked, task.part(0.7, 1));

    order.resize(ranked.size());
    std::iota(order.begin(), order.end(), 0);
    if (wanted.kind == LabelKind::Intent && order.size() > most) {
        std::ranges::stable_partition(
            std::span(order).subspan(most - most / 5),
            [&](std::size_t at) { return guesses[at].intent != wanted.name; });
    }
    order.resize(std::min(order.size(), most));
    Queue queue = proposeLabels(workspace, traffic, valuesAt(ranked, order),
                                valuesAt(guesses, order), task.part(1, 1));
    queue.request.symbol = wanted;
    for (ReviewItem& item : queue.items) {
        if (wanted.kind == LabelKind::Intent && item.prediction.intent != wanted.name)
            item.alternative = wanted;
    }
    return queue;
}

Queue openRowsAt(Workspace& workspace, const Traffic& traffic, Points points, const Task& task) {
    const UtteranceIndex& index = *traffic.index;
    const LogLabels labels(workspace, *index.log(), *index.labelled());
    std::erase_if(points, [&](std::size_t point) {
        return !index.points()[point].inLog || !labels.isOpen(index.example(point));
    });
    return proposeLabels(workspace, traffic, points, valuesAt(traffic.guesses, points), task);
}

const Topic& topicNamed(const Traffic& traffic, const std::string& name) {
    const auto found = std::ranges::find(traffic.topics, name, &Topic::name);
    if (found != traffic.topics.end()) return *found;
    throw InputError(unknownChoice("topic", name, transformed(traffic.topics, &Topic::name)));
}

}  // namespace tailscope
