#pragma once

// The queues of a log's rows that are picked for training.

#include "core/workbench/review/open_queue.h"
#include "core/workbench/traffic/discovery.h"

namespace tailscope {

inline constexpr std::size_t labellingQueueSize = 100;

/// How far labelling has brought the few-shot learner.
struct LabellingGauge {
    std::int64_t taught = 0;  ///< The confirmed rows that the data set does not have yet.
    /// The shares of the traffic on which it has a clear answer, without those rows and with them.
    double clearBefore = 0;
    double clearNow = 0;
};

struct NextRows {
    Queue queue;
    LabellingGauge gauge;
};

/// The open rows whose labels would teach most: unsure, varied, and weighted by traffic. The
/// learner is first refitted with the rows that are confirmed so far.
NextRows nextRows(Workspace& workspace, const Traffic& traffic, std::size_t most,
                  const Task& task = {});

/// The open rows that are likeliest to have the intent or slot type. For an intent, the last fifth
/// are near misses, which the learner gives another. Throws InputError if no row has the symbol.
Queue similarRows(Workspace& workspace, const Traffic& traffic, const std::string& symbol,
                  std::size_t most, const Task& task = {});

/// Those of the points that are open rows of the log, in the same order.
Queue openRowsAt(Workspace& workspace, const Traffic& traffic, Points points,
                 const Task& task = {});

/// Throws InputError for an unknown name.
const Topic& topicNamed(const Traffic& traffic, const std::string& name);

}  // namespace tailscope
