#pragma once

#include "core/learn/review/out_of_fold.h"

namespace tailscope {

/// Most suspicious first. It includes rows that are already decided; see `ReviewedRows`.
std::vector<ReviewItem> buildQueue(const OutOfFoldPredictions& outOfFold,
                                   const QueueRequest& request, const Task& task = {});

}  // namespace tailscope
