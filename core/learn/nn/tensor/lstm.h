#pragma once

#include "core/learn/nn/tensor/aten.h"

// An LSTM on packed rows. The inputs' part of the gates is computed beforehand in one product, and
// the weights' gradient afterwards in another. Only the recurrent product is left in the loop.

namespace tailscope {

/// Packed rows in time-major order: every sequence's first row, then every second row, and so on.
/// Within a step, the longest sequence comes first.
struct TimeMajorOrder {
    /// `starts` has each sequence's first row, and then the end.
    TimeMajorOrder(const std::vector<std::int64_t>& starts, bool isBackwards);

    Tensor order;                     ///< The row indices, in time-major order.
    Tensor places;                    ///< The inverse permutation of `order`.
    std::vector<std::int64_t> sizes;  ///< The number of rows in each step.
};

/// Runs the LSTM from a zero state. `gates` is the inputs' part of the gates, in time-major order,
/// and `weights` is the recurrent matrix.
Tensor lstmForward(const Tensor& gates, const Tensor& weights, const TimeMajorOrder& timeMajor);

/// One step, outside autograd. A row of `states` is h and then c; undefined means zeros.
Tensor lstmStep(Tensor gates, const Tensor& weights, const Tensor& states);

}  // namespace tailscope
