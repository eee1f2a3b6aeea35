#include "ui/widgets/example_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/analysis/metrics/confidence.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/wording.h"
#include "ui/editing/pending.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/row_actions.h"
#include "ui/widgets/slot_text.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {
namespace {

class ExampleDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const override {
        const auto& model = *static_cast<const ExampleModel*>(index.model());
        const Listing& listing = model.shown();
        const Example& example = listing.dataset->examples[listing.rows[index.row()]];
        if (paintDecided(painter, rect, index, example)) return;
        const Outcome* outcome = listing.outcomeOf(listing.rows[index.row()]);
        const bool wrong = outcome != nullptr && !outcome->right;
        switch (static_cast<ExampleColumn>(index.column())) {
            case ExampleColumn::Result:
                if (outcome == nullptr) return;
                (wrong ? wrong_ : right_)
                    .paint(&painter, rect.left(), rect.center().y() - 8, 18, 18);
                return;
            case ExampleColumn::Text:
                if (wrong && listing.evaluation->hasSlots &&
                    !sameSpans(example.slots, outcome->prediction.slots)) {
                    const QRect below = splitOffPrediction(painter, rect);
                    paintSlotText(painter, below, example.text, outcome->prediction.slots);
                    painter.setPen(colours().text);
                }
                paintSlotText(painter, rect, example.text, example.slots,
                              findTriggers(example.text, listing.triggers));
                return;
            case ExampleColumn::Intent:
                if (wrong && !outcome->intentRight) {
                    const QRect below = splitOffPrediction(painter, rect);
                    paintText(painter, below, describeAnswer(example, *outcome), Qt::AlignVCenter,
                              model.totals().intents);
                    painter.setPen(colours().text);
                }
                break;
            case ExampleColumn::Segment:
                if (example.segment == Segment::None) return;
                paintSwatch(painter, rect, colourOf(example.segment));
                break;
            default: painter.setPen(colours().muted);
        }
        paintText(painter, rect, index.data().toString(), index.data(Qt::TextAlignmentRole).toInt(),
                  model.totals().intents);
    }

private:
    /// Paints the cell as a pending decision leaves it. Returns false if none changes it.
    bool paintDecided(QPainter& painter, const QRect& rect, const QModelIndex& index,
                      const Example& example) const {
        const auto& model = *static_cast<const ExampleModel*>(index.model());
        const RowActions* actions = RowActions::of(static_cast<const QWidget*>(parent()));
        if (actions == nullptr) return false;
        const PendingPtr pending = actions->pendingOn(model.shown().dataset->ref.name);
        const Decision* decision = pending->on(example);
        const bool isRemoved = decision != nullptr && decision->action == Decision::Action::Remove;
        const Example decided = pending->asDecided(example);
        const bool isRewritten = decided.text != example.text || decided.slots != example.slots ||
                                 decided.program != example.program;
        const auto column = static_cast<ExampleColumn>(index.column());
        if (isRemoved) painter.setOpacity(0.5);
        if (column == ExampleColumn::Text && isRewritten) {
            painter.setPen(colours().accent);
            paintSlotText(painter, rect, decided.text, decided.slots);
            return true;
        }
        if (column != ExampleColumn::Intent || !(isRemoved || decided.intent != example.intent))
            return false;
        painter.setOpacity(1);
        painter.setPen(isRemoved ? colours().bad : colours().accent);
        paintText(painter, rect, "→");
        paintText(painter, rect.adjusted(20, 0, 0, 0), isRemoved ? "removed" : qt(decided.intent),
                  Qt::AlignVCenter, model.totals().intents);
        return true;
    }

    /// Shrinks `rect` to its upper half, for the gold label, and returns the lower half, for the
    /// prediction. Sets the pen to the error colour.
    static QRect splitOffPrediction(QPainter& painter, QRect& rect) {
        rect.adjust(0, 3, 0, -3);
        const QRect below = rect.adjusted(0, rect.height() / 2, 0, 0);
        rect.setBottom(below.top() - 1);
        painter.setPen(colours().bad);
        return below;
    }

    QIcon right_ = themedIcon("check", &Colours::good);
    QIcon wrong_ = themedIcon("close", &Colours::bad);
};

/// Measures only the first rows, since measuring all of them would be slow.
int intentWidth(const Listing& listing, const QFontMetrics& metrics) {
    int widest = 100;
    for (const std::size_t row : listing.rows | std::views::take(300)) {
        widest =
            std::max(widest, metrics.horizontalAdvance(qt(listing.dataset->examples[row].intent)));
        if (const Outcome* outcome = listing.outcomeOf(row)) {
            widest = std::max(widest, metrics.horizontalAdvance(qt(outcome->prediction.intent)));
        }
    }
    return widest + 44;
}

int columnOf(ExampleColumn column) {
    return static_cast<int>(column);
}

class ExampleView : public TableView {
public:
    using TableView::TableView;

    void fitColumns() override {
        const Listing& shown = static_cast<const ExampleModel*>(model())->shown();
        setColumnWidth(columnOf(ExampleColumn::Result), 30);
        const std::int64_t traffic = static_cast<const ExampleModel*>(model())->totals().traffic;
        for (const auto& [which, sample] :
             {std::pair<ExampleColumn, QString>(ExampleColumn::Confidence, "100.0%"),
              {ExampleColumn::Split, "train"},
              {ExampleColumn::Segment, "00 original"},
              {ExampleColumn::Count, qt(withCommas(traffic))}}) {
            setColumnWidth(columnOf(which), widthFor(columnOf(which), sample));
        }
        const bool programs = showsPrograms(shown);
        horizontalHeader()->setSectionResizeMode(
            columnOf(ExampleColumn::Intent),
            programs ? QHeaderView::Stretch : QHeaderView::Interactive);
        if (!programs)
            setColumnWidth(
                columnOf(ExampleColumn::Intent),
                std::min(width() * 3 / 10, intentWidth(shown, QFontMetrics(textFont(14)))));
    }
};

}  // namespace

