#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/analysis/metrics/comparison.h"

// Checks for an unusable baseline, and for regressions that the significance tests cannot see.

namespace tailscope {

/// Throws InputError for a baseline that would let a worse model pass: one that has under half of
/// the run's rows, or that calls an intent by another name and so is wrong on all its rows.
void checkBaseline(const Comparison& comparison);

/// (name, message) pairs for the failures that do not depend on scores: the run has stopped
/// predicting slots, or calls an intent by a name that the data does not have.
std::vector<std::pair<std::string, std::string>> structuralFailuresOf(const Comparison& comparison,
                                                                      const Evaluation& baseline,
                                                                      const Evaluation& run);

}  // namespace tailscope
