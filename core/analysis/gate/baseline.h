#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/analysis/metrics/comparison.h"

// Ways in which a comparison with a baseline says nothing, or a change hides from the tests.

namespace tailscope {

/// Throws InputError for a baseline that would let a worse model pass: one that has under half of
/// the run's rows, or that calls an intent by another name and so is wrong on all its rows.
void checkBaseline(const Comparison& comparison);

/// Why the run fails whatever its scores are, by a name for each reason: it has stopped giving
/// slots, or calls an intent by a name that the data does not have.
std::vector<std::pair<std::string, std::string>> structuralFailuresOf(const Comparison& comparison,
                                                                      const Evaluation& baseline,
                                                                      const Evaluation& run);

}  // namespace tailscope
