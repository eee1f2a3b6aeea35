#include "ui/models/table_model.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

QString wholeText(const Cell& cell) {
    return cell.detail.isEmpty() ? cell.text : QString("%1 (%2)").arg(cell.text, cell.detail);
}

}  // namespace

Cell countCell(std::int64_t count) {
    return {.text = qt(withCommas(count)), .key = static_cast<double>(count)};
}

Cell estimateCell(const std::optional<Estimate>& estimate) {
    if (!estimate) return {.text = "n/a"};
    return {.text = qt(percent(estimate->value)),
            .detail = QString::asprintf("%.1f–%.1f", 100 * estimate->low, 100 * estimate->high),
            .key = estimate->value};
}

Cell segmentCell(Segment segment) {
    return {.text = qt(scopeName(segment)),
            .key = static_cast<int>(segment),
            .swatch = colourOf(segment),
            .tooltip = explain(segment)};
}

Cell clickable(Cell cell, std::function<void()> open) {
    cell.open = std::move(open);
    return cell;
}

void TableModel::setTable(ViewTable table) {
    beginResetModel();
    columns_ = std::move(table.columns);
    rows_ = std::move(table.rows);
    fitters_.clear();
    arrange();
    endResetModel();
}

const Cell& TableModel::cell(const QModelIndex& index) const {
    return rows_[order_[index.row()]].cells[index.column()];
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Cell& shown = cell(index);
    switch (role) {
        case Qt::DisplayRole: return wholeText(shown);
        case Qt::ToolTipRole:
            return asRichText(shown.tooltip.isEmpty() ? wholeText(shown) : shown.tooltip);
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        default: return {};
    }
}

void TableModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column;
    sortOrder_ = order;
    beginResetModel();
    arrange();
    endResetModel();
}

void TableModel::arrange() {
    order_.resize(rows_.size());
    std::iota(order_.begin(), order_.end(), 0);
    if (sortColumn_ < 0 || sortColumn_ >= columnCount()) return;
    std::ranges::stable_sort(order_, [this](std::size_t left, std::size_t right) {
        const Cell* a = &rows_[left].cells[sortColumn_];
        const Cell* b = &rows_[right].cells[sortColumn_];
        if (a->key.has_value() != b->key.has_value()) return a->key.has_value();
        if (sortOrder_ == Qt::DescendingOrder) std::swap(a, b);
        return a->key ? a->key < b->key : a->text.compare(b->text, Qt::CaseInsensitive) < 0;
    });
}

std::function<QStringList(int)> TableModel::snapshot() const {
    std::vector<QStringList> lines(1);
    for (const TableColumn& column : columns_) lines[0] << column.title;
    for (const std::size_t row : order_) {
        QStringList& line = lines.emplace_back();
        for (const Cell& each : rows_[row].cells) line << wholeText(each);
    }
    return [lines = std::move(lines)](int row) { return lines[row + 1]; };
}

std::function<void()> TableModel::opener(const QModelIndex& index) const {
    if (!index.isValid()) return {};
    return cell(index).open ? cell(index).open : rows_[order_[index.row()]].open;
}

const LabelFitter& TableModel::fitterOf(int column) const {
    if (!fitters_.contains(column)) {
        QStringList texts;
        for (const TableRow& row : rows_) texts << row.cells[column].text;
        fitters_.emplace(column, texts);
    }
    return fitters_.at(column);
}

}  // namespace tailscope::ui
