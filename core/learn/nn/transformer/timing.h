#pragma once

#include "core/learn/nn/transformer/config.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// The seconds that one layer takes.
struct LayerTimes {
    double toRead = 0;   ///< Per subword: the forward pass alone.
    double toLearn = 0;  ///< Per subword: forward, backward and its share of the optimiser step.
};

/// Times a few steps of a layer with dummy weights. `spec` must be resolved.
LayerTimes timeLayer(const TransformerConfig& config, const RunSpec& spec, int texts,
                     int subwordsPerText);

}  // namespace tailscope
