#include "ui/pages/masks/random_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

RandomTab::RandomTab(Shell& shell) : shell_(shell) {
    table_->stackDetails();
    QLabel* guide = paragraph(
        "Random masks are the learned ones with their units shuffled, and ± is their deviation "
        "over 10 trials. A gap is more than noise if it passes both twice that and the learned "
        "score's 95% interval.",
        "small");
    setLayout(row({{chart_, 11}, {card(column({{table_, 1}, guide}, 8)), 10}}, 14));
}

void RandomTab::present(const MaskReport& report) {
    const QString metric = report.evaluation->hasSlots ? "Semantic accuracy" : "Intent accuracy";
    Chart chart{.x = {"Segment"},
                .y = {metric, Axis::Scale::Percent, 0, 1},
                .series = {{"Learned", Series::Shape::Bars, colourOfMethod(report.run.method)},
                           {"Random", Series::Shape::Bars, colourOf(Segment::None)}}};
    ViewTable table{.columns = {{"Segment"},
                                {"Learned", metric + ", with its 95% interval."},
                                {"Random", "The mean and deviation over 10 trials."},
                                {"Learned masks are"},
                                {"n", "The sum of the counts.", true}},
                    .stretch = 3};
    const auto& trials = report.analysis.masks->randomSemanticAccuracy;
    for (const auto& [segment, scores] : report.run.scores.at(report.run.mainSplit())) {
        if (!trials.contains(segment) || !scores.semanticAccuracy) continue;
        const Estimate& learned = *scores.semanticAccuracy;
        const Spread& random = trials.at(segment);
        const Cell randomCell{.text = qt(percent(random.mean)),
                              .detail = QString::asprintf("± %.1f", 100 * random.deviation),
                              .key = random.mean};
        const QString summary =
            QString("%1 %2 with learned masks, and %3 %4 with random ones; %5.")
                .arg(metric, qt(describe(learned)), randomCell.text, randomCell.detail,
                     describeSize(scores.n, scores.distinct));
        const auto open = shell_.opener(titleOf(segment, report.run.mainSplit()),
                                        summary + " The answers are with the learned masks.",
                                        report.evaluation, inSegment(segment));
        const auto x = static_cast<double>(chart.x.categories.size());
        chart.x.categories << qt(scopeName(segment));
        const auto addBar = [&](Series& series, double value, Interval interval) {
            series.marks.push_back(
                {.x = x, .y = value, .interval = interval, .tooltip = summary, .open = open});
        };
        addBar(chart.series[0], learned.value, {learned.low, learned.high});
        addBar(chart.series[1], random.mean,
               {random.mean - random.deviation, random.mean + random.deviation});
        table.rows.push_back({{segmentCell(segment),
                               estimateCell(learned),
                               randomCell,
                               {qt(describe(againstRandom(scores, random)))},
                               countCell(scores.n)},
                              open});
    }
    if (table.rows.empty()) {
        chart_->presentNothing("There is no test set to try them on.");
    } else {
        chart_->present(std::move(chart));
    }
    table_->setTable(std::move(table));
}

}  // namespace tailscope::ui
