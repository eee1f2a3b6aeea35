#pragma once

#include <QAbstractTableModel>
#include <QStringList>
#include <functional>

namespace tailscope::ui {

/// The base of the table models that `TableView` shows.
class RowsModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Returns a function from a row number to that row's texts; row -1 is the header. The function
    /// holds its own copy of the data and may run on any thread, since copying 200,000 rows is too
    /// slow for the GUI thread.
    [[nodiscard]] virtual std::function<QStringList(int)> snapshot() const = 0;

    /// The action for a click on the cell. Empty if there is none.
    [[nodiscard]] virtual std::function<void()> opener(const QModelIndex& /*index*/) const {
        return {};
    }
};

}  // namespace tailscope::ui
