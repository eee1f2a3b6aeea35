#pragma once

#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// One support vector machine for each label against the rest, with the squared hinge loss, all
/// solved through one inverse. The cost is cubic in the number of examples.
class KernelMachine {
public:
    /// `kernel` is [example, example], and is overwritten. `isOwn` is [example, label], with 1 for
    /// an example's label and 0 elsewhere. An example with a larger weight is fitted more closely.
    KernelMachine(const Tensor& kernel, const Tensor& isOwn, const Tensor& weights);

    /// A text's scores are its row of the kernel times this [example, label] matrix.
    [[nodiscard]] const Tensor& coefficients() const { return coefficients_; }
    /// Each example's scores from a machine that lacks it.
    [[nodiscard]] Tensor leaveOneOut() const;
    /// These examples' scores from a machine that lacks all of them.
    [[nodiscard]] Tensor leaveOut(const Tensor& examples) const;

private:
    Tensor inverse_;
    Tensor targets_;
    Tensor coefficients_;
};

}  // namespace tailscope
