#pragma once

#include <QString>
#include <vector>

#include "core/workbench/review/open_queue.h"

// The tabs of the Review page.

namespace tailscope::ui {

struct QueueInfo {
    QueueKind kind = QueueKind::Diluting;
    QString title;
    QString advice;  ///< What the rows are, and how to take them.
    QString adviceOnPrograms;
    bool hasSymbol = false;
    bool samplesLog = false;  ///< The one queue of a log, whatever `kind` says.
};

/// In the order of the tabs. A new queue is one row of this table.
const std::vector<QueueInfo>& queueTable();

}  // namespace tailscope::ui
