#include "ui/widgets/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QStyle>
#include <QTimer>
#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "ui/models/rows_model.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/row_actions.h"

namespace tailscope::ui {

namespace {

struct RowCommand {
    RowAction action;
    const char* title;
    const char* key;
};

constexpr std::array rowCommands{
    RowCommand{RowAction::Edit, "Edit…", "E"}, RowCommand{RowAction::Tag, "Tag slots…", "T"},
    RowCommand{RowAction::Relabel, "Relabel…", "R"}, RowCommand{RowAction::Remove, "Remove", "X"},
    RowCommand{RowAction::Add, "New example…", "N"}};

}  // namespace

TableView::TableView(const QString& name, RowsModel* model) : model_(model) {
    model->setParent(this);
    setAccessibleName(name);
    QTableView::setModel(model);
    setShowGrid(false);
    setMouseTracking(true);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(36);

    QHeaderView* header = horizontalHeader();
    // A header that shares the view's selection visits every selected row on each repaint.
    header->setSelectionModel(new QItemSelectionModel(model, header));
    header->setMinimumSectionSize(24);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    header->setSortIndicatorClearable(true);
    setSortingEnabled(true);

    connect(this, &QTableView::doubleClicked, this, [this](const QModelIndex& index) {
        if (editsRows() && !model_->opener(index)) act(RowAction::Edit);
    });
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (QApplication::keyboardModifiers() == Qt::NoModifier) open(index);
    });
}

std::vector<int> TableView::rowsOnScreen() const {
    std::vector<int> rows;
    for (int row = std::max(0, rowAt(0)); row < model_->rowCount(); ++row) {
        const int middle = rowViewportPosition(row) + rowHeight(row) / 2;
        if (middle + 6 > viewport()->height()) break;
        if (middle >= 6) rows.push_back(row);
    }
    return rows;
}

std::vector<int> TableView::chosenPositions() const {
    std::vector<int> positions;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int position = range.top(); position <= range.bottom(); ++position)
            positions.push_back(position);
    }
    if (positions.empty() && currentIndex().isValid()) positions.push_back(currentIndex().row());
    std::ranges::sort(positions);
    positions.erase(std::ranges::unique(positions).begin(), positions.end());
    return positions;
}

bool TableView::listsRows() const {
    return RowActions::of(this) != nullptr && model_->rowCount() > 0 &&
           model_->sourceOf(std::max(0, currentIndex().row())).dataset;
}

void TableView::act(RowAction action) {
    if (!listsRows()) return;
    if (!currentIndex().isValid()) selectRow(0);
    ChosenRows chosen = model_->sourceOf(currentIndex().row());
    if (action != RowAction::Explain) {
        chosen.rows.clear();
        for (const int position : chosenPositions()) {
            const ChosenRows source = model_->sourceOf(position);
            if (source.dataset == chosen.dataset) chosen.rows.push_back(source.rows.front());
        }
    }
    if (chosen.rows.empty()) return;
    RowActions::of(this)->act(action, chosen, this);
    // The panel that has opened takes some of the table's height.
    QTimer::singleShot(0, this, [this] { scrollTo(currentIndex()); });
}

int TableView::widthFor(int column, const QString& sample) const {
    const QString title = model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    return 24 + std::max(QFontMetrics(textFont(12, QFont::Medium)).horizontalAdvance(title),
                         QFontMetrics(textFont(14)).horizontalAdvance(sample));
}

void TableView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitColumns();
}

void TableView::changeEvent(QEvent* event) {
    QTableView::changeEvent(event);
    if (event->type() == QEvent::StyleChange) fitColumns();
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (current.isValid() && listsRows())
        RowActions::of(this)->follow(model_->sourceOf(current.row()), this);
}

void TableView::open(const QModelIndex& index) const {
    if (const auto opener = model_->opener(index)) opener();
}

void TableView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key() == Qt::Key_Delete ? Qt::Key_X : event->key();
    const bool isEnter = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool isPlain = !event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    const auto* command =
        std::ranges::find(rowCommands, key, [](const RowCommand& each) { return *each.key; });
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->keyCombination() == (Qt::ControlModifier | Qt::Key_E)) {
        act(RowAction::Explain);
    } else if (isPlain && command != rowCommands.end() && editsRows() && listsRows()) {
        act(command->action);
    } else if (isPlain ? key >= Qt::Key_A && key <= Qt::Key_Z : isEnter) {
        event->ignore();
    } else if (isEnter && !model_->opener(currentIndex()) && editsRows()) {
        act(RowAction::Edit);
    } else if (isEnter) {
        open(currentIndex());
    } else if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        const int column = currentIndex().column();
        const bool again = horizontalHeader()->sortIndicatorSection() == column &&
                           horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
        sortByColumn(column, again ? Qt::DescendingOrder : Qt::AscendingOrder);
        setCurrentIndex(model_->index(0, column));
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TableView::mouseMoveEvent(QMouseEvent* event) {
    viewport()->setCursor(model_->opener(indexAt(event->pos())) ? Qt::PointingHandCursor
                                                                : Qt::ArrowCursor);
    QTableView::mouseMoveEvent(event);
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (listsRows()) {
        for (const auto& [action, title, key] : rowCommands) {
            if (editsRows())
                menu->addAction(title, QKeySequence(key), this, [this, action] { act(action); });
        }
        menu->addAction("Explain the prediction", QKeySequence("Ctrl+E"), this,
                        [this] { act(RowAction::Explain); });
        menu->addSeparator();
    }
    menu->addAction("Copy", QKeySequence::Copy, this, [this] { copy(); });
    menu->addAction("Copy the whole table", this, [this] {
        clearSelection();
        copy();
    });
    menu->popup(event->globalPos());
}

void TableView::copy() {
    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        ranges.emplace_back(range.top(), range.bottom());
    }
    if (ranges.empty()) ranges.emplace_back(0, model_->rowCount() - 1);
    std::ranges::sort(ranges);
    copying_->ask(
        [ranges, cellsOf = model_->snapshot()](const Task& /*task*/) {
            QString text = spreadsheetLine(cellsOf(-1), '\t');
            for (const auto& [first, last] : ranges) {
                for (int row = first; row <= last; ++row)
                    text += spreadsheetLine(cellsOf(row), '\t');
            }
            return text;
        },
        [](const QString& text) { QApplication::clipboard()->setText(text); });
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    const Colours& theme = colours();
    const QRect& rect = option.rect;
    painter->save();
    if (option.state.testFlag(QStyle::State_Selected)) painter->fillRect(rect, theme.accentSoft);
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    painter->fillRect(rect.left(), rect.bottom(), rect.width(), 1,
                      focused ? theme.accent : theme.line);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setFont(option.font);
    painter->setPen(theme.text);
    paintCell(*painter, rect.adjusted(padding, 0, -padding, -1), index);
    painter->restore();
}

void CellDelegate::paintText(QPainter& painter, const QRect& rect, const QString& text,
                             int alignment, const LabelFitter& fitter) {
    painter.drawText(rect, alignment | Qt::TextSingleLine,
                     fitter.fit(text, painter.fontMetrics(), rect.width() + 1));
}

void CellDelegate::paintSwatch(QPainter& painter, QRect& rect, const QColor& colour) {
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(QRectF(rect.left(), rect.center().y() - 3.5, 10, 10));
    painter.restore();
    rect.setLeft(rect.left() + swatchWidth);
}

}  // namespace tailscope::ui
