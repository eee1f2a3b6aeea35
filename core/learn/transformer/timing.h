#pragma once

#include "core/learn/run_spec.h"
#include "core/learn/transformer/shape.h"

namespace tailscope {

/// The seconds that one layer takes.
struct LayerTimes {
    double toRead = 0;   ///< For each piece, forward alone.
    double toLearn = 0;  ///< For each piece, forward and backward, with its share of the optimiser.
};

/// From a few steps of a layer with made-up weights, under a settled spec.
LayerTimes timeLayer(const Shape& shape, const RunSpec& spec, int texts, int piecesInEach);

}  // namespace tailscope
