#pragma once

// How a run uses its encoder when `tune` is not given.

#include "core/data/dataset.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// The setting of the spec that only a trained network has, such as "the method dmg"; or empty.
std::string networkSettingIn(const RunSpec& spec);

struct TuneChoice {
    std::string tune;
    std::string reason;  ///< A sentence; empty if the spec's other settings decided.
};

/// For a model of intents, whatever its own `tune`. It may ask the hub about the encoder.
TuneChoice chooseTune(const RunSpec& spec, const Dataset& dataset);

}  // namespace tailscope
