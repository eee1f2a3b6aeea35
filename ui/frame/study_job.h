#pragma once

#include <QString>

#include "core/workbench/studies/studies.h"
#include "ui/jobs/job_queue.h"

namespace tailscope::ui {

class Shell;

/// Trains what is left of a study, across the cores. The shell's state is reloaded as each run is
/// stored, and a run that fails becomes one of the job's warnings.
Job studyJob(Shell& shell, const QString& title, Study study);

/// "about 40 s on 2 cores". It trains for a moment to find out, so it belongs on a worker.
QString describeEstimate(const StudyPlan& plan, const Task& task);

}  // namespace tailscope::ui
