#include "ui/widgets/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QShortcut>
#include <algorithm>
#include <utility>
#include <vector>

#include "ui/models/rows_model.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/explain.h"

namespace tailscope::ui {

TableView::TableView(const QString& name, RowsModel* model) : model_(model) {
    model->setParent(this);
    setAccessibleName(name);
    QTableView::setModel(model);
    setShowGrid(false);
    setMouseTracking(true);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(36);

    QHeaderView* header = horizontalHeader();
    // A header that shares the view's selection visits every selected row on each repaint.
    header->setSelectionModel(new QItemSelectionModel(model, header));
    header->setMinimumSectionSize(24);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    connect(new QShortcut(QKeySequence(explainKeys), this, nullptr, nullptr, Qt::WidgetShortcut),
            &QShortcut::activated, this,
            [this] { askToExplain(this, currentIndex().data(utteranceRole).toString()); });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (QApplication::keyboardModifiers() == Qt::NoModifier) open(index);
    });
}

std::vector<int> TableView::rowsOnScreen() const {
    std::vector<int> rows;
    for (int row = std::max(0, rowAt(0)); row < model_->rowCount(); ++row) {
        const int middle = rowViewportPosition(row) + rowHeight(row) / 2;
        if (middle + 6 > viewport()->height()) break;
        if (middle >= 6) rows.push_back(row);
    }
    return rows;
}

void TableView::open(const QModelIndex& index) const {
    if (const auto opener = model_->opener(index)) opener();
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        open(currentIndex());
    } else if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        const int column = currentIndex().column();
        const bool again = horizontalHeader()->sortIndicatorSection() == column &&
                           horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
        sortByColumn(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
        setCurrentIndex(model_->index(0, column));
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TableView::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(model_->opener(indexAt(event->pos())) ? Qt::PointingHandCursor
                                                                : Qt::ArrowCursor);
    QTableView::mouseMoveEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString text = currentIndex().data(utteranceRole).toString();
    if (!text.isEmpty() && canExplain(this)) {
        menu->addAction("Explain the prediction", QKeySequence(explainKeys), this,
                        [this, text] { askToExplain(this, text); });
    }
    menu->addAction("Copy", QKeySequence::Copy, this, [this] { copy(); });
    menu->addAction("Copy the whole table", this, [this] {
        clearSelection();
        copy();
    });
    menu->popup(event->globalPos());
}

void TableView::copy() {
    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        ranges.emplace_back(range.top(), range.bottom());
    }
    if (ranges.empty()) ranges.emplace_back(0, model_->rowCount() - 1);
    std::ranges::sort(ranges);
    copying_->ask(
        [ranges, cellsOf = model_->snapshot()](const Task& /*task*/) {
            QString text = spreadsheetLine(cellsOf(-1), '\t');
            for (const auto& [first, last] : ranges) {
                for (int row = first; row <= last; ++row)
                    text += spreadsheetLine(cellsOf(row), '\t');
            }
            return text;
        },
        [](const QString& text) { QApplication::clipboard()->setText(text); });
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const Colours& theme = colours();
    const QRect& rect = option.rect;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(rect, theme.accentSoft);
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1,
                      focused ? theme.accent : theme.line);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(option.font);
    painter->setPen(theme.text);
    paintCell(*painter, rect.adjusted(padding, 0, -padding, -1), index);
    painter->restore();
}

void CellDelegate::paintText(QPainter& painter, const QRect& rect, const QString& text,
                             int alignment) {
    painter.drawText(rect, alignment | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width() + 1));
}

void CellDelegate::paintSwatch(QPainter& painter, QRect& rect, const QColor& colour) {
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QRectF(rect.left(), rect.center().y() - 3.5, 10, 10));
    painter.restore();
    rect.setLeft(rect.left() + swatchWidth);
}

}  // namespace tailscope::ui
