#pragma once

#include "ui/models/table_model.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {

/// Shows a `ViewTable`.
class FigureTable : public TableView {
public:
    explicit FigureTable(const QString& name);

    void setTable(ViewTable table);

    /// Puts each detail under its text, for a table with many intervals. Call it before `setTable`.
    void stackDetails();

    /// Enough for every row and column.
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    std::vector<int> widths_;  ///< What each column's content asks for.
    int stretch_ = 0;
};

}  // namespace tailscope::ui
