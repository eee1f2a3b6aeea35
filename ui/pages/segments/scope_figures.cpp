#include "ui/pages/segments/scope_figures.h"

#include <QBoxLayout>

#include "ui/frame/shell.h"
#include "ui/models/listing.h"
#include "ui/models/table_model.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

ScopeFigures::ScopeFigures(Shell& shell) : shell_(shell) {
    QBoxLayout* line = row({}, 28);
    for (Figure& figure : figures_) {
        figure.value = button({}, [this, &figure] { open(figure); }, "figure");
        figure.value->setAccessibleName(figure.name);
        figure.value->setToolTip("With its 95% interval; a click lists its utterances.");
        figure.caption = label({}, "small");
        line->addLayout(column({spring, figure.value, figure.caption, spring}, 2));
    }
    setLayout(line);
    hide();
}

void ScopeFigures::present(const SegmentsReportPtr& report) {
    report_ = report;
    const Scores& all = report->group().scores.at(Segment::None);
    setVisible(all.outOfScopeRecall.has_value());
    for (const Figure& figure : figures_) {
        const Cell cell = estimateCell(all.*figure.score);
        figure.value->setText(cell.text);
        figure.caption->setText(figure.name.toLower() + " (" + cell.detail + ')');
    }
}

void ScopeFigures::open(const Figure& figure) {
    const ScoredGroup& group = report_->group();
    Q_EMIT shell_.drillWanted(
        {figure.name,
         figure.value->text() + ' ' + figure.caption->text() + ". " + noteOnAnswers(group),
         [run = group.evaluations.front(),
          isOutOfScope = figure.isOutOfScope](const Task& /*task*/) {
             return listOutcomes(run, [&](const Example& row) {
                 return row.segment != Segment::Original &&
                        (row.intent == run->dataset->traits.outOfScope) == isOutOfScope;
             });
         }});
}

}  // namespace tailscope::ui
