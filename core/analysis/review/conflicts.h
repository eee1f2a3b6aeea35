#pragma once

#include "core/analysis/review/queues.h"
#include "core/base/task.h"

namespace tailscope {

/// The rows that share a text and differ in their labels, each group together and its most
/// suspicious row first. It trains no model. A row of another split is shown beside the training
/// rows that it conflicts with.
std::vector<ReviewItem> conflictQueue(const Dataset& dataset, Split split, const Task& task = {});

}  // namespace tailscope
