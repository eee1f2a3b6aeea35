#pragma once

#include <QAbstractTableModel>
#include <QStringList>
#include <functional>
#include <vector>

#include "ui/widgets/row_actions.h"

namespace tailscope::ui {

struct TableColumn {
    QString title;
    QString tooltip;
    bool isNumber = false;  ///< Right-aligned.
};

/// The base of the table models that `TableView` shows.
class RowsModel : public QAbstractTableModel {
public:
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

    /// Returns a function from a row number to that row's texts; row -1 is the header. The function
    /// holds its own copy of the data and may run on any thread, since copying 200,000 rows is too
    /// slow for the GUI thread.
    [[nodiscard]] virtual std::function<QStringList(int)> snapshot() const = 0;

    /// The action for a click on the cell. Empty if there is none.
    [[nodiscard]] virtual std::function<void()> opener(const QModelIndex& /*index*/) const {
        return {};
    }

    /// The row of a data set that a row of the table shows, if it shows one.
    [[nodiscard]] virtual ChosenRows sourceOf(int /*row*/) const { return {}; }

protected:
    [[nodiscard]] QVariant alignmentOf(int column) const;

    std::vector<TableColumn> columns_;  ///< Change them only during a model reset.
};

}  // namespace tailscope::ui
