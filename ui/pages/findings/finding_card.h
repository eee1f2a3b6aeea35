#pragma once

#include "core/workbench/evaluation/run_findings.h"

class QWidget;

namespace tailscope::ui {

class Shell;

/// One finding: its share of the errors, its sentence, three examples, and its next step.
QWidget* findingCard(Shell& shell, const RunFindings& result, const Finding& finding, bool isFirst);

}  // namespace tailscope::ui
