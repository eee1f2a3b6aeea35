#include "ui/widgets/figure_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <algorithm>
#include <utility>

#include "core/base/ranges.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr int leastForWords = 104;

class FigureDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

    static int widthOf(const Cell& cell, bool stacked) {
        const int text = QFontMetrics(fontOf(cell)).horizontalAdvance(cell.text.left(200));
        return (stacked ? std::max(text, detailWidth(cell) - gap) : text + detailWidth(cell)) +
               (cell.swatch.isValid() ? swatchWidth : 0) + 2 * padding + 1;
    }

    bool stacks = false;

protected:
    void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const override {
        const Cell& cell = cellAt(index);
        if (cell.swatch.isValid()) paintSwatch(painter, rect, cell.swatch);
        if (cell.bar) {
            QRectF track(rect.left(), rect.bottom() - 6, rect.width(), 3);
            painter.fillRect(track, colours().line);
            track.setWidth(track.width() * *cell.bar);
            painter.fillRect(track, colours().accent);
            rect.adjust(0, 0, 0, -5);
        }
        painter.setFont(fontOf(cell));
        const int textWidth = painter.fontMetrics().horizontalAdvance(cell.text);
        if ((index.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0) {
            const int whole = stacks ? std::max(textWidth, detailWidth(cell) - gap)
                                     : textWidth + detailWidth(cell);
            rect.setLeft(std::max(rect.left(), rect.right() - whole));
        }
        const int lift = stacks && !cell.detail.isEmpty() ? painter.fontMetrics().height() / 2 : 0;
        if (textWidth <= rect.width()) {
            paintText(painter, rect.translated(0, -lift), cell.text);
        } else {
            paintText(painter, rect.translated(0, -lift), cell.text, Qt::AlignVCenter,
                      static_cast<const TableModel*>(index.model())->fitterOf(index.column()));
        }
        painter.setFont(textFont(12));
        painter.setPen(colours().muted);
        paintText(painter,
                  stacks ? rect.translated(0, lift + 1) : rect.adjusted(textWidth + gap, 2, 0, 0),
                  cell.detail);
    }

private:
    static constexpr int gap = 7;

    static const Cell& cellAt(const QModelIndex& index) {
        return static_cast<const TableModel*>(index.model())->cell(index);
    }
    static QFont fontOf(const Cell& cell) {
        return textFont(14, cell.key && !cell.detail.isEmpty() ? QFont::Medium : QFont::Normal);
    }
    static int detailWidth(const Cell& cell) {
        if (cell.detail.isEmpty()) return 0;
        return gap + QFontMetrics(textFont(12)).horizontalAdvance(cell.detail);
    }
};

}  // namespace

FigureTable::FigureTable(const QString& name, int rowHeight)
    : TableView(name, new TableModel), rowHeight_(rowHeight) {
    setItemDelegate(new FigureDelegate(this));
    verticalHeader()->setDefaultSectionSize(rowHeight);
}

void FigureTable::setTable(ViewTable table) {
    stretch_ = table.stretch;
    static_cast<TableModel*>(model())->setTable(std::move(table));
    fitColumns();
    updateGeometry();
}

std::vector<std::size_t> FigureTable::selectedRows() const {
    if (!selectionModel()->hasSelection()) return {};
    return transformed(chosenPositions(), [this](int row) {
        return static_cast<const TableModel*>(model())->positionOf(row);
    });
}

std::vector<FigureTable::Column> FigureTable::measure(bool stacked, int forWords) const {
    constexpr int mostRows = 100;
    constexpr int widest = 420;
    const auto& table = *static_cast<const TableModel*>(model());
    std::vector<Column> columns(table.columnCount());
    for (int at = 0; Column& column : columns) {
        column = {widthFor(at), widthFor(at)};
        for (int row = 0; row < table.rowCount(); row += 1 + table.rowCount() / mostRows) {
            const Cell& cell = table.cell(table.index(row, at));
            const int width = std::min(widest, FigureDelegate::widthOf(cell, stacked));
            const bool isWords = std::ranges::count_if(cell.text.left(40), [](QChar each) {
                                     return each.isLetter();
                                 }) > 3;
            column = {std::max(column.least, isWords ? std::min(width, forWords) : width),
                      std::max(column.width, width)};
        }
        ++at;
    }
    return columns;
}

QSize FigureTable::sizeHint() const {
    int width = 0;
    for (const Column& column : measure(alwaysStacks_, 0)) width += column.width;
    return {width, horizontalHeader()->sizeHint().height() + verticalHeader()->length()};
}

QSize FigureTable::minimumSizeHint() const {
    int width = verticalScrollBar()->sizeHint().width();
    for (const Column& column : measure(true, leastForWords)) width += column.least;
    return {width, TableView::minimumSizeHint().height()};
}

void FigureTable::fitColumns() {
    // Allow for the vertical scroll bar in advance. Qt narrows the viewport too late to avoid a
    // horizontal one.
    const int room = contentsRect().width() - verticalScrollBar()->sizeHint().width();
    std::vector<Column> columns;
    const auto widthUnder = [&columns](int cap) {
        int sum = 0;
        for (const Column& column : columns) sum += std::clamp(cap, column.least, column.width);
        return sum;
    };
    columns = measure(alwaysStacks_, 170);
    bool stacks = alwaysStacks_;
    if (widthUnder(0) > room) {
        const int side = widthUnder(room);
        columns = measure(true, leastForWords);
        stacks = stacks || widthUnder(room) < side;
    }
    static_cast<FigureDelegate*>(itemDelegate())->stacks = stacks;
    verticalHeader()->setDefaultSectionSize(
        stacks ? std::max(rowHeight_, 2 * QFontMetrics(textFont(14)).height() + 10) : rowHeight_);
    int cap = std::max(0, room);
    while (cap > 0 && widthUnder(cap) > room) cap -= 2;
    const int spare = std::max(0, room - widthUnder(cap));
    for (int at = 0; const Column& column : columns) {
        setColumnWidth(at,
                       std::clamp(cap, column.least, column.width) + (at == stretch_ ? spare : 0));
        ++at;
    }
}

}  // namespace tailscope::ui
