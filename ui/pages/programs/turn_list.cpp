#include "ui/pages/programs/turn_list.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

constexpr int textColumn = static_cast<int>(ExampleColumn::Text);

/// The utterance on two lines, after a tick or a cross.
class TurnDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const override {
        const Listing& listing = static_cast<const ExampleModel*>(index.model())->shown();
        rect.adjust(-6, 0, 8, 0);
        if (const Outcome* outcome = listing.outcomeOf(listing.rows[index.row()])) {
            (outcome->right ? right_ : wrong_)
                .paint(&painter, rect.left(), rect.center().y() - 7, 16, 16);
            rect.adjust(22, 0, 0, 0);
        }
        painter.setFont(textFont(13));
        const QFontMetrics metrics = painter.fontMetrics();
        const QString text = index.data().toString().left(200).simplified();
        if (metrics.horizontalAdvance(text) <= rect.width()) {
            paintText(painter, rect, text);
            return;
        }
        const qsizetype fits = metrics.elidedText(text, Qt::ElideRight, rect.width()).size() - 1;
        const qsizetype space = text.lastIndexOf(' ', fits);
        const qsizetype cut = space > 0 ? space + 1 : fits;
        paintText(painter, rect.translated(0, -8), text.left(cut).trimmed());
        paintText(painter, rect.translated(0, 8), text.mid(cut));
    }

private:
    QIcon right_ = themedIcon("check", &Colours::good);
    QIcon wrong_ = themedIcon("close", &Colours::bad);
};

}  // namespace

TurnList::TurnList() {
    view_->setItemDelegate(new TurnDelegate(view_));
    view_->verticalHeader()->setDefaultSectionSize(42);
    for (int column = 0; column < model_->columnCount(); ++column)
        view_->setColumnHidden(column, column != textColumn);
    view_->horizontalHeader()->setSectionResizeMode(textColumn, QHeaderView::Stretch);
    setLayout(column({search_, {view_, 1}, totals_}, 4));
    setFocusProxy(view_);
    connect(search_, &QLineEdit::textChanged, this,
            [this](const QString& text) { model_->setFilter({.search = text.toStdString()}); });
    connect(search_, &QLineEdit::returnPressed, view_, [this] { view_->setFocus(); });
    connect(model_, &QAbstractItemModel::modelReset, this, [this] { showRows(); });
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) { announce(index.row()); });
}

void TurnList::setListing(std::shared_ptr<const Listing> listing) {
    if (!preferred_.empty()) current_ = std::exchange(preferred_, {});
    model_->setListing(std::move(listing));
}

void TurnList::clearSearch() {
    search_->clear();
}

void TurnList::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void TurnList::showRows() {
    const Listing& shown = model_->shown();
    if (!shown.dataset) return;
    const ExampleModel::Totals& totals = model_->totals();
    std::string text = counted(std::ssize(shown.rows), "turn");
    if (totals.traffic != std::ssize(shown.rows))
        text += " (n = " + withCommas(totals.traffic) + ')';
    if (totals.wrong > 0) text += ", " + withCommas(totals.wrong) + " wrong";
    totals_->setText(qt(text));
    if (shown.rows.empty()) {
        Q_EMIT emptied();
        return;
    }
    const auto kept = std::ranges::find_if(
        shown.rows, [&](std::size_t row) { return shown.dataset->examples[row].id == current_; });
    const int position = kept == shown.rows.end() ? 0 : static_cast<int>(kept - shown.rows.begin());
    view_->setCurrentIndex(model_->index(position, textColumn));
    view_->scrollTo(view_->currentIndex());
}

void TurnList::announce(int position) {
    if (position < 0) return;
    const Listing& shown = model_->shown();
    const Example& turn = shown.dataset->examples[shown.rows[position]];
    current_ = turn.id;
    Q_EMIT turnChosen(turn, shown.outcomeOf(shown.rows[position]));
}

}  // namespace tailscope::ui
