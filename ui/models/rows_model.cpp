#include "ui/models/rows_model.h"

#include "ui/style/text.h"

namespace tailscope::ui {

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    switch (role) {
        case Qt::DisplayRole: return columns_[section].title;
        case Qt::ToolTipRole: return asRichText(columns_[section].tooltip);
        case Qt::AccessibleDescriptionRole: return columns_[section].tooltip;
        case Qt::TextAlignmentRole: return alignmentOf(section);
        default: return {};
    }
}

QVariant RowsModel::alignmentOf(int column) const {
    const bool isNumber = columns_[column].isNumber;
    return (Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

}  // namespace tailscope::ui
