#pragma once

#include "ui/models/table_model.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {

/// Shows a `ViewTable`.
class FigureTable : public TableView {
public:
    explicit FigureTable(const QString& name, int rowHeight = 36);

    void setTable(ViewTable table);

    /// Draws each cell's detail under its text, to save width. Call it before `setTable`.
    void stackDetails();

    /// Large enough to show every row and column.
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    std::vector<int> widths_;  ///< The preferred width of each column.
    int stretch_ = 0;
};

}  // namespace tailscope::ui
