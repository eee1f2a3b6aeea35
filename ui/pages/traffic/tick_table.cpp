#include "ui/pages/traffic/tick_table.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>

#include "core/base/wording.h"
#include "ui/models/rows_model.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {

class TickModel : public RowsModel {
public:
    TickModel() {
        columns_ = {{"Utterance", "Click a row, or press Space, if it does not belong."},
                    {"Said", "How often the log has it.", true}};
    }

    void setRows(std::vector<Example> all) {
        beginResetModel();
        rows = std::make_shared<const std::vector<Example>>(std::move(all));
        endResetModel();
    }

    void toggle(int row) {
        if (unticked.erase((*rows)[row].id) == 0) unticked.insert((*rows)[row].id);
        Q_EMIT dataChanged(index(row, 0), index(row, 1));
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows->size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const Example& row = (*rows)[index.row()];
        if (role == Qt::CheckStateRole && index.column() == 0)
            return unticked.contains(row.id) ? Qt::Unchecked : Qt::Checked;
        if (role == Qt::ToolTipRole) return asRichText(cellsOf(row)[index.column()]);
        return role == Qt::DisplayRole ? cellsOf(row)[index.column()] : QVariant();
    }

    [[nodiscard]] std::function<QStringList(int)> snapshot() const override {
        return [all = rows](int row) {
            return row < 0 ? QStringList{"Utterance", "Said"} : cellsOf((*all)[row]);
        };
    }

    std::shared_ptr<const std::vector<Example>> rows =
        std::make_shared<const std::vector<Example>>();
    std::set<std::string> unticked;

private:
    static QStringList cellsOf(const Example& row) {
        return {markedText(row.text, row.slots), qt(withCommas(row.count))};
    }
};

namespace {

class TickDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const override {
        const auto& model = static_cast<const TickModel&>(*index.model());
        const Example& row = (*model.rows)[index.row()];
        const bool isTicked = !model.unticked.contains(row.id);
        if (index.column() == 1) {
            paintText(painter, rect, index.data().toString(), Qt::AlignVCenter | Qt::AlignRight);
            return;
        }
        const QRect box(rect.left(), rect.center().y() - 7, 16, 16);
        painter.setPen(isTicked ? colours().button : colours().muted);
        painter.setBrush(isTicked ? colours().button : colours().surface);
        painter.drawRoundedRect(box, 4, 4);
        if (isTicked) QIcon(":/icons/tick.svg").paint(&painter, box);
        painter.setPen(colours().text);
        painter.setOpacity(isTicked ? 1 : 0.45);
        paintSlotText(painter, rect.adjusted(26, 0, 0, 0), row.text, row.slots);
    }
};

}  // namespace

TickTable::TickTable() : TickTable(new TickModel) {}

TickTable::TickTable(TickModel* model) : TableView("Rows to label", model), model_(model) {
    setItemDelegate(new TickDelegate(this));
    setSortingEnabled(false);
    verticalHeader()->setDefaultSectionSize(30);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    setColumnWidth(1, 70);
    connect(model, &TickModel::dataChanged, this, &TickTable::changed);
    connect(this, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (QGuiApplication::keyboardModifiers() == Qt::NoModifier) model_->toggle(index.row());
    });
}

void TickTable::setRows(std::vector<Example> rows) {
    const auto forgetOthers = [&rows](std::set<std::string>& ids) {
        std::set<std::string> kept;
        for (const Example& row : rows) kept.insert(ids.extract(row.id));
        ids = std::move(kept);
    };
    forgetOthers(seen_);
    forgetOthers(model_->unticked);
    std::ranges::stable_partition(
        rows, [this](const Example& row) { return !model_->unticked.contains(row.id); });
    model_->setRows(std::move(rows));
    scrollToTop();
    Q_EMIT changed();
}

std::vector<Example> TickTable::seenAndTicked() const {
    std::vector<Example> rows;
    std::ranges::copy_if(*model_->rows, std::back_inserter(rows), [this](const Example& row) {
        return seen_.contains(row.id) && !model_->unticked.contains(row.id);
    });
    return rows;
}

std::int64_t TickTable::unseen() const {
    return std::ssize(*model_->rows) - std::ssize(seen_);
}

void TickTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space) {
        TableView::keyPressEvent(event);
        return;
    }
    for (const QModelIndex& index : selectionModel()->selectedRows()) model_->toggle(index.row());
}

void TickTable::paintEvent(QPaintEvent* event) {
    TableView::paintEvent(event);
    const std::size_t before = seen_.size();
    for (const int row : rowsOnScreen()) seen_.insert((*model_->rows)[row].id);
    if (seen_.size() > before)
        QMetaObject::invokeMethod(this, &TickTable::changed, Qt::QueuedConnection);
}

}  // namespace tailscope::ui
