#pragma once

#include <QString>
#include <vector>

#include "core/workbench/review/open_queue.h"

// Describes one tab of the Review page.

namespace tailscope::ui {

struct QueueInfo {
    QueueKind kind = QueueKind::Diluting;
    QString title;
    QString advice;  ///< Explains what the rows are, and how to review them.
    QString adviceOnPrograms;
    bool hasSymbol = false;
    bool samplesLog = false;  ///< True for the only queue of a log. `kind` is then ignored.
};

/// All queues, in tab order. To add a queue, add a row to this table.
const std::vector<QueueInfo>& queueTable();

}  // namespace tailscope::ui
