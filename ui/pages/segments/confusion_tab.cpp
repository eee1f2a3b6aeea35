#include "ui/pages/segments/confusion_tab.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// As many as the smallest window shows without scrolling.
constexpr std::size_t fewLabels = 13;

/// The cells off the diagonal, largest first.
std::vector<const ConfusionCell*> mistakesOf(const Confusion& confusion) {
    std::vector<const ConfusionCell*> mistakes;
    for (const ConfusionCell& cell : confusion.cells) {
        if (cell.gold != cell.predicted) mistakes.push_back(&cell);
    }
    std::ranges::stable_sort(mistakes, std::greater(), &ConfusionCell::weight);
    return mistakes;
}

/// At most `most` labels: those of the largest mistakes, and then any others.
std::set<std::size_t> mostConfused(const Confusion& confusion, std::size_t most) {
    std::set<std::size_t> labels;
    for (const ConfusionCell* cell : mistakesOf(confusion)) {
        if (labels.size() + 2 > most) break;
        labels.insert({cell->gold, cell->predicted});
    }
    for (std::size_t at = 0; at < confusion.labels.size() && labels.size() < most; ++at) {
        labels.insert(at);
    }
    return labels;
}

/// A weight has a fraction as a mean of seeds, or when an utterance has two gold labels.
QString describeWeight(double weight) {
    return weight < 9.95 ? QString::number(std::round(10 * weight) / 10)
                         : qt(withCommas(std::llround(weight)));
}

}  // namespace

ConfusionTab::ConfusionTab(Shell& shell)
    : shell_(shell),
      extent_(
          comboBox("Intents shown", {QString("%1 most confused").arg(fewLabels), "Every intent"})) {
    matrix_->addControl(extent_);
    setLayout(
        row({{matrix_, 3},
             {card(column({label("Largest mistakes", "heading"), {mistakesOrEmpty_, 1}}, 6)), 2}},
            14));
    connect(extent_, &QComboBox::activated, this, [this] { showMatrix(); });
}

void ConfusionTab::present(const SegmentsReportPtr& report, Segment scope) {
    if (report == report_ && scope == scope_) return;
    report_ = report;
    scope_ = scope;
    extent_->hide();
    matrix_->presentNothing("Counting…");
    mistakes_->setTable({});
    requests_->ask(
        [report, scope](const Task& /*task*/) {
            return std::make_shared<const Confusion>(
                intentConfusion(report->group().evaluations, inSegment(scope), report->weighting));
        },
        [this](const std::shared_ptr<const Confusion>& confusion) {
            confusion_ = confusion;
            extent_->setVisible(confusion->labels.size() > fewLabels);
            showMatrix();
            showMistakes();
        });
}

std::function<void()> ConfusionTab::opener(const ConfusionCell& cell) const {
    const QString gold = qt(confusion_->labels[cell.gold]);
    const QString verdict = cell.gold == cell.predicted
                                ? ", recognised"
                                : ", taken for " + qt(confusion_->labels[cell.predicted]);
    return shell_.opener(
        {gold + verdict, titleOf(*report_, scope_) + ". " + noteOnAnswers(report_->group()),
         [evaluation = report_->group().evaluations.front(),
          shared = std::shared_ptr<const ConfusionCell>(confusion_, &cell)](const Task& /*task*/) {
             return listOutcomes(evaluation, shared->outcomes);
         }});
}

void ConfusionTab::showMatrix() {
    const std::vector<std::string>& labels = confusion_->labels;
    HeatMap map{.rowTitle = "Gold intent", .columnTitle = "Predicted intent"};
    std::vector<int> places(labels.size(), -1);
    for (const std::size_t at :
         mostConfused(*confusion_, extent_->currentIndex() == 0 ? fewLabels : labels.size())) {
        places[at] = static_cast<int>(map.rows.size());
        map.rows << qt(labels[at]);
    }
    map.columns = map.rows;

    std::vector<double> totals(labels.size());
    for (const ConfusionCell& cell : confusion_->cells) totals[cell.gold] += cell.weight;
    for (const ConfusionCell& cell : confusion_->cells) {
        if (places[cell.gold] < 0 || places[cell.predicted] < 0) continue;
        const double share = cell.weight / totals[cell.gold];
        const bool right = cell.gold == cell.predicted;
        // Mistakes are small shares but matter most, so a square root strengthens their colour.
        map.cells.push_back(
            {places[cell.gold], places[cell.predicted], cell.weight,
             right ? 0.4 * share : std::sqrt(share), right ? colourOfRight() : colourOfWrong(),
             describeWeight(cell.weight),
             qt("Gold " + labels[cell.gold] + ", predicted " + labels[cell.predicted]) + '\n' +
                 describeWeight(cell.weight) + " of " + describeWeight(totals[cell.gold]) + " (" +
                 qt(percent(share)) + ')',
             opener(cell)});
    }
    matrix_->present(std::move(map));
}

void ConfusionTab::showMistakes() {
    ViewTable table{.columns = {{"Gold"}, {"Taken for"}, {"n", {}, true}}, .stretch = 1};
    for (const ConfusionCell* cell : mistakesOf(*confusion_)) {
        table.rows.push_back({{{qt(confusion_->labels[cell->gold])},
                               {qt(confusion_->labels[cell->predicted])},
                               {.text = describeWeight(cell->weight), .key = cell->weight}},
                              opener(*cell)});
    }
    if (table.rows.empty()) {
        mistakesOrEmpty_->showEmpty({.icon = "check", .title = "Every intent is right"});
    } else {
        mistakesOrEmpty_->showContent();
    }
    mistakes_->setTable(std::move(table));
}

}  // namespace tailscope::ui
