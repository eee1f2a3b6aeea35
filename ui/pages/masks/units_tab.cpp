#include "ui/pages/masks/units_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

enum Layer : std::uint8_t { Intents, Slots, Drift };

struct Measure {
    const char* name;
    const char* caption;
    const char* explanation;
};

constexpr std::array measures{
    Measure{"M1", "M1: distance between logits",
            "The mean cosine distance between the segments' intent logits: 0 if they are alike, "
            "and about 1 if they are unrelated."},
    Measure{"M2", "M2: distance between masks",
            "The mean cosine distance between on-or-off masks drawn for each segment, with its "
            "deviation over five draws."},
    Measure{"M3", "M3: share of units off",
            "The share of units that a drawn mask turns off, with its deviation over five draws."},
    Measure{"Drift", "Drift from the initial values",
            "How far an intent logit moved in training, on average: a mask that has hardly moved "
            "is still a random one."}};

double largestIn(const MaskGrid& grid) {
    float largest = 1e-6F;
    for (const auto& units : grid) {
        for (const float value : units) largest = std::max(largest, std::abs(value));
    }
    return largest;
}

}  // namespace

UnitsTab::UnitsTab(Shell& shell) : shell_(shell) {
    layer_->setTabToolTip(Intents, "The masks over the sentence, from which the intent is read.");
    layer_->setTabToolTip(Slots, "The masks over each token, as their mean over the test tokens.");
    layer_->setTabToolTip(Drift, "How far each intent logit moved from where it started.");
    chart_->addControl(layer_);
    QBoxLayout* tiles = row({}, 14);
    for (std::size_t at = 0; at < measures.size(); ++at) {
        figures_[at] = label({}, "figure");
        figures_[at]->setAccessibleName(measures[at].name);
        spreads_[at] = label({}, "muted");
        QWidget* tile = card(column({row({figures_[at], spreads_[at], spring}, 8),
                                     shortLabel(measures[at].caption, "muted")},
                                    0),
                             18, 10);
        tile->setToolTip(asRichText(measures[at].explanation));
        figures_[at]->setAccessibleDescription(measures[at].explanation);
        tiles->addWidget(tile, 1);
    }
    setLayout(column({{chart_, 1}, key_, tiles}, 8));
    connect(layer_, &QTabBar::currentChanged, this, [this] { showGrid(); });
}

void UnitsTab::present(MaskReportPtr report) {
    report_ = std::move(report);
    const MaskAnalysis& masks = *report_->analysis.masks;
    const auto number = [](double value) { return QString::number(value, 'f', 2); };
    figures_[0]->setText(number(masks.m1));
    figures_[1]->setText(number(masks.m2.mean));
    spreads_[1]->setText("± " + number(masks.m2.deviation));
    figures_[2]->setText(qt(percent(masks.m3.mean)));
    spreads_[2]->setText(QString::asprintf("± %.1f", 100 * masks.m3.deviation));
    figures_[3]->setText(number(masks.meanDrift));
    showGrid();
}

void UnitsTab::showGrid() {
    const MaskAnalysis& masks = *report_->analysis.masks;
    const int layer = layer_->currentIndex();
    const MaskGrid& grid = *std::array{&masks.intents, &masks.slots, &masks.drift}.at(layer);
    const double largest = largestIn(grid);
    key_->setText(layer == Drift
                      ? QString("Blue units moved towards on, and red ones towards off; the "
                                "strongest colour is a move of %1.")
                            .arg(largest, 0, 'f', 2)
                      : "The stronger its colour, the likelier a unit is to be on.");
    if (grid.empty()) {
        key_->clear();
        chart_->presentNothing("This data has no slots, so the model has no slot masks.");
        return;
    }
    HeatMap map{.rowTitle = capitalised(report_->noun()),
                .columnTitle = "Unit",
                .columns = QStringList(std::ssize(grid[0]))};
    for (int line = 0; line < std::ssize(grid); ++line) {
        const Domain& domain = masks.segments[line];
        map.rows << qt(domain.name);
        const bool isSegment = domain.segment != Segment::None;
        const auto open = shell_.opener(
            isSegment ? titleOf(domain.segment, report_->run.mainSplit()) : qt(domain.name),
            QString("This %1's mask was learned from its training rows.").arg(report_->noun()),
            report_->evaluation,
            isSegment ? inSegment(domain.segment)
                      : inSlice({.column = report_->run.domains, .value = domain.name}));
        for (int unit = 0; unit < std::ssize(grid[line]); ++unit) {
            const double value = grid[line][unit];
            HeatCell cell{line, unit, value, value, colourOf(domain, line)};
            QString figure = "on " + qt(percent(value)) + " of the time";
            if (layer == Drift) {
                cell.strength = std::abs(value) / largest;
                cell.colour = value > 0 ? colourOfRight() : colourOfWrong();
                figure = QString::asprintf("moved by %+.2f", value);
            }
            cell.tooltip = QString("Unit %1, %2: %3").arg(unit + 1).arg(map.rows.last(), figure);
            if (report_->run.holdOut.empty()) cell.open = open;
            map.cells.push_back(std::move(cell));
        }
    }
    chart_->present(std::move(map));
}

}  // namespace tailscope::ui
