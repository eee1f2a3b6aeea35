#include "core/review/queues.h"

#include <algorithm>

#include "core/data/health.h"

namespace tailscope {
namespace {

Rows labelledRows(const Dataset& dataset, std::span<const Split> splits) {
    Rows rows;
    for (const Split split : splits)
        std::ranges::copy(dataset.rowsOf(split), std::back_inserter(rows));
    std::erase_if(rows,
                  [&dataset](std::size_t row) { return dataset.examples[row].intent.empty(); });
    return rows;
}

void rank(std::vector<ReviewItem>& items) {
    std::ranges::stable_sort(items, std::greater(), &ReviewItem::suspicion);
}

std::vector<ReviewItem> diluting(const Opinions& opinions, const QueueRequest& request,
                                 const Task& task) {
    const Dataset& dataset = *opinions.dataset();
    const std::vector<double> pull = opinions.pullOf(request.symbol, task);
    std::vector<ReviewItem> items;
    for (const std::size_t row : labelledRows(dataset, std::array{Split::Train})) {
        const Example& example = dataset.examples[row];
        if (request.symbol.isIn(example)) continue;
        ReviewItem item{row, pull[row], opinions.on(row), request.symbol,
                        findTriggers(example.text, request.triggers)};
        const bool takenForIt = request.symbol.kind == LabelKind::Slot
                                    ? pull[row] > 0
                                    : item.opinion.intent == request.symbol.name;
        if (takenForIt || !item.triggers.empty()) items.push_back(std::move(item));
    }
    rank(items);
    return items;
}

std::vector<ReviewItem> conflicts(const Opinions& opinions) {
    const Dataset& dataset = *opinions.dataset();
    std::vector<std::vector<ReviewItem>> groups;
    for (const Utterance& utterance : findConflicts(dataset, labelledRows(dataset, allSplits))) {
        std::vector<ReviewItem>& group = groups.emplace_back();
        for (const std::size_t row : utterance.rows) {
            const std::size_t other = *std::ranges::find_if(utterance.rows, [&](std::size_t each) {
                return dataset.examples[each].intent != dataset.examples[row].intent;
            });
            group.push_back({row,
                             opinions.doubt(row),
                             opinions.on(row),
                             {.name = dataset.examples[other].intent}});
        }
        rank(group);
    }
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto& group) { return group.front().suspicion; });
    std::vector<ReviewItem> items;
    for (auto& group : groups) std::ranges::move(group, std::back_inserter(items));
    return items;
}

std::vector<ReviewItem> labelErrors(const Opinions& opinions) {
    std::vector<ReviewItem> items;
    for (const std::size_t row : labelledRows(*opinions.dataset(), allSplits)) {
        const double doubt = opinions.doubt(row);
        if (doubt <= 0) continue;
        const Opinion opinion = opinions.on(row);
        items.push_back({row, doubt, opinion, {.name = opinion.intent}});
    }
    rank(items);
    return items;
}

}  // namespace

std::vector<ReviewItem> buildQueue(const Opinions& opinions, const QueueRequest& request,
                                   const Task& task) {
    if (request.kind == QueueKind::Diluting) return diluting(opinions, request, task);
    return request.kind == QueueKind::Conflicts ? conflicts(opinions) : labelErrors(opinions);
}

}  // namespace tailscope
