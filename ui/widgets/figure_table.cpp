#include "ui/widgets/figure_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <algorithm>
#include <numeric>
#include <utility>

#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

class FigureDelegate : public CellDelegate {
public:
    FigureDelegate(QObject* parent, bool stacked) : CellDelegate(parent), stacked_(stacked) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/,
                                 const QModelIndex& index) const override {
        const Cell& cell = cellAt(index);
        const int text = QFontMetrics(fontOf(cell)).horizontalAdvance(cell.text);
        return {(stacked_ ? std::max(text, detailWidth(cell)) : text + detailWidth(cell)) +
                    (cell.swatch.isValid() ? swatchWidth : 0) + 2 * padding + 1,
                0};
    }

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
            rect.setLeft(std::max(rect.left(), rect.right() - textWidth - detailWidth(cell)));
        }
        const int lift = stacked_ && !cell.detail.isEmpty() ? 8 : 0;
        paintText(painter, rect.translated(0, -lift), cell.text);
        painter.setFont(textFont(12));
        painter.setPen(colours().muted);
        paintText(painter,
                  stacked_ ? rect.translated(0, lift + 1) : rect.adjusted(textWidth + gap, 2, 0, 0),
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

    bool stacked_;
};

}  // namespace

FigureTable::FigureTable(const QString& name, int rowHeight) : TableView(name, new TableModel) {
    setItemDelegate(new FigureDelegate(this, false));
    horizontalHeader()->setResizeContentsPrecision(100);
    verticalHeader()->setDefaultSectionSize(rowHeight);
}

void FigureTable::stackDetails() {
    setItemDelegate(new FigureDelegate(this, true));
    verticalHeader()->setDefaultSectionSize(44);
}

void FigureTable::setTable(ViewTable table) {
    stretch_ = table.stretch;
    const std::vector<TableColumn> columns = table.columns;
    static_cast<TableModel*>(model())->setTable(std::move(table));
    const QFontMetrics heading(textFont(12, QFont::Medium));
    widths_.clear();
    for (const TableColumn& column : columns) {
        widths_.push_back(std::clamp(sizeHintForColumn(static_cast<int>(widths_.size())),
                                     heading.horizontalAdvance(column.title) + 24, 420));
    }
    fitColumns();
    updateGeometry();
}

QSize FigureTable::sizeHint() const {
    return {std::accumulate(widths_.begin(), widths_.end(), 0),
            horizontalHeader()->sizeHint().height() + verticalHeader()->length()};
}

void FigureTable::resizeEvent(QResizeEvent* event) {
    TableView::resizeEvent(event);
    fitColumns();
}

void FigureTable::fitColumns() {
    constexpr int narrowest = 90;
    // Allow for the vertical scroll bar in advance. Qt narrows the viewport too late to avoid a
    // horizontal one.
    const int scrollBar =
        sizeHint().height() > height() ? verticalScrollBar()->sizeHint().width() : 0;
    const int spare = contentsRect().width() - scrollBar - sizeHint().width();
    for (int column = 0; std::cmp_less(column, widths_.size()); ++column) {
        const int width = widths_[column];
        setColumnWidth(column, column == stretch_
                                   ? std::max(width + spare, std::min(width, narrowest))
                                   : width);
    }
}

}  // namespace tailscope::ui
