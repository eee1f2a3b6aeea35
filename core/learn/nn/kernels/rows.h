#pragma once

#include "core/learn/nn/kernels/vector.h"

namespace tailscope::kernels {
namespace {

inline void normalise(const Norm& norm, const float* residual, float* out, Size first, Size end) {
    const auto width = static_cast<float>(norm.width);
    for (Size row = first; row < end; ++row) {
        const Size start = row * norm.width;
        float* values = norm.branch + start;
        Floats sums{};
        eachVector(norm.width, [&](Size at, Size count) {
            const Floats sum = load(residual + start + at, count) +
                               load(values + at, count) * keeps(norm.dropout, start + at);
            store(values + at, sum, count);
            sums += sum;
        });
        const float mean = sumOf(sums) / width;
        Floats squares{};
        eachVector(norm.width, [&](Size at, Size count) {
            const Floats centred = firstLanes(load(values + at, count) - mean, count);
            squares += centred * centred;
        });
        const float scale = 1 / __builtin_sqrtf(sumOf(squares) / width + norm.epsilon);
        norm.scales[row] = scale;
        eachVector(norm.width, [&](Size at, Size count) {
            const Floats standard = (load(values + at, count) - mean) * scale;
            store(values + at, standard, count);
            store(out + start + at,
                  standard * load(norm.gain + at, count) + load(norm.shift + at, count), count);
        });
    }
}

/// With g the gradient of the standardised row s: (g - mean(g) - s * mean(g * s)) / deviation.
inline void normaliseBack(const Norm& norm, float* gradient, float* ofBranch, Size first,
                          Size end) {
    const auto width = static_cast<float>(norm.width);
    for (Size row = first; row < end; ++row) {
        const Size start = row * norm.width;
        const auto ofStandard = [&](Size at, Size count) {
            return load(gradient + start + at, count) * load(norm.gain + at, count);
        };
        Floats sums{};
        Floats products{};
        eachVector(norm.width, [&](Size at, Size count) {
            sums += ofStandard(at, count);
            products += ofStandard(at, count) * load(norm.branch + start + at, count);
        });
        const float mean = sumOf(sums) / width;
        const float along = sumOf(products) / width;
        eachVector(norm.width, [&](Size at, Size count) {
            const Floats ofSum = norm.scales[row] * (ofStandard(at, count) - mean -
                                                     along * load(norm.branch + start + at, count));
            store(gradient + start + at, ofSum, count);
            store(ofBranch + start + at, ofSum * keeps(norm.dropout, start + at), count);
        });
    }
}

inline void addColumns(const float* values, const float* factors, Size rows, Size columns,
                       Size stride, float* sums) {
    for (Size row = 0; row < rows; ++row) {
        eachVector(columns, [&](Size at, Size count) {
            Floats term = load(values + row * stride + at, count);
            if (factors != nullptr) term *= load(factors + row * stride + at, count);
            store(sums + at, load(sums + at, count) + term, count);
        });
    }
}

}  // namespace
}  // namespace tailscope::kernels