ExampleTable::ExampleTable(const QString& name)
    : view_(new ExampleView(name, model_)),
      content_(new ContentOrEmpty(view_)),
      search_(searchBox("Search " + name.toLower(), "Search text and labels")),
      controls_(row({{search_, 1}}, 8)) {
    view_->setItemDelegate(new ExampleDelegate(view_));
    view_->horizontalHeader()->setSectionResizeMode(columnOf(ExampleColumn::Text),
                                                    QHeaderView::Stretch);

    const auto link = [this](const QString& text, const QString& tooltip, RowAction action) {
        QPushButton* made = button(text, [this, action] { view_->act(action); }, "link");
        made->setToolTip(tooltip);
        return made;
    };
    QPushButton* explain =
        link("Explain", "Shows which of this row's words the selected run leans on (Ctrl+E)",
             RowAction::Explain);
    explain->setAccessibleName("Explain the prediction");
    actions_ = panel(
        row({link("Edit…", "Changes the row's text, slots or intent (E)", RowAction::Edit),
             link("Relabel…", "Gives the selected rows another intent (R)", RowAction::Relabel),
             link("Remove", "Takes the selected rows out of the data (X)", RowAction::Remove),
             link("New…", "Adds a training example (N)", RowAction::Add), explain},
            2));
    actions_->hide();
    QBoxLayout* footer = row({{totals_, 1}, actions_});
    footer->addStrut(30);  // Keeps the layout still when the buttons appear.
    setLayout(column({controls_, {column({{content_, 1}, footer}, 0), 1}}, 8));
    setFocusProxy(view_);

    connect(search_, &QLineEdit::textChanged, this, [this] { applyFilter(); });
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        view_->setFocus();
        view_->selectRow(0);
    });
    connect(model_, &QAbstractItemModel::modelReset, this, [this] { showRows(); });
}

ExampleTable::Bookmark ExampleTable::bookmark() const {
    return {search_->text(), view_->horizontalHeader()->sortIndicatorSection(),
            view_->horizontalHeader()->sortIndicatorOrder(), view_->currentIndex().row(),
            view_->verticalScrollBar()->value()};
}

void ExampleTable::returnTo(const Bookmark& bookmark) {
    search_->setText(bookmark.search);
    view_->sortByColumn(bookmark.sortColumn, bookmark.sortOrder);
    wantedBookmark_ = bookmark;
}

void ExampleTable::actOnAll(RowAction action) {
    wantedAction_ = action;
}

void ExampleTable::setListing(std::shared_ptr<const Listing> listing) {
    model_->setListing(std::move(listing));
}

void ExampleTable::setFilter(ListingQuery filter) {
    filter_ = std::move(filter);
    applyFilter();
}

void ExampleTable::addFilterControl(QWidget* control) {
    controls_->addWidget(control);
}

void ExampleTable::whenProgramOpened(std::function<void(const Example&)> open) {
    model_->onProgramOpened = std::move(open);
}

void ExampleTable::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

void ExampleTable::applyFilter() {
    filter_.search = search_->text().toStdString();
    model_->setFilter(filter_);
}

void ExampleTable::showRows() {
    const Listing& shown = model_->shown();
    const bool predicted = shown.evaluation != nullptr;
    view_->setColumnHidden(columnOf(ExampleColumn::Result), !predicted);
    view_->setColumnHidden(columnOf(ExampleColumn::Confidence),
                           !predicted || !hasConfidences(*shown.evaluation));
    view_->setColumnHidden(columnOf(ExampleColumn::Split), predicted);
    view_->setColumnHidden(columnOf(ExampleColumn::Segment),
                           shown.dataset && !shown.dataset->hasSegments());
    view_->verticalHeader()->setDefaultSectionSize(predicted ? 56 : 36);
    static_cast<ExampleView*>(view_)->fitColumns();
    view_->scrollToTop();
    actions_->setVisible(!shown.rows.empty() && RowActions::of(this) != nullptr);

    const auto rows = static_cast<std::int64_t>(shown.rows.size());
    const auto all = static_cast<std::int64_t>(model_->unfilteredRows());
    std::string totals = (rows < all ? withCommas(rows) + " of " : "") + counted(all, "row");
    if (model_->totals().traffic != rows) {
        totals += ", which occur " + counted(model_->totals().traffic, "time");
    }
    if (model_->totals().wrong > 0) {
        totals += ". " + withCommas(model_->totals().wrong) +
                  " wrong; the model's answer is in red, under the gold one.";
    }
    totals_->setText(shown.dataset ? qt(totals) : QString());
    if (rows > 0 || !shown.dataset) {
        content_->showContent();
        if (rows > 0) resume();
    } else {
        content_->showEmpty({.icon = "search",
                             .title = "No utterance matches",
                             .text = "Try fewer words, or loosen a filter."});
    }
}

void ExampleTable::resume() {
    if (const auto bookmark = std::exchange(wantedBookmark_, {})) {
        view_->doItemsLayout();  // Needed to scroll a table that was just filled.
        if (bookmark->row >= 0) view_->selectRow(bookmark->row);
        view_->verticalScrollBar()->setValue(bookmark->scroll);
    }
    if (const auto action = std::exchange(wantedAction_, {})) {
        view_->selectRow(0);
        view_->selectAll();
        view_->act(*action);
    }
}

}  // namespace tailscope::ui
