#pragma once

#include <QString>

#include "core/workbench/studies/studies.h"
#include "ui/jobs/job_queue.h"

namespace tailscope::ui {

class Shell;

/// A job that trains a study's remaining runs in parallel. The shell's state is reloaded as each
/// run is stored. A failed run is reported as a warning.
Job studyJob(Shell& shell, const QString& title, Study study);

/// "about 40 s on 2 cores". It times a few training steps, so call it on a worker.
QString describeEstimate(const StudyPlan& plan, const Task& task);

}  // namespace tailscope::ui
