#pragma once

#include "core/learn/train/loop.h"

namespace tailscope {

/// Trains the few-shot model of intents and, for data with slots, a small network to tag them. The
/// spec, the data set and the parts must outlive the result.
Fitted fitFewShot(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts,
                  const LoopOptions& options, const Task& task);

}  // namespace tailscope
