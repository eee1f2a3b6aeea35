#pragma once

#include "core/learn/nn/kernels/kernels.h"

// The product of a layer's rows and its weights in 8-bit integers, for prediction. Weights are
// signed, with a scale for each column. Rows are unsigned, with a scale and a zero point for each,
// so a row's result does not depend on the others in its batch.

namespace tailscope::kernels {

/// Four steps of the depth share a 32-bit lane.
inline constexpr Size int8Group = 4;

/// out = rows * weights + bias, for the columns from `first` up to `end`.
struct Int8Product {
    Size rows = 0;
    Size depth = 0;
    Size columns = 0;
    Size first = 0;  ///< A multiple of the panel's width.
    Size end = 0;
    const float* left = nullptr;
    /// [panel, depth / 4, column of the panel, 4], padded with zeros.
    const std::int8_t* weights = nullptr;
    // One for each column, padded to whole panels.
    const float* scales = nullptr;
    const std::int32_t* sums = nullptr;  ///< Of the column's integers.
    const float* bias = nullptr;
    float* out = nullptr;
};

/// Rows are quantised this many at a time.
inline constexpr Size int8BlockRows = 120;

struct Int8Kernel {
    const char* name;
    Size panelWidth;
    int levels;  ///< A row's largest integer.
    /// `scratch` has `int8BlockRows * (depth / 4 + 16)` floats.
    void (*multiply)(const Int8Product&, float* scratch);
};

/// Those that this CPU can run, fastest first. Without AVX2 there is none.
std::vector<const Int8Kernel*> supportedInt8();

/// The fastest that TAILSCOPE_KERNELS allows, or null.
const Int8Kernel* chosenInt8();

}  // namespace tailscope::kernels
