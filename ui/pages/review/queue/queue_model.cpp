#include "ui/pages/review/queue/queue_model.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "core/base/wording.h"
#include "core/text/unicode.h"
#include "ui/models/listing.h"
#include "ui/style/text.h"
#include "ui/widgets/row_actions.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

/// In the order of `QueueColumn`. `queue` may be null.
std::vector<TableColumn> queueColumns(const QueuePtr& queue) {
    const TableColumn intent{"Intent", "The row's label, and its split unless that is train."};
    const TableColumn decision{"Decision", "The pending decision, who made it, and when."};
    if (queue && queue->proposals) {
        return {{"Utterance", "The text, with the slots that are proposed."},
                {"Proposed intent", "What the chosen model takes it for, and its confidence."},
                {"Segment", "Where the utterance lies in the log, and how often it was said."},
                decision};
    }
    if (queue && queue->onlyPrograms) {
        return {
            {"Utterance", "What the user says in this turn, with the function's triggers marked."},
            intent,
            {"Finding",
             "Why the turn is here, and its split unless that is train. A likelihood comes from a "
             "model that never saw the turn, and reads its words alone."},
            decision};
    }
    return {{"Utterance", "The text with its slots, and the label's triggers marked."},
            intent,
            {"Model's opinion",
             "The likeliest intent to a model that never saw the row, and its confidence."},
            decision};
}

QString outcomeOf(const Decision& decision) {
    switch (decision.action) {
        case Decision::Action::Keep: return "kept";
        case Decision::Action::Remove: return "removed";
        case Decision::Action::Relabel: return "→ " + qt(decision.intent);
        default: return "edited";
    }
}

/// The outcome for a log's row. All of its labels are stored as edits, so compare the decision with
/// the proposal.
QString outcomeOf(const Decision& decision, const Example& proposed) {
    if (decision.action == Decision::Action::Remove) return outcomeOf(decision);
    if (decision.intent != proposed.intent) return "→ " + qt(decision.intent);
    return decision.text == proposed.text && decision.slots == proposed.slots ? "confirmed"
                                                                              : "edited";
}

QueueCell cellOf(const Queue& queue, const ReviewItem& item, const Decision* decision,
                 QueueColumn column) {
    const Example& example = queue.exampleOf(item);
    if (queue.proposals && column == QueueColumn::Intent) {
        return {qt(example.intent),
                item.prediction.confidence > 0 ? qt(percent(item.prediction.confidence)) : ""};
    }
    if (queue.proposals && column == QueueColumn::OutOfFoldPrediction) {
        return {qt(nameOf(example.segment)), qt(counted(example.count, "time"))};
    }
    const QString split = example.split == Split::Train ? "" : qt(nameOf(example.split));
    switch (column) {
        case QueueColumn::Text:
            return {decision != nullptr ? markedText(decision->text, decision->slots)
                                        : markedText(example.text, example.slots)};
        case QueueColumn::Intent: return {qt(example.intent), split};
        case QueueColumn::OutOfFoldPrediction:
            if (item.isAboutProgram()) return {qt(item.finding), split};
            return {qt(item.prediction.intent), qt(percent(item.prediction.confidence))};
        case QueueColumn::Decision: break;
    }
    if (decision == nullptr) return {};
    return {queue.proposals ? outcomeOf(*decision, example) : outcomeOf(*decision),
            qt(decision->who) + ", " + localTime(decision->when)};
}

QString inOneLine(const QueueCell& cell) {
    return cell.detail.isEmpty() ? cell.text : cell.text + " (" + cell.detail + ')';
}

}  // namespace

QueueModel::QueueModel() {
    columns_ = queueColumns(nullptr);
}

void QueueModel::setQueue(QueuePtr queue) {
    beginResetModel();
    queue_ = std::move(queue);
    columns_ = queueColumns(queue_);
    arrange();
    endResetModel();
}

void QueueModel::setPending(PendingPtr pending) {
    pending_ = std::move(pending);
    // Avoid a model reset, which would clear the current row and the selection.
    if (!order_.empty()) Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void QueueModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column;
    sortOrder_ = order;
    setQueue(queue_);
}

void QueueModel::arrange() {
    order_.clear();
    if (!queue_) return;
    QStringList intents;
    for (const ReviewItem& item : queue_->items) {
        intents << qt(queue_->exampleOf(item).intent) << qt(item.prediction.intent);
        if (search_.empty() || mentions(queue_->exampleOf(item), search_)) order_.push_back(&item);
    }
    intents_ = LabelFitter(intents);
    if (sortColumn_ < 0) return;
    const auto keyOf = [this](const ReviewItem* item) -> std::pair<std::string_view, double> {
        const Example& example = queue_->exampleOf(*item);
        switch (static_cast<QueueColumn>(sortColumn_)) {
            case QueueColumn::Text: return {example.text, 0};
            case QueueColumn::Intent: return {example.intent, 0};
            case QueueColumn::OutOfFoldPrediction:
                if (queue_->proposals) return {{}, static_cast<double>(-example.count)};
                if (item->isAboutProgram()) return {{}, -item->logOdds};
                return {item->prediction.intent, -item->prediction.confidence};
            case QueueColumn::Decision: break;
        }
        const Decision* decision = pending_->on(example);
        return {{}, decision != nullptr ? static_cast<double>(decision->action) : -1};
    };
    std::ranges::stable_sort(order_, [&](const ReviewItem* left, const ReviewItem* right) {
        return sortOrder_ == Qt::AscendingOrder ? keyOf(left) < keyOf(right)
                                                : keyOf(right) < keyOf(left);
    });
}

QueueCell QueueModel::cellAt(const QModelIndex& index) const {
    return cellOf(*queue_, itemAt(index.row()), decisionAt(index.row()),
                  static_cast<QueueColumn>(index.column()));
}

int QueueModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

QVariant QueueModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
    const QString text = inOneLine(cellAt(index));
    return role == Qt::DisplayRole ? text : asRichText(text);
}

std::function<QStringList(int)> QueueModel::snapshot() const {
    QStringList titles;
    for (const TableColumn& column : columns_) titles << column.title;
    return [titles, queue = queue_, pending = pending_, order = order_](int position) {
        if (position < 0) return QStringList(titles);
        const Example& example = queue->exampleOf(*order[position]);
        QStringList cells;
        for (qsizetype column = 0; column < titles.size(); ++column) {
            cells << inOneLine(cellOf(*queue, *order[position], pending->on(example),
                                      static_cast<QueueColumn>(column)));
        }
        return cells;
    };
}

void QueueModel::setSearch(const std::string& text) {
    search_ = foldCase(trimmed(text));
    setQueue(queue_);
}

ChosenRows QueueModel::sourceOf(int position) const {
    return {queue_->proposals ? queue_->proposals : queue_->outOfFold->dataset(),
            {itemAt(position).row}};
}

}  // namespace tailscope::ui
