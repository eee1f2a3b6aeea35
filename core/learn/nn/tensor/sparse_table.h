#pragma once

#include <vector>

#include "core/learn/nlu/input.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// An embedding table that learns only the rows in use. A batch touches a hundredth of the table,
/// so a dense gradient and optimiser step would cost more than all the rest of a small model.
///
/// Autograd stops at the sums that `sum` returns. `step` carries their gradients on to the rows,
/// by Adagrad with one running sum of squares for each row.
class SparseTable {
public:
    /// `rate` multiplies the run's learning rate. Without `startingSquares`, a row's first step
    /// would be full size however small its gradient.
    SparseTable(Tensor weights, double rate, float startingSquares);

    /// The weighted sum of each bag's rows. Without grad mode it changes nothing in the table.
    Tensor sum(Bags bags);

    /// Applies, and forgets, the gradients of the sums made since the last step.
    void step(double learningRate);

    [[nodiscard]] const Tensor& weights() const { return weights_; }
    [[nodiscard]] const Tensor& squares() const { return squares_; }

private:
    struct Lookup {
        Bags bags;
        Tensor sums;
    };

    void gather(const Lookup& lookup);

    Tensor weights_;
    Tensor squares_;
    double rate_;
    float startingSquares_;
    std::size_t width_;
    std::vector<Lookup> lookups_;

    // This step's gradient. `places_[row]` is the row's index in the other two vectors, or -1.
    std::vector<std::int32_t> places_;
    std::vector<std::int32_t> touched_;
    std::vector<float> gradients_;
};

}  // namespace tailscope
