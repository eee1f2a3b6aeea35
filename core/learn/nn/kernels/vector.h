#pragma once

#include "core/learn/nn/kernels/kernels.h"

// SIMD vectors of the width that this source is compiled for. Everything in these headers has
// internal linkage and calls no library template; otherwise the linker might pick one instruction
// set's copy for a CPU that lacks it.

namespace tailscope::kernels {
namespace {

#if defined(__AVX512F__)
inline constexpr Size lanes = 16;
#elif defined(__AVX2__)
inline constexpr Size lanes = 8;
#else
inline constexpr Size lanes = 4;
#endif

using Floats = float __attribute__((vector_size(4 * lanes)));
using Bits = std::uint32_t __attribute__((vector_size(4 * lanes)));
using Integers = std::int32_t __attribute__((vector_size(4 * lanes)));

constexpr Size least(Size one, Size other) {
    return one < other ? one : other;
}

inline Floats all(float value) {
    return __builtin_bit_cast(Floats, Bits{} + __builtin_bit_cast(std::uint32_t, value));
}

inline Integers lanePlaces() {
    Integers places;
#pragma GCC unroll 16
    for (int lane = 0; lane < lanes; ++lane) places[lane] = lane;
    return places;
}

/// Lanes past `count` are 0.
inline Floats load(const float* from, Size count = lanes) {
    Floats vector{};
    __builtin_memcpy(&vector, from, count * sizeof(float));
    return vector;
}

inline void store(float* to, Floats vector, Size count = lanes) {
    __builtin_memcpy(to, &vector, count * sizeof(float));
}

/// Sets the lanes past `count` to 0.
inline Floats firstLanes(Floats vector, Size count) {
    return count == lanes ? vector : (lanePlaces() < static_cast<int>(count) ? vector : all(0));
}

/// Calls `visit(at, count)` for each whole vector of a row, and then for what is left.
template <typename Visit>
[[gnu::always_inline, gnu::flatten]] inline void eachVector(Size width, const Visit& visit) {
    Size at = 0;
    for (; at + lanes <= width; at += lanes) visit(at, lanes);
    if (at < width) visit(at, width - at);
}

inline float sumOf(Floats vector) {
    float sum = 0;
#pragma GCC unroll 16
    for (int lane = 0; lane < lanes; ++lane) sum += vector[lane];
    return sum;
}

/// e^x = 2^n * e^r with |r| <= ln(2) / 2, and a Taylor series for e^r. The relative error is 2e-7;
/// arguments are clamped to [-80, 80].
inline Floats exponential(Floats x) {
    constexpr float rounder = 0x1.8p23F;  // Adding it leaves a whole number in the low bits.
    x = x < -80 ? all(-80) : (x > 80 ? all(80) : x);
    const Floats shifted = x * 1.44269504F + rounder;
    const Floats n = shifted - rounder;
    const Floats r = x - n * 0.693359375F + n * 2.12194440e-4F;
    const Floats high = 1.F / 24 + r * (1.F / 120 + r * (1.F / 720));
    const Floats series = 1 + r * (1 + r * (0.5F + r * (1.F / 6 + r * high)));
    return series * __builtin_bit_cast(Floats, (__builtin_bit_cast(Bits, shifted) + 127) << 23);
}

/// The dropout mask, 0 or 1 / (1 - rate), from index `place` on. Hashed by MurmurHash3's finaliser.
inline Floats keeps(Dropout dropout, Size place) {
    if (dropout.rate == 0) return all(1);
    Bits bits = __builtin_bit_cast(Bits, lanePlaces()) + static_cast<std::uint32_t>(place);
    bits = bits * 0x9e3779b9U ^ dropout.seed;
    bits = (bits ^ (bits >> 16)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13)) * 0xc2b2ae35U;
    const auto threshold = static_cast<std::uint32_t>(dropout.rate * 0x1p32F);
    return bits < threshold ? all(0) : all(1 / (1 - dropout.rate));
}

}  // namespace
}  // namespace tailscope::kernels
