#pragma once

#include "core/learn/nn/tensor/aten.h"

// An LSTM on packed rows. What each row adds to the gates is worked out beforehand, in one product;
// so is the weights' gradient afterwards. Only the product with the last output is left in the
// loop.

namespace tailscope {

/// Sequences' rows in the order of time: all the first ones, then all the second, and so on. The
/// longest sequence comes first in each step.
struct TimeMajorOrder {
    /// `starts` has each sequence's first row, and then the end.
    TimeMajorOrder(const std::vector<std::int64_t>& starts, bool isBackwards);

    Tensor order;                     ///< The rows.
    Tensor places;                    ///< For each row, its place in that order.
    std::vector<std::int64_t> sizes;  ///< Of each step.
};

/// The outputs for `gates` in the order of time, from a state of zeros. `weights` take an output
/// to the next step's gates.
Tensor lstmForward(const Tensor& gates, const Tensor& weights, const TimeMajorOrder& timeline);

/// One step, outside autograd. A state is an output and then a memory; an undefined one is zeros.
Tensor lstmStep(Tensor gates, const Tensor& weights, const Tensor& states);

}  // namespace tailscope
