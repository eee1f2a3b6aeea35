#include "ui/widgets/example_table.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QPushButton>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/analysis/metrics/confidence.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/wording.h"
#include "ui/style/icons.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/explain.h"
#include "ui/widgets/slot_text.h"
#include "ui/widgets/table_view.h"

namespace tailscope::ui {
namespace {

class ExampleDelegate : public CellDelegate {
public:
    using CellDelegate::CellDelegate;

protected:
    void paintCell(QPainter& painter, QRect rect, const QModelIndex& index) const override {
        const Listing& listing = static_cast<const ExampleModel*>(index.model())->shown();
        const Example& example = listing.dataset->examples[listing.rows[index.row()]];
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
                    paintText(painter, below, describeAnswer(example, *outcome));
                    painter.setPen(colours().text);
                }
                break;
            case ExampleColumn::Segment:
                if (example.segment == Segment::None) return;
                paintSwatch(painter, rect, colourOf(example.segment));
                break;
            default: painter.setPen(colours().muted);
        }
        paintText(painter, rect, index.data().toString(),
                  index.data(Qt::TextAlignmentRole).toInt());
    }

private:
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
    return std::min(widest, 240) + 24;
}

int columnOf(ExampleColumn column) {
    return static_cast<int>(column);
}

}  // namespace

ExampleTable::ExampleTable(const QString& name)
    : view_(new TableView(name, model_)),
      content_(new ContentOrEmpty(view_)),
      search_(searchBox("Search " + name.toLower(), "Search text and labels")),
      controls_(row({{search_, 1}}, 8)) {
    view_->setItemDelegate(new ExampleDelegate(view_));
    QHeaderView* header = view_->horizontalHeader();
    header->setSectionResizeMode(columnOf(ExampleColumn::Text), QHeaderView::Stretch);
    for (const auto& [which, width] :
         {std::pair(ExampleColumn::Result, 30), std::pair(ExampleColumn::Confidence, 90),
          std::pair(ExampleColumn::Split, 62), std::pair(ExampleColumn::Segment, 90),
          std::pair(ExampleColumn::Count, 68)}) {
        header->resizeSection(columnOf(which), width);
    }
    const auto utterance = [this] { return view_->currentIndex().data(utteranceRole).toString(); };
    QPushButton* explain = button(
        "Explain the prediction", [this, utterance] { askToExplain(this, utterance()); }, "link");
    explain->setToolTip(QString("Shows which of this row's words the selected run leans on (%1).")
                            .arg(explainKeys));
    QBoxLayout* footer = row({{totals_, 1}, explain});
    footer->addStrut(30);  // Keeps the layout still when the button appears.
    setLayout(column({controls_, {column({{content_, 1}, footer}, 0), 1}}, 8));
    explain->hide();
    const auto offer = [explain, utterance] {
        explain->setHidden(utterance().isEmpty() || !canExplain(explain));
    };
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, offer);
    connect(model_, &QAbstractItemModel::modelReset, this, offer);
    setFocusProxy(view_);
    connect(search_, &QLineEdit::textChanged, this, [this] { applyFilter(); });
    connect(model_, &QAbstractItemModel::modelReset, this, [this] { showRows(); });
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

void ExampleTable::clearSearch() {
    search_->clear();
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
    const bool programs = showsPrograms(shown);
    view_->horizontalHeader()->setSectionResizeMode(
        columnOf(ExampleColumn::Intent),
        programs ? QHeaderView::Stretch : QHeaderView::Interactive);
    if (!programs)
        view_->setColumnWidth(columnOf(ExampleColumn::Intent), intentWidth(shown, fontMetrics()));
    view_->scrollToTop();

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
    } else {
        content_->showEmpty({.icon = "search",
                             .title = "No utterance matches",
                             .text = "Try fewer words, or loosen a filter."});
    }
}

}  // namespace tailscope::ui
