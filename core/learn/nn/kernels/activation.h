#pragma once

#include "core/learn/nn/kernels/vector.h"

namespace tailscope::kernels {
namespace {

/// Each activation is x times a gate between 0 and 1.
struct Gate {
    Floats value;
    Floats slope;
};

/// The normal CDF, by Abramowitz and Stegun 26.2.17; accurate to 1e-7.
inline Gate normalGate(Floats x) {
    const Floats density = 0.39894228F * exponential(-0.5F * x * x);
    const Floats t = 1 / (1 + 0.2316419F * (x < 0 ? -x : x));
    const Floats high = 1.781477937F + t * (-1.821255978F + t * 1.330274429F);
    const Floats tail = density * t * (0.319381530F + t * (-0.356563782F + t * high));
    return {x < 0 ? tail : 1 - tail, density};
}

/// (1 + tanh(u)) / 2 is the logistic function of 2u.
inline Gate tanhGate(Floats x) {
    constexpr float twice = 2 * 0.79788456F;
    const Floats value = 1 / (1 + exponential(-twice * x * (1 + 0.044715F * x * x)));
    return {value, value * (1 - value) * twice * (1 + 3 * 0.044715F * x * x)};
}

inline Gate stepGate(Floats x) {
    return {x > 0 ? all(1) : all(0), all(0)};
}

template <Gate (*GateOf)(Floats)>
void applyGate(float* values, float* slopes, Size size) {
    eachVector(size, [=](Size at, Size count) {
        const Floats x = load(values + at, count);
        const Gate gate = GateOf(x);
        store(values + at, x * gate.value, count);
        if (slopes != nullptr) store(slopes + at, gate.value + x * gate.slope, count);
    });
}

inline void activate(Activation kind, float* values, float* slopes, Size count) {
    switch (kind) {
        case Activation::Gelu: applyGate<normalGate>(values, slopes, count); break;
        case Activation::GeluTanh: applyGate<tanhGate>(values, slopes, count); break;
        case Activation::Relu: applyGate<stepGate>(values, slopes, count); break;
    }
}

}  // namespace
}  // namespace tailscope::kernels
