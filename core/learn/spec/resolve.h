#pragma once

#include <string>

#include "core/data/dataset.h"
#include "core/learn/spec/run_spec.h"

// From a spec as it was asked for to the one that this machine runs.

namespace tailscope {

/// Fills in what a spec leaves to this machine, and clears what its encoder has no use for. Throws
/// InputError for a device or a precision that the machine lacks.
RunSpec resolveEncoder(RunSpec spec);

/// That, after it has given a parser to data that has only programs. Throws InputError for settings
/// that are another kind of model's.
RunSpec resolveModel(RunSpec spec, const Dataset& dataset);

/// What changes with the local files that a settled spec names; empty if it names none.
std::string filesFingerprint(const RunSpec& spec);

}  // namespace tailscope
