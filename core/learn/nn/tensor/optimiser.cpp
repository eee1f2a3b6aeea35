#include "core/learn/nn/tensor/optimiser.h"

namespace tailscope {

Optimiser::Optimiser(Parameters& parameters, double learningRate, double weightDecay,
                     double freshFactor)
    : parameters_(&parameters),
      learningRate_(learningRate),
      weightDecay_(weightDecay),
      freshFactor_(freshFactor) {
    for (const auto& [name, weights] : parameters.dense()) {
        moments_[name] = {at::zeros_like(weights), at::zeros_like(weights),
                          at::zeros({}, weights.options())};
    }
}

void Optimiser::update(const std::string& name, const Tensor& weights, double share) {
    const Tensor gradient = std::exchange(weights.mutable_grad(), {});
    if (!gradient.defined()) return;
    const at::NoGradGuard noGradients;
    const Moments& moments = moments_.at(name);
    if (weights.is_cpu()) {
        ++*moments.steps.data_ptr<float>();
    } else {
        moments.steps.add_(1);
    }
    const bool hasOwnRate = parameters_->ownRates().contains(name);
    const double usualRate = learningRate_ * (parameters_->isPretrained(name) ? 1 : freshFactor_);
    const double rate = share * (hasOwnRate ? parameters_->ownRates().at(name) : usualRate);
    at::_fused_adamw_({weights}, {gradient.contiguous()}, {moments.mean}, {moments.square}, {},
                      {moments.steps}, rate, 0.9, 0.999,
                      weights.dim() > 1 && !hasOwnRate ? weightDecay_ : 0, 1e-8, false, false);
}

void Optimiser::stepEarly(double share) {
    parameters_->listen([this, share](const Tensor& whole) {
        for (const auto& [name, weights] : parameters_->dense()) {
            if (weights.is_same(whole)) update(name, weights, share);
        }
    });
}

void Optimiser::step(double share) {
    parameters_->listen({});
    for (const auto& [name, weights] : parameters_->dense()) update(name, weights, share);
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
