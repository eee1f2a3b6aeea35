#pragma once

#include <QStyledItemDelegate>
#include <QTableView>
#include <vector>

#include "ui/jobs/requests.h"
#include "ui/style/label_fitter.h"
#include "ui/widgets/row_actions.h"

namespace tailscope::ui {

class RowsModel;

/// The base of every table. It sorts, copies, and runs a cell's action on a click or Enter.
class TableView : public QTableView {
public:
    /// Takes ownership of the model.
    TableView(const QString& name, RowsModel* model);

    /// The rows whose middle is in sight.
    [[nodiscard]] std::vector<int> rowsOnScreen() const;

    /// The selected rows in display order, or the current row if none is selected.
    [[nodiscard]] std::vector<int> chosenPositions() const;

    /// Does nothing unless the table lists rows of a data set.
    void act(RowAction action);

protected:
    /// Called when the table's size or font changes.
    virtual void fitColumns() {}
    /// The width at which a column shows its header and `sample` in full.
    [[nodiscard]] int widthFor(int column, const QString& sample = {}) const;
    /// False for a table whose owner has its own keys for editing.
    [[nodiscard]] virtual bool editsRows() const { return true; }

    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    /// Letters and Delete that the table has no use for go to its parent.
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] bool listsRows() const;
    void open(const QModelIndex& index) const;

    /// Copies the selected rows, or all rows if none is selected, as tab-separated text.
    void copy();

    RowsModel* model_;
    Requests* copying_ = new Requests(this);
};

/// Paints a cell's background, and calls `paintCell` for its content.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const final;

protected:
    static constexpr int padding = 10;
    static constexpr int swatchWidth = 17;

    /// Called with the pen and font already set for plain text.
    virtual void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const = 0;

    static void paintText(QPainter& painter, const QRect& rect, const QString& text,
                          int alignment = Qt::AlignVCenter, const LabelFitter& fitter = {});

    /// Paints a dot at the left of `rect`, and shrinks `rect` to exclude it.
    static void paintSwatch(QPainter& painter, QRect& rect, const QColor& colour);
};

}  // namespace tailscope::ui
