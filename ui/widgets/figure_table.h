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
    void stackDetails() { alwaysStacks_ = true; }
    void setRowHeights(int height) { rowHeight_ = height; }

    /// Large enough to show every row and column.
    [[nodiscard]] QSize sizeHint() const override;
    /// Wide enough for every number, so that a chart beside it gives way.
    [[nodiscard]] QSize minimumSizeHint() const override;

    /// The selected rows, by their positions in the table as it was given.
    [[nodiscard]] std::vector<std::size_t> selectedRows() const;

protected:
    /// Where space is short, words give way and details go under their figures. Numbers never do.
    void fitColumns() override;

private:
    struct Column {
        int least = 0;
        int width = 0;
    };

    [[nodiscard]] std::vector<Column> measure(bool stacked, int forWords) const;

    int stretch_ = 0;
    int rowHeight_;
    bool alwaysStacks_ = false;
};

}  // namespace tailscope::ui
