#include "ui/pages/review/queue/queue_model.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/widgets/explain.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

constexpr std::array titles{"Utterance", "Intent", "Model's opinion", "Decision"};
constexpr std::array tooltips{
    "The text with its slots, and the symbol's triggers marked.",
    "The row's label, and its split unless that is train.",
    "The likeliest intent to a model that never saw the row, and its confidence.",
    "The pending decision, who made it, and when."};

constexpr std::array sampleTitles{"Utterance", "Proposed intent", "Segment", "Decision"};
constexpr std::array sampleTooltips{
    "The text, with the slots that are proposed.",
    "What the chosen model takes it for, and its confidence.",
    "Where the utterance lies in the log, and how often it was said.", tooltips.back()};

constexpr std::array programTitles{"Utterance", "Intent", "Finding", "Decision"};
constexpr std::array programTooltips{
    "What the user says in this turn, with the function's triggers marked.", tooltips[1],
    "Why the turn is here, and its split unless that is train. A likelihood comes from a model "
    "that "
    "never saw the turn, and reads its words alone.",
    tooltips.back()};

using Headings = std::array<const char*, titles.size()>;

const Headings& titlesOf(const QueuePtr& queue) {
    if (queue && queue->proposals) return sampleTitles;
    return queue && queue->onlyPrograms ? programTitles : titles;
}

const Headings& tooltipsOf(const QueuePtr& queue) {
    if (queue && queue->proposals) return sampleTooltips;
    return queue && queue->onlyPrograms ? programTooltips : tooltips;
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

void QueueModel::setQueue(QueuePtr queue) {
    beginResetModel();
    queue_ = std::move(queue);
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
    for (const ReviewItem& item : queue_->items) order_.push_back(&item);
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

int QueueModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(titles.size());
}

QVariant QueueModel::data(const QModelIndex& index, int role) const {
    if (index.isValid() && role == utteranceRole && !queue_->onlyPrograms)
        return qt(exampleAt(index.row()).text);
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) return {};
    const QString text = inOneLine(cellAt(index));
    return role == Qt::DisplayRole ? text : asRichText(text);
}

QVariant QueueModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    if (role == Qt::TextAlignmentRole) return (Qt::AlignVCenter | Qt::AlignLeft).toInt();
    if (role == Qt::ToolTipRole) return QString(tooltipsOf(queue_)[section]);
    return role == Qt::DisplayRole ? QString(titlesOf(queue_)[section]) : QVariant();
}

std::function<QStringList(int)> QueueModel::snapshot() const {
    return [queue = queue_, pending = pending_, order = order_](int position) {
        const Headings& headings = titlesOf(queue);
        if (position < 0) return QStringList(headings.begin(), headings.end());
        const Example& example = queue->exampleOf(*order[position]);
        QStringList cells;
        for (std::size_t column = 0; column < titles.size(); ++column) {
            cells << inOneLine(cellOf(*queue, *order[position], pending->on(example),
                                      static_cast<QueueColumn>(column)));
        }
        return cells;
    };
}

}  // namespace tailscope::ui
