#include "ui/pages/review/queue/queue_table.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "core/base/ranges.h"
#include "ui/pages/review/queue/queue_model.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

class QueueDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const override {
        const auto& model = *static_cast<const QueueModel*>(index.model());
        const Example& example = model.exampleAt(index.row());
        const ReviewItem& item = model.itemAt(index.row());
        const Decision* decision = model.decisionAt(index.row());
        const auto column = static_cast<QueueColumn>(index.column());
        if (decision != nullptr && column != QueueColumn::Decision) painter.setOpacity(0.6);
        switch (column) {
            case QueueColumn::Text:
                if (decision != nullptr && decision->text != example.text) {
                    paintSlotText(painter, rect, decision->text, decision->slots);
                } else {
                    paintSlotText(painter, rect, example.text,
                                  decision != nullptr ? decision->slots : example.slots,
                                  item.triggers);
                }
                return;
            case QueueColumn::Decision:
                if (decision != nullptr)
                    paintDecision(painter, rect, *decision, model.cellAt(index), model.intents());
                return;
            case QueueColumn::OutOfFoldPrediction:
                if (item.isAboutProgram() ? item.logOdds > 0
                                          : item.prediction.intent != example.intent)
                    painter.setPen(colours().bad);
                break;
            case QueueColumn::Intent: break;
        }
        paintWithDetail(painter, rect, model.cellAt(index), model.intents());
    }

private:
    static void paintWithDetail(QPainter& painter, const QRect& rect, const QueueCell& cell,
                                const LabelFitter& intents) {
        const int detail = QFontMetrics(textFont(12)).horizontalAdvance(cell.detail);
        paintText(painter, rect.adjusted(0, 0, -detail - 4, 0), cell.text, Qt::AlignVCenter,
                  intents);
        const int used =
            std::min(painter.fontMetrics().horizontalAdvance(cell.text) + 7, rect.width() - detail);
        painter.setFont(textFont(12));
        painter.setPen(colours().muted);
        paintText(painter, rect.adjusted(used, 2, 0, 0), cell.detail);
    }

    static void paintDecision(QPainter& painter, const QRect& rect, const Decision& decision,
                              const QueueCell& cell, const LabelFitter& intents) {
        painter.setFont(textFont(13, QFont::Medium));
        painter.setPen(decision.action == Decision::Action::Keep     ? colours().good
                       : decision.action == Decision::Action::Remove ? colours().bad
                                                                     : colours().accent);
        const bool isRelabelled = cell.text.startsWith(u'→');
        paintText(painter, rect, isRelabelled ? "→" : cell.text);
        if (isRelabelled)
            paintText(painter, rect.adjusted(18, 0, 0, 0), qt(decision.intent), Qt::AlignVCenter,
                      intents);
    }
};

}  // namespace

QueueTable::QueueTable() : QueueTable(new QueueModel) {}

QueueTable::QueueTable(QueueModel* model) : TableView("Queue", model), model_(model) {
    setItemDelegate(new QueueDelegate(this));
    horizontalHeader()->setSectionResizeMode(static_cast<int>(QueueColumn::Text),
                                             QHeaderView::Stretch);
    verticalHeader()->setDefaultSectionSize(27);
    connect(model, &QAbstractItemModel::modelReset, this, [this] { moveTo(0); });
}

void QueueTable::setQueue(QueuePtr queue) {
    const std::string id = current() != nullptr ? model_->exampleAt(currentIndex().row()).id : "";
    const bool onlyPrograms = queue && queue->onlyPrograms;
    model_->setQueue(std::move(queue));
    setColumnHidden(static_cast<int>(QueueColumn::Intent), onlyPrograms);
    fitColumns();
    goTo(id);
}

void QueueTable::setPending(PendingPtr pending) {
    model_->setPending(std::move(pending));
}

std::vector<const ReviewItem*> QueueTable::chosen() const {
    std::vector<const ReviewItem*> items;
    for (const int position : chosenPositions()) items.push_back(&model_->itemAt(position));
    return items;
}

const ReviewItem* QueueTable::current() const {
    return currentIndex().isValid() ? &model_->itemAt(currentIndex().row()) : nullptr;
}

void QueueTable::advance() {
    const std::vector<int> positions = chosenPositions();
    if (positions.empty()) return;
    const int rows = model_->rowCount();
    for (int step = 1; step <= rows; ++step) {
        const int position = (positions.back() + step) % rows;
        if (model_->decisionAt(position) != nullptr) continue;
        moveTo(position);
        return;
    }
    moveTo(positions.back());
}

std::vector<const ReviewItem*> QueueTable::onScreen() const {
    return transformed(rowsOnScreen(), [this](int position) { return &model_->itemAt(position); });
}

void QueueTable::turnPage() {
    const std::vector<int> shown = rowsOnScreen();
    if (shown.empty()) return;
    moveTo(std::min(shown.back() + 1, model_->rowCount() - 1));
    scrollTo(currentIndex(), PositionAtTop);
}

bool QueueTable::goTo(const std::string& id) {
    for (int position = 0; position < model_->rowCount(); ++position) {
        if (model_->exampleAt(position).id != id) continue;
        moveTo(position);
        return true;
    }
    return false;
}

void QueueTable::moveTo(int position) {
    const QModelIndex index = model_->index(position, 0);
    // Not `setCurrentIndex`, which would extend the selection while Shift or Ctrl is down.
    selectionModel()->setCurrentIndex(
        index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    scrollTo(index, PositionAtCenter);
}

void QueueTable::setSearch(const QString& text) {
    model_->setSearch(text.toStdString());
}

void QueueTable::fitColumns() {
    const QFontMetrics metrics(textFont(14));
    int widest = 0;
    for (int position = 0; position < std::min(model_->rowCount(), 100); ++position) {
        for (const QueueColumn column : {QueueColumn::Intent, QueueColumn::OutOfFoldPrediction})
            widest = std::max(
                widest,
                metrics.horizontalAdvance(
                    model_->cellAt(model_->index(position, static_cast<int>(column))).text));
    }
    const int figure = metrics.horizontalAdvance("100.0%");
    for (const auto& [column, wanted] : {std::pair(QueueColumn::Intent, widest + figure),
                                         {QueueColumn::OutOfFoldPrediction, widest + figure},
                                         {QueueColumn::Decision, widest + 24}}) {
        const int at = static_cast<int>(column);
        setColumnWidth(at, std::max(widthFor(at),
                                    std::min(wanted + 24,
                                             width() / (column == QueueColumn::Decision ? 6 : 4))));
    }
}

}  // namespace tailscope::ui
