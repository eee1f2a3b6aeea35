#include "ui/pages/review/queue/queue.h"

#include <algorithm>
#include <utility>

#include "core/analysis/review/programs.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/review/reviews.h"
#include "core/workbench/review/traffic.h"
#include "core/workbench/runs/encoders.h"

namespace tailscope::ui {
namespace {

Symbol chooseSymbol(const std::optional<Symbol>& wanted, const WordIndex& words, const Task& task) {
    const auto hasIt = [&wanted](const Example& row) { return wanted->isIn(row); };
    if (wanted && std::ranges::any_of(words.dataset().examples, hasIt)) return *wanted;
    const Dataset& dataset = words.dataset();
    const LabelKind kind = hasOnlyPrograms(dataset) ? LabelKind::Function : LabelKind::Intent;
    for (const AuditEntry& entry : audit(words, task)) {
        if (entry.symbol.kind == kind) return entry.symbol;
    }
    const std::vector<std::string> names =
        kind == LabelKind::Function ? dataset.functions() : dataset.intents();
    if (names.empty())
        throw InputError(
            "No program has a function. Likely label errors lists those that do not parse.");
    return {kind, names.front()};
}

}  // namespace

const std::vector<QueueInfo>& queueTable() {
    static const std::vector<QueueInfo> table{
        {QueueKind::Diluting, "Diluting examples",
         "Most diluters are right and must stay: they teach the model when a trigger means "
         "something else. The likeliest mistakes come first.",
         "Turns without the function, and how likely a model finds it. Most are right and must "
         "stay.",
         true},
        {QueueKind::Conflicts, "Conflicting labels",
         "The same utterance has several intents. Keep the right row, and relabel or remove the "
         "other.",
         "The same words in the same context have several programs. Keep the right one, and "
         "correct the other."},
        {QueueKind::LabelErrors, "Likely label errors",
         "A model that never saw these rows prefers another intent. Further down, it is more often "
         "the model that is wrong.",
         "These gold programs do not parse, so no prediction can match them. Correct or remove "
         "them."},
        {.title = "Unlabelled traffic",
         .advice = "A random sample of the log. Keep or mend the proposed labels from the top, "
                   "hard rows too. You may stop anywhere; about 400 rows make a fair test set.",
         .samplesLog = true},
    };
    return table;
}

QueuePtr makeQueue(const QueueOrder& order, const Task& task) {
    Queue queue{order.outOfFold, {.kind = order.info.kind, .split = order.split}};
    Workspace workspace(order.workspace);
    if (order.info.samplesLog) {
        TrafficQueue sample =
            trafficQueue(workspace, *order.dataset, order.run, trafficQueueSize, task);
        queue.items = std::move(sample.items);
        queue.proposals = sample.proposals;
        queue.intents = intentsForLog(workspace, *order.dataset);
        return std::make_shared<const Queue>(std::move(queue));
    }
    queue.onlyPrograms = hasOnlyPrograms(*order.dataset);
    if (!queue.outOfFold)
        queue.outOfFold = std::make_shared<const OutOfFoldPredictions>(
            predictOutOfFold(workspace, order.dataset, order.encoder, task));
    if (order.info.hasSymbol) {
        const WordIndex words(order.dataset, task);
        queue.request.symbol = chooseSymbol(order.symbol, words, task);
        queue.request.triggers = triggersOf(workspace, words, queue.request.symbol);
    }
    queue.items =
        openItems(workspace, *order.dataset, buildQueue(*queue.outOfFold, queue.request, task));
    return std::make_shared<const Queue>(std::move(queue));
}

}  // namespace tailscope::ui
