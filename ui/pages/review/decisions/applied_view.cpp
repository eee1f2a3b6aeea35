#include "ui/pages/review/decisions/applied_view.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/programs.h"
#include "core/base/wording.h"
#include "core/workbench/review/retraining.h"
#include "core/workbench/review/reviews.h"
#include "core/workbench/studies/studies.h"
#include "ui/frame/shell.h"
#include "ui/frame/study_job.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString describeWork(RetrainingPlans plans, const Task& task) {
    // The two versions are close enough in size to share one time estimate.
    StudyPlan& both = plans[1];
    std::ranges::move(plans[0].runs, std::back_inserter(both.runs));
    if (both.remaining() == 0) return "Both versions are trained already.";
    return qt(counted(static_cast<std::int64_t>(both.remaining()), "run") + " to train: ") +
           describeEstimate(both, task) + '.';
}

ViewTable appliedTable(const AppliedReview& review) {
    const bool ofPrograms = hasOnlyPrograms(*review.before);
    ViewTable table{
        .columns = {{"Utterance"}, {ofPrograms ? "Split" : "Intent"}, {"Who"}, {"Decision"}}};
    for (const Disagreement& disagreement : review.disagreements) {
        const Example& example = review.before->examples[disagreement.row];
        for (const Decision& decision : disagreement.decisions) {
            table.rows.push_back({{{qt(example.text)},
                                   {ofPrograms ? qt(nameOf(example.split)) : qt(example.intent)},
                                   {qt(decision.who)},
                                   {qt(describe(decision))}}});
        }
    }
    return table;
}

}  // namespace

AppliedView::AppliedView(Shell& shell, std::function<void()> onBack)
    : shell_(shell),
      back_(button("Back to the queue", std::move(onBack))),
      retrain_(button(
          "Retrain and compare", [this] { retrain(); }, "primary", "play")),
      disagreementsCard_(card(column(
          {paragraph("Reviewers disagree on these rows, so they are left as they were.", "badge"),
           {disagreements_, 1}},
          6))) {
    time_->setAlignment(Qt::AlignRight);
    QWidget* banner = card(row(
        {{column({title_, text_}, 4), 1}, column({row({spring, back_, retrain_}, 8), time_}, 6)},
        24));
    setLayout(column({banner, {disagreementsCard_, 100}, {differenceCard_, 100}, spring}));
    connect(requests_, &Requests::failed, time_, &QLabel::setText);
}

void AppliedView::present(const AppliedReview& review) {
    const bool changed = review.after != review.before;
    if (changed) showVersion(review.after->ref);
    title_->setText(changed ? qt(after_.toString() + " is ready") : "No row changed");
    QStringList sentences;
    if (review.kept > 0) sentences << qt(counted(review.kept, "kept row") + " will not come back.");
    sentences << (changed ? qt(before_.toString() + " stays as it was.")
                          : "There is no new version.");
    text_->setText(sentences.join(' '));
    differenceCard_->setVisible(changed && !isLog(*review.after));
    offerRetraining(changed && !isLog(*review.after));
    disagreements_->setTable(appliedTable(review));
    disagreementsCard_->setHidden(review.disagreements.empty());
}

void AppliedView::present(const Dataset& version, const QString& summary) {
    showVersion(version.ref);
    title_->setText(qt("What changed in " + version.ref.toString()));
    text_->setText((summary + " Retraining shows whether that helped.").trimmed());
    differenceCard_->show();
    offerRetraining(true);
    disagreementsCard_->hide();
}

void AppliedView::offerRetraining(bool offered) {
    retrain_->setVisible(offered);
    time_->setVisible(offered);
    offered ? estimate() : requests_->cancel();
}

void AppliedView::showVersion(const DatasetRef& version) {
    before_ = versionBefore(shell_.state().versions(), version).value_or(version);
    after_ = version;
    difference_->present(before_, after_);
}

void AppliedView::takeFocus() {
    (retrain_->isVisible() && retrain_->isEnabled() ? retrain_ : back_)->setFocus();
}

void AppliedView::estimate() {
    time_->setText("Timing a few steps…");
    requests_->ask(
        shell_.state().path(),
        [before = before_, after = after_](Workspace& workspace, const Task& task) {
            return describeWork(planRetraining(workspace, before, after, task), task);
        },
        [this](const QString& work) { time_->setText(work); });
}

void AppliedView::retrain() {
    back_->setFocus();
    retrain_->setEnabled(false);
    shell_.start(
        {.title = qt("Retrain " + before_.toString() + " and " + after_.toString()),
         .work = [&shell = shell_, before = before_, after = after_](
                     Workspace& workspace, const Task& task) -> Continuation {
             // Compare will show the selected run's seeds against the previous version's.
             return [&shell, run = runRetraining(
                                 workspace, planRetraining(workspace, before, after, task), task)] {
                 shell.state().select(run.dataset, run.id);
                 Q_EMIT shell.pageWanted("Compare");
             };
         },
         .onEnd =
             [this](const JobEnd& /*end*/) {
                 retrain_->setEnabled(true);
                 estimate();
                 return false;
             }});
}

}  // namespace tailscope::ui
