#include "core/learn/tensor/optimiser.h"

namespace tailscope {

Optimiser::Optimiser(Parameters& parameters, double learningRate, double weightDecay)
    : parameters_(&parameters), learningRate_(learningRate), weightDecay_(weightDecay) {
    for (const auto& [name, weights] : parameters.dense()) {
        moments_[name] = {at::zeros_like(weights), at::zeros_like(weights), at::zeros({})};
    }
}

void Optimiser::step(double share) {
    const at::NoGradGuard noGradients;
    for (const auto& [name, weights] : parameters_->dense()) {
        const Tensor gradient = std::exchange(weights.mutable_grad(), {});
        if (!gradient.defined()) continue;
        const Moments& moments = moments_.at(name);
        ++*moments.steps.data_ptr<float>();
        const bool hasOwnRate = parameters_->ownRates().contains(name);
        const double rate = share * (hasOwnRate ? parameters_->ownRates().at(name) : learningRate_);
        at::_fused_adamw_({weights}, {gradient.contiguous()}, {moments.mean}, {moments.square}, {},
                          {moments.steps}, rate, 0.9, 0.999,
                          weights.dim() > 1 && !hasOwnRate ? weightDecay_ : 0, 1e-8, false, false);
    }
    for (auto& [name, table] : parameters_->tables()) table.step(share * learningRate_);
}

TensorMap Optimiser::state() const {
    TensorMap state;
    for (const auto& [name, moments] : moments_) {
        state[name + ".mean"] = moments.mean;
        state[name + ".square"] = moments.square;
        state[name + ".steps"] = moments.steps;
    }
    for (const auto& [name, table] : parameters_->tables())
        state[name + ".squares"] = table.squares();
    return state;
}

}  // namespace tailscope
