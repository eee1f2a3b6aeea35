// Kernel ridge regression has the closed form C = A Y, where A = (K + ridge)^-1 and Y holds the
// targets. Without the examples S, their scores would be Y_S - (A_SS)^-1 C_S (Rifkin and Lippert
// 2007).
//
// The squared hinge loss differs only in that a score beyond its target costs nothing. So its
// solution is the ridge regression on the best targets that are at least 1 for an example's own
// label, and at most 0 for the others. Each round moves the targets towards the leave-one-out
// scores within those bounds, with an exact line search on Y'AY. Plain ridge regression is up to a
// point worse on n-grams.

#include "core/learn/few_shot/kernel_machine.h"

#include "core/learn/nn/tensor/products.h"

namespace tailscope {

KernelMachine::KernelMachine(const Tensor& kernel, const Tensor& isOwn, const Tensor& weights)
    : targets_(isOwn.clone()) {
    constexpr double ridge = 0.1;
    constexpr double smallestRidge = 0.02;  // Keeps the kernel invertible in single precision.
    kernel.diagonal().add_((ridge / weights).clamp_min(smallestRidge));
    inverse_ = at::cholesky_inverse(at::linalg_cholesky(kernel));
    coefficients_ = product(inverse_, targets_);

    // With very many labels, each has too few examples for the rounds to be worth their time.
    const std::int64_t rounds = std::min<std::int64_t>(15, 3000 / isOwn.size(1));
    const Tensor own = isOwn > 0;
    for (std::int64_t round = 0; round < rounds; ++round) {
        const Tensor scores = leaveOneOut();
        const Tensor direction =
            at::where(own, scores.clamp_min(1), scores.clamp_max(0)) - targets_;
        const Tensor change = product(inverse_, direction);
        const Tensor curvature = (direction * change).sum(0).clamp_min(1e-12);
        const Tensor step = (-(coefficients_ * direction).sum(0) / curvature).clamp(0, 1);
        targets_.addcmul_(direction, step);
        coefficients_.addcmul_(change, step);
    }
}

Tensor KernelMachine::leaveOneOut() const {
    return targets_ - coefficients_ / inverse_.diagonal().unsqueeze(1);
}

Tensor KernelMachine::leaveOut(const Tensor& examples) const {
    const Tensor block = inverse_.index_select(0, examples).index_select(1, examples);
    return targets_.index_select(0, examples) -
           at::cholesky_solve(coefficients_.index_select(0, examples), at::linalg_cholesky(block));
}

}  // namespace tailscope
