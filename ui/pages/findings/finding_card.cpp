#include "ui/pages/findings/finding_card.h"

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <fmt/format.h>

#include "core/analysis/metrics/answers.h"
#include "core/base/wording.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/workbench/runs.h"
#include "ui/frame/shell.h"
#include "ui/pages/signal/fix_button.h"
#include "ui/style/text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/row_actions.h"

namespace tailscope::ui {
namespace {

QWidget* stepButton(Shell& shell, const Run& run, const NextStep& step, bool isPrimary) {
    if (step.kind == NextStep::Kind::Fix) {
        auto* fix = new FixButton(shell);
        RunSpec like = specOf(run).value_or(ResolvedSpec());
        like.remedy = RunSpec().remedy;
        like.focus.clear();
        dropUnusedHyperparameters(like);
        fix->setTarget(run.dataset, like, step.symbol);
        return fix;
    }
    const QString title = qt(step.title());
    QPushButton* made = button(
        withoutMnemonics(shortened(title, 40)), [&shell, step] { Q_EMIT shell.stepWanted(step); },
        isPrimary ? "primary" : "");
    made->setAccessibleName(title);
    made->setToolTip(asRichText(title));
    return made;
}

QPushButton* saveButton(Shell& shell, const std::string& dataset, const Slice& slice) {
    const bool isSaved = std::ranges::count(shell.state().slices(), slice) > 0;
    QPushButton* save = button(
        isSaved ? "Saved as a slice" : "Save as a slice",
        [&shell, dataset, slice] {
            shell.start(
                {.title = "Save the slice " + qt(slice.name),
                 .isShort = true,
                 .work = [&shell, dataset, slice](Workspace& workspace, const Task& /*task*/) {
                     workspace.saveSlice(dataset, slice);
                     return [&shell] { shell.state().reload(); };
                 }});
        },
        "link");
    save->setEnabled(!isSaved);
    save->setToolTip("A saved slice is scored, compared and gated with every run.");
    return save;
}

}  // namespace

QWidget* findingCard(Shell& shell, const RunFindings& result, const Finding& finding,
                     bool isFirst) {
    const EvaluationPtr& run = result.findings.run;
    const QString title = qt(finding.title);
    const auto open = shell.opener("The utterances of this finding", title, run, finding.outcomes);
    QPushButton* share =
        button(finding.errors > 0 ? qt(fmt::format("{:.0f}%", 100 * finding.share)) : "n/a", open,
               "figure");
    share->setAccessibleName("Share of the errors");
    share->setToolTip("The errors that acting on it would remove. A click lists its utterances.");
    const std::string status = result.statusOf(finding);
    QWidget* figure = panel(column(
        {share,
         paragraph(finding.errors > 0 ? qt(fmt::format("{} of {}", withCommas(finding.errors),
                                                       counted(result.findings.errors, "error")))
                                      : "hides errors",
                   "small"),
         label(capitalised(qt(status)), "small"), spring},
        0));
    figure->setFixedWidth(130);

    QBoxLayout* text = column({paragraph(title, "strong", "Finding title")}, 3);
    if (!finding.detail.empty()) text->addWidget(paragraph(qt(finding.detail), "muted"));
    for (const std::size_t at : finding.examples(*run)) {
        const WrongAnswer wrong = describeWrong(*run, run->outcomes[at], false);
        // The marks isolate a text that runs from right to left.
        const QString line =
            QChar(0x2068) + qt("“" + wrong.text + "”") + QChar(0x2069) +
            qt(fmt::format("   expected {}, got {}", wrong.expected, wrong.predicted));
        QPushButton* edit = iconButton("edit", "Edit “" + shortened(qt(wrong.text), 60) + "”");
        edit->setFixedSize(30, 20);
        edit->setIconSize({14, 14});
        setRole(edit, "tiny");
        QObject::connect(edit, &QPushButton::clicked, edit,
                         [edit, chosen = ChosenRows{run->dataset, {run->outcomes[at].row}}] {
                             RowActions::of(edit)->act(RowAction::Edit, chosen, edit);
                         });
        text->addLayout(row({shortLabel(line, "small"), edit, spring}, 2));
    }
    QBoxLayout* actions = row({stepButton(shell, result.run, finding.next, isFirst),
                               button("Its utterances", open, "link")},
                              8);
    if (!finding.trainingRows.empty()) {
        actions->addWidget(
            button("The training rows",
                   shell.opener("The training rows of this finding", qt(finding.detail),
                                run->dataset, finding.trainingRows),
                   "link"));
    }
    if (finding.slice)
        actions->addWidget(saveButton(shell, result.run.dataset.name, *finding.slice));
    actions->addStretch();
    text->addSpacing(4);
    text->addLayout(actions);
    return card(row({figure, {text, 1}}, 14), 18, 12);
}

}  // namespace tailscope::ui
