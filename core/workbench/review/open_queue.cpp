#include "core/workbench/review/open_queue.h"

#include <algorithm>
#include <set>
#include <span>

#include "core/analysis/review/programs.h"
#include "core/learn/review/build_queue.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/review/reviews.h"
#include "core/workbench/runs/encoders.h"

namespace tailscope {
namespace {

Symbol chooseSymbol(const Symbol& wanted, const WordIndex& words, const Task& task) {
    const auto hasIt = [&wanted](const Example& row) { return wanted.isIn(row); };
    if (!wanted.name.empty() && std::ranges::any_of(words.dataset().examples, hasIt)) return wanted;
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

Queue Queue::continuedWith(const Queue& newer, std::size_t kept) const {
    Queue both = newer;
    both.items.clear();
    Dataset rows{.ref = dataset().ref, .traits = dataset().traits};
    std::set<std::string_view> ids;
    const auto take = [&](const Queue& source, std::span<const ReviewItem> some) {
        for (const ReviewItem& item : some) {
            if (!ids.insert(source.exampleOf(item).id).second) continue;
            both.items.emplace_back(item).row = rows.examples.size();
            rows.examples.push_back(source.exampleOf(item));
        }
    };
    take(*this, std::span(items).first(kept));
    take(newer, newer.items);
    both.proposals = std::make_shared<const Dataset>(std::move(rows));
    return both;
}

Queue openQueue(Workspace& workspace, const QueueOrder& order, const Task& task) {
    const Dataset& dataset = *order.dataset;
    Queue queue{order.outOfFold, order.request};
    if (order.samplesLog) {
        TrafficQueue sample = trafficQueue(workspace, dataset, order.run, order.sampleSize, task);
        queue.items = std::move(sample.items);
        queue.proposals = sample.proposals;
        queue.intents = intentsForLog(workspace, dataset);
        return queue;
    }
    queue.onlyPrograms = hasOnlyPrograms(dataset);
    if (!queue.outOfFold) {
        queue.outOfFold = std::make_shared<const OutOfFoldPredictions>(
            predictOutOfFold(workspace, order.dataset, order.encoder, task));
    }
    if (QueueRequest& request = queue.request; request.kind == QueueKind::Diluting) {
        const WordIndex words(order.dataset, task);
        request.symbol = chooseSymbol(request.symbol, words, task);
        if (request.triggers.empty())
            request.triggers = triggersOf(workspace, words, request.symbol);
    }
    queue.items = openItems(workspace, dataset, buildQueue(*queue.outOfFold, queue.request, task));
    return queue;
}

}  // namespace tailscope
