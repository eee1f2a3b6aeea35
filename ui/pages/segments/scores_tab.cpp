#include "ui/pages/segments/scores_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <functional>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "ui/charts/chart_card.h"
#include "ui/dialogs/datasets/slice_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {
namespace {

/// A segment or a slice: one category on the chart's x axis.
struct Part {
    Cell name;
    QString title;
    RowFilter filter;
    std::function<const Scores*(const ScoredGroup&)> scoresOf;  ///< Null where a group has none.
};

/// Slices are preceded by "all", for reference.
std::vector<Part> partsOf(const SegmentsReport& report, ScoresTab::Cut cut) {
    const bool ofDomains = cut == ScoresTab::Cut::Domains;
    const bool ofSlices = cut == ScoresTab::Cut::Slices || ofDomains;
    const bool ofTails =
        cut == ScoresTab::Cut::Tails || (!ofSlices && report.group().scores.size() == 1);
    const auto slices =
        ofDomains ? &ScoredGroup::domains : (ofTails ? &ScoredGroup::tails : &ScoredGroup::slices);
    std::vector<Part> parts;
    for (const auto& [segment, unused] : report.group().scores) {
        if ((ofSlices || ofTails) && segment != Segment::None) continue;
        parts.push_back({segmentCell(segment), titleOf(report, segment), inSegment(segment),
                         [segment](const ScoredGroup& group) {
                             const auto found = group.scores.find(segment);
                             return found == group.scores.end() ? nullptr : &found->second;
                         }});
    }
    for (std::size_t at = 0; (ofSlices || ofTails) && at < (report.group().*slices).size(); ++at) {
        const Slice& slice = (report.group().*slices)[at].slice;
        Cell name = sliceCell(slice);
        if (slice.name == scopeName(Segment::None)) name.text = "slice " + name.text;
        parts.push_back(
            {name, name.tooltip, inSlice(slice),
             [at, slices](const ScoredGroup& group) { return &(group.*slices)[at].scores; }});
    }
    return parts;
}

/// One bar, and one row of the table.
struct Figure {
    const ScoredGroup* group = nullptr;
    const Part* part = nullptr;
    const Scores* scores = nullptr;
    std::optional<Estimate> estimate;
    QString summary;
    std::function<void()> open;
};

/// Ordered by part, then by group.
std::vector<Figure> figuresOf(Shell& shell, const SegmentsReport& report,
                              const std::vector<Part>& parts, const Metric& metric) {
    std::vector<Figure> figures;
    for (const Part& part : parts) {
        for (const ScoredGroup& group : report.groups) {
            const Scores* scores = part.scoresOf(group);
            if (scores == nullptr) continue;
            Figure figure{&group, &part, scores, metric.of(*scores, *group.evaluations.front())};
            figure.summary = metric.title + ' ' + qt(describe(figure.estimate)) + "; " +
                             describeSize(scores->n, scores->distinct) + '.';
            figure.open = shell.opener(part.title, figure.summary + ' ' + noteOnAnswers(group),
                                       group.evaluations.front(), part.filter);
            figures.push_back(std::move(figure));
        }
    }
    return figures;
}

/// With one method, bars are coloured by segment. With several, they are coloured by method.
Chart chartOf(const SegmentsReport& report, const std::vector<Figure>& figures,
              const Metric& metric, const QString& kind) {
    Chart chart{.x = {kind}, .y = {metric.title, Axis::Scale::Percent, 0, 1}};
    for (const ScoredGroup& group : report.groups) {
        chart.series.push_back({qt(group.name), Series::Shape::Bars, colourOf(report, group)});
    }
    for (const Figure& figure : figures) {
        const Cell& name = figure.part->name;
        if (!chart.x.categories.contains(name.text)) chart.x.categories << name.text;
        const auto& estimate = figure.estimate;
        if (!estimate) continue;
        chart.series[figure.group - report.groups.data()].marks.push_back(
            {.x = static_cast<double>(chart.x.categories.size() - 1),
             .y = estimate->value,
             .interval = Interval{estimate->low, estimate->high},
             .colour = report.groups.size() == 1 ? name.swatch : QColor(),
             .note = "n = " + qt(withCommas(figure.scores->n)),
             .tooltip =
                 capitalised(name.text) + ", " + qt(figure.group->name) + '\n' + figure.summary,
             .open = figure.open});
    }
    return chart;
}

ViewTable segmentsTable(const SegmentsReport& report, const std::vector<Figure>& figures,
                        const Metric& metric, const QString& kind) {
    const bool several = report.groups.size() > 1;
    ViewTable table{
        .columns = {{kind},
                    {metric.title, metric.explanation + " With its 95% interval."},
                    {"n", "The sum of the counts.", true},
                    {"Distinct", "Different texts; the intervals rest on these.", true}},
        .stretch = 1};
    if (several) table.columns.insert(table.columns.begin() + 1, {"Run"});
    for (const Figure& figure : figures) {
        TableRow line{{figure.part->name, estimateCell(figure.estimate),
                       countCell(figure.scores->n), countCell(figure.scores->distinct)},
                      figure.open};
        if (several) {
            line.cells.insert(line.cells.begin() + 1, {.text = qt(figure.group->name),
                                                       .swatch = colourOf(report, *figure.group)});
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

QString notesOf(const SegmentsReport& report) {
    const Run& run = report.run();
    QStringList notes;
    for (const std::string& note : run.allNotes()) notes << qt(note);
    for (const ScoredGroup& group : report.groups) {
        if (group.lacksSlots() && !report.group().lacksSlots()) {
            notes << qt(group.name) + " predicts no slots, so it has only an intent accuracy.";
        }
    }
    if (report.groupsLeftOut > 0) {
        notes << "Left out: " +
                     qt(counted(static_cast<std::int64_t>(report.groupsLeftOut), "older setting")) +
                     ". Select one of their runs to see it.";
    }
    return notes.join(' ');
}

QString guideTo(const SegmentsReport& report) {
    QStringList lines;
    for (const Segment segment : {Segment::Head, Segment::Tail, Segment::Original}) {
        // With several methods the table needs the space, and its tooltips explain the segments.
        if (report.groups.size() > 1 || !report.group().scores.contains(segment)) continue;
        lines << capitalised(qt(nameOf(segment))) + ": " + explain(segment).toLower();
    }
    lines << qt(report.group().evaluations.front()->dataset->traits.frequencies)
          << "Ranges are 95% intervals. A click on a bar or a row lists its utterances.";
    lines.removeAll(QString());
    return lines.join('\n');
}

}  // namespace

ScoresTab::ScoresTab(Shell& shell, Cut cut)
    : shell_(shell),
      cut_(cut),
      ofSlices_(cut == Cut::Slices),
      chart_(new ChartCard(std::array{"Score by segment", "Score by familiarity", "Score by slice",
                                      "Score by domain"}
                               .at(static_cast<int>(cut)))),
      table_(new FigureTable(
          std::array{"Scores", "Familiarity scores", "Slice scores", "Domain scores"}.at(
              static_cast<int>(cut)))) {
    QBoxLayout* side = column({{table_, 1}, notes_, guide_}, 8);
    if (ofSlices_) {
        QPushButton* edit = button("Edit a slice", {});
        edit->setAccessibleName("Edit a slice");
        edit->setMenu(new QMenu(edit));
        editMenu_ = edit->menu();
        side->addLayout(row(
            {button("New slice…", [this] { openSliceDialog(shell_, this); }), edit, spring}, 8));
    }
    setLayout(row({{chart_, 1}, {card(side), 1}}, 14));
}

void ScoresTab::present(const SegmentsReportPtr& report, const Metric& metric) {
    const QString kind =
        std::array{"Segment", "Segment", "Slice", "Domain"}.at(static_cast<int>(cut_));
    const std::vector<Part> parts = partsOf(*report, cut_);
    const std::vector<Figure> figures = figuresOf(shell_, *report, parts, metric);
    chart_->present(chartOf(*report, figures, metric, kind));
    notes_->setText(notesOf(*report));
    notes_->setHidden(cut_ != Cut::Segments || notes_->text().isEmpty());
    guide_->setText(guideTo(*report));
    guide_->setHidden(cut_ != Cut::Segments);
    table_->setRowHeights(figures.size() > 4 ? 36 : 52);
    table_->setTable(segmentsTable(*report, figures, metric, kind));
    if (ofSlices_) {
        editMenu_->clear();
        for (const SliceScores& each : report->group().slices) {
            editMenu_->addAction(
                withoutMnemonics(qt(each.slice.name)), this,
                [this, slice = each.slice] { openSliceDialog(shell_, this, slice); });
        }
    }
    // With one method the table is narrow, and the bars can have the room.
    static_cast<QBoxLayout*>(layout())->setStretch(0, report->groups.size() > 1 ? 9 : 13);
    static_cast<QBoxLayout*>(layout())->setStretch(1, 10);
}

}  // namespace tailscope::ui
