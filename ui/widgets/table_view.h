#pragma once

#include <QStyledItemDelegate>
#include <QTableView>

namespace tailscope::ui {

class Requests;
class RowsModel;

/// Every table of the window: it sorts, copies, and opens a cell on a click or Enter.
class TableView : public QTableView {
public:
    /// Takes the model.
    TableView(const QString& name, RowsModel* model);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void open(const QModelIndex& index) const;

    /// The selected rows, or all of them when none is, as tab-separated text.
    void copy();

    RowsModel* model_;
    Requests* copying_;
};

/// Paints a cell's ground, and leaves what is on it to `paintCell`.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const final;

protected:
    static constexpr int padding = 10;
    static constexpr int swatchWidth = 17;

    /// The pen and font are set for plain text.
    virtual void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const = 0;

    static void paintText(QPainter& painter, const QRect& rect, const QString& text,
                          int alignment = Qt::AlignVCenter);

    /// Paints a dot at the left of `rect`, and takes its room away.
    static void paintSwatch(QPainter& painter, QRect& rect, const QColor& colour);
};

}  // namespace tailscope::ui
