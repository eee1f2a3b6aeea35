#include "ui/frame/job_strip.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <cmath>

#include "core/base/wording.h"
#include "ui/jobs/job_queue.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

constexpr int barSteps = 1000;

QString describeEnd(const JobEnd& end) {
    switch (end.status) {
        case JobEnd::Status::Stopped: return "Stopped: " + end.title + ".";
        case JobEnd::Status::Failed: return "Failed: " + end.title + ".";
        case JobEnd::Status::Done: break;
    }
    return "Done in " + qt(duration(end.seconds)) + ": " + end.title + ".";
}

QString describeTimeLeft(double seconds) {
    return seconds < 9.5 ? QString("about %1 s left").arg(std::max(1L, std::lround(seconds)))
                         : "about " + qt(duration(seconds)) + " left";
}

}  // namespace

JobStrip::JobStrip(JobQueue& jobs, QWidget* corner)
    : jobs_(jobs),
      hidesWhenIdle_(corner == nullptr),
      stop_(button(
          "Stop",
          [this] {
              if (jobs_.isBusy()) jobs_.stop(jobs_.entries().front().id);
          },
          "quiet", "stop")),
      stopAll_(button("Stop all", [this] { jobs_.stopAll(); }, "quiet")) {
    setRole(this, "bottomBar");
    setAccessibleName("Jobs");
    setFixedHeight(34);
    bar_->setAccessibleName("Progress");
    bar_->setTextVisible(false);
    bar_->setMaximumWidth(220);
    stage_->setMinimumWidth(100);  // Keeps a long title from taking all the width.
    timeLeft_->setMinimumWidth(140);
    if (corner != nullptr) stop_->setShortcut(QKeySequence("Ctrl+."));
    stop_->setToolTip("Stop this job (Ctrl+.)");
    setLayout(padded(row({title_, {stage_, 1}, bar_, timeLeft_, stop_, stopAll_}, 12), 24, 0));
    if (corner != nullptr) layout()->addWidget(corner);

    connect(&jobs, &JobQueue::ended, this,
            [this](const JobEnd& end) { lastEnd_ = describeEnd(end); });
    connect(&jobs, &JobQueue::entriesChanged, this, [this] { refresh(); });
    connect(&jobs, &JobQueue::progressed, this, [this] { refresh(); });
    refresh();
}

void JobStrip::refresh() {
    const bool busy = jobs_.isBusy();
    if (hidesWhenIdle_) setVisible(busy);
    for (QWidget* part : std::initializer_list<QWidget*>{title_, bar_, timeLeft_, stop_}) {
        part->setVisible(busy);
    }
    stopAll_->setVisible(jobs_.entries().size() > 1);
    if (!busy) {
        stage_->setText(lastEnd_);
        return;
    }
    const Progress progress = jobs_.progress();
    const auto left = jobs_.secondsLeft();
    title_->setText(jobs_.entries().front().job.title);
    stage_->setText(jobs_.isStopping() ? "Stopping…" : qt(progress.stage));
    bar_->setMaximum(progress.fraction ? barSteps : 0);
    bar_->setValue(qRound(barSteps * progress.fraction.value_or(0)));
    timeLeft_->setText(left ? describeTimeLeft(*left) : QString());
    stop_->setEnabled(!jobs_.isStopping());
    stopAll_->setText(QString("Stop all %1").arg(jobs_.entries().size()));
}

}  // namespace tailscope::ui
