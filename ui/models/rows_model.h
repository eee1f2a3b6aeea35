#pragma once

#include <QAbstractTableModel>
#include <QStringList>
#include <functional>

namespace tailscope::ui {

/// A table that `TableView` can copy from and open.
class RowsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Gives the cells of a row as the table stands now. It is safe on any thread, since copying
    /// 200,000 rows is too slow for the GUI's. Row -1 is the header.
    [[nodiscard]] virtual std::function<QStringList(int)> snapshot() const = 0;

    /// What a click on the cell does; empty when it does nothing.
    [[nodiscard]] virtual std::function<void()> opener(const QModelIndex& /*index*/) const {
        return {};
    }
};

}  // namespace tailscope::ui
