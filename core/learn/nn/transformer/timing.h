#pragma once

#include "core/learn/nn/transformer/config.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// The seconds that one layer takes.
struct LayerTimes {
    double toRead = 0;   ///< For each piece, forward alone.
    double toLearn = 0;  ///< For each piece, forward and backward, with its share of the optimiser.
};

/// From a few steps of a layer with made-up weights, under a settled spec.
LayerTimes timeLayer(const TransformerConfig& config, const RunSpec& spec, int texts,
                     int piecesInEach);

}  // namespace tailscope
