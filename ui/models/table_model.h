#pragma once

#include <QColor>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "core/analysis/metrics/scores.h"
#include "ui/models/rows_model.h"
#include "ui/style/label_fitter.h"

namespace tailscope::ui {

struct Cell {
    QString text;
    QString detail;              ///< Smaller text after the main text, such as an interval.
    std::optional<double> key;   ///< The sort key. Cells without one sort last, by text.
    QColor swatch;               ///< A dot before the text.
    std::optional<double> bar;   ///< From 0 to 1, drawn under the text.
    QString tooltip;             ///< Plain text.
    std::function<void()> open;  ///< The click action. Default: the row's.
};

Cell countCell(std::int64_t count);
Cell estimateCell(const std::optional<Estimate>& estimate);
Cell segmentCell(Segment segment);
/// Returns the cell with `open` as its click action.
Cell clickable(Cell cell, std::function<void()> open);

struct TableRow {
    std::vector<Cell> cells;  ///< One for each column.
    std::function<void()> open;
    ChosenRows source;  ///< Lets the row be edited and explained.
};

/// The content of a `FigureTable`, as plain values.
struct ViewTable {
    std::vector<TableColumn> columns;
    std::vector<TableRow> rows;
    int stretch = 0;  ///< The column that takes the spare width.
};

class TableModel : public RowsModel {
public:
    void setTable(ViewTable table);
    [[nodiscard]] const Cell& cell(const QModelIndex& index) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

    /// Column -1 restores the original order.
    void sort(int column, Qt::SortOrder order) override;

    [[nodiscard]] std::function<QStringList(int)> snapshot() const override;
    [[nodiscard]] std::function<void()> opener(const QModelIndex& index) const override;
    [[nodiscard]] ChosenRows sourceOf(int row) const override { return rows_[order_[row]].source; }

    /// For the texts of a column.
    [[nodiscard]] const LabelFitter& fitterOf(int column) const;
    /// The row's position in the table as it was given, before any sorting.
    [[nodiscard]] std::size_t positionOf(int row) const { return order_[row]; }

private:
    void arrange();

    std::vector<TableRow> rows_;
    mutable std::map<int, LabelFitter> fitters_;
    std::vector<std::size_t> order_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

}  // namespace tailscope::ui
