#include "ui/pages/compare/fix_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

struct Measure {
    QString name;
    QString meaning;
    std::optional<Estimate> without;
    std::optional<Estimate> with;
    Cell change;
    std::int64_t n = 0;
    /// The outcomes that each side's score is computed from. Null for all of them.
    const std::vector<std::size_t>* rowsWithout = nullptr;
    const std::vector<std::size_t>* rowsWith = nullptr;
};

ViewTable tableOf(Shell& shell, const Comparison& comparison, const Fix& fix) {
    const LabelScores& before = fix.without.symbol;
    const LabelScores& after = fix.with.symbol;
    const QString name = qt(fix.symbol.name);
    const std::vector<Measure> measures{
        {"F1 of " + name, "The harmonic mean of its recall and precision.", before.f1, after.f1,
         deltaCell({.delta = fix.gain}), before.n, &before.outcomes, &after.outcomes},
        {"Recall", "Of the rows with " + name + ", the share that is found.", before.recall,
         after.recall, Cell(), before.n, &before.outcomes, &after.outcomes},
        {"Precision", "Of the rows that are taken for " + name + ", the share that has it.",
         before.precision, after.precision, Cell(), before.n, &before.outcomes, &after.outcomes},
        {"Competing examples",
         "Accuracy on the rows that lack it and have a trigger: " + qt(joined(fix.triggers, ", ")),
         fix.competing.a, fix.competing.b, deltaCell(fix.competing), fix.competing.n,
         &fix.without.competingOutcomes, &fix.with.competingOutcomes},
        {"Overall", metricOf(comparison) + " on all the rows.", fix.overall.a, fix.overall.b,
         deltaCell(fix.overall), fix.overall.n}};
    ViewTable table{.columns = {{"Measure"},
                                {"Without the remedy", "A, with its 95% interval."},
                                {"With it", "B, with its 95% interval."},
                                {"Change", "In points, with its 95% interval."},
                                {"n", "The sum of the counts.", true}}};
    for (const Measure& measure : measures) {
        const auto cellOf = [&](const QString& side, const std::optional<Estimate>& score,
                                const EvaluationPtr& run, const std::vector<std::size_t>* rows) {
            const QString title = measure.name + ", " + side;
            const QString summary =
                qt(describe(score)) + " over all seeds; the answers below are from one.";
            return clickable(estimateCell(score),
                             rows != nullptr
                                 ? shell.opener(title, summary, run, *rows)
                                 : shell.opener(title, summary, run, inSegment(Segment::None)));
        };
        const Cell with =
            cellOf("with the remedy", measure.with, comparison.b[0], measure.rowsWith);
        table.rows.push_back(
            {{{.text = measure.name, .tooltip = measure.meaning},
              cellOf("without the remedy", measure.without, comparison.a[0], measure.rowsWithout),
              with,
              measure.change,
              countCell(measure.n)},
             with.open});
    }
    return table;
}

}  // namespace

FixTab::FixTab(Shell& shell)
    : shell_(shell),
      review_(button("Review these rows",
                     [this] {
                         shell_.state().setSymbol(symbol_);
                         Q_EMIT shell_.pageWanted("Review");
                     })),
      adviceCard_(card(
          column({label("What would help", "heading"), advice_, row({review_, spring}), spring}, 8),
          16, 14)) {
    verdict_->setContentsMargins(10, 0, 10, 0);
    adviceCard_->setFixedWidth(300);
    setLayout(row({{card(column({verdict_, {figures_, 1}}, 8), 10, 14), 1}, adviceCard_}, 12));
    connect(requests_, &Requests::failed, verdict_, &QLabel::setText);
}

void FixTab::present(const RunComparisonPtr& result, const std::string& symbol) {
    verdict_->setText("Weighing the gain against the cost…");
    figures_->setTable({});
    adviceCard_->hide();
    requests_->ask(
        shell_.state().path(),
        [result, symbol](Workspace& workspace, const Task& task) {
            const Comparison& comparison = result->comparison;
            return judgeFix(workspace, comparison, findSymbol(*comparison.b[0]->dataset, symbol),
                            task);
        },
        [this, result](const Fix& fix) { showFix(result, fix); });
}

void FixTab::showFix(const RunComparisonPtr& result, const Fix& fix) {
    symbol_ = fix.symbol;
    verdict_->setText(qt(fix.verdict));
    figures_->setTable(tableOf(shell_, result->comparison, fix));
    advice_->setText(qt(joined(fix.advice, "\n\n")));
    review_->setHidden(fix.suspects.empty());
    adviceCard_->setHidden(fix.advice.empty());
}

}  // namespace tailscope::ui
