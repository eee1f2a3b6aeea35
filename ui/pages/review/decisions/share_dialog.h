#pragma once

#include "ui/pages/review/queue/queue.h"

class QWidget;

namespace tailscope::ui {

class Shell;

/// Writes the queue's rows as one CSV sheet for each reviewer.
void openShareDialog(Shell& shell, QWidget* parent, QueuePtr queue);

}  // namespace tailscope::ui
