#pragma once

#include "core/kernels/multiply.h"

// Attention on one sentence's own tokens, read in place from the packed rows: there is no padding,
// no mask and no reshaping.

namespace tailscope::kernels {
namespace {

inline float scaleOf(const Head& head) {
    return 1 / __builtin_sqrtf(static_cast<float>(head.width));
}

/// 0 for the queries, 1 for the keys and 2 for the values.
inline Matrix partOf(const Head& head, Size part, bool transposed = false) {
    return {head.queries + part * head.modelWidth, 3 * head.modelWidth, transposed};
}

inline void softmax(float* row, Size size, float scale) {
    float largest = row[0];
    for (Size at = 1; at < size; ++at) largest = row[at] > largest ? row[at] : largest;
    Floats sums{};
    eachVector(size, [&](Size at, Size count) {
        const Floats powers = exponential((load(row + at, count) - largest) * scale);
        store(row + at, powers, count);
        sums += firstLanes(powers, count);
    });
    const float share = 1 / sumOf(sums);
    for (Size at = 0; at < size; ++at) row[at] *= share;
}

inline void drop(const Head& head, const float* from, float* to) {
    eachVector(head.tokens * head.tokens, [&](Size at, Size count) {
        store(to + at, load(from + at, count) * keeps(head.dropout, at), count);
    });
}

inline void attend(const Head& head, float* out, float* scratch) {
    const Size tokens = head.tokens;
    multiply(
        {tokens, tokens, head.width, partOf(head, 0), partOf(head, 1, true), head.weights, tokens},
        scratch);
    for (Size row = 0; row < tokens; ++row)
        softmax(head.weights + row * tokens, tokens, scaleOf(head));
    float* kept = scratch + scratchSize;
    drop(head, head.weights, kept);
    multiply({tokens, head.width, tokens, {kept, tokens}, partOf(head, 2), out, head.modelWidth},
             scratch);
}

inline void attendBack(const Head& head, const float* ofOut, float* ofQueries, float* scratch) {
    const Size tokens = head.tokens;
    const auto setGradient = [&](Size part, const Matrix& square, const Matrix& right) {
        multiply({tokens, head.width, tokens, square, right, ofQueries + part * head.modelWidth,
                  3 * head.modelWidth},
                 scratch);
    };
    float* kept = scratch + scratchSize;
    drop(head, head.weights, kept);
    setGradient(2, {kept, tokens, true}, {ofOut, head.modelWidth});

    float* ofScores = kept + tokens * tokens;
    multiply({tokens,
              tokens,
              head.width,
              {ofOut, head.modelWidth},
              partOf(head, 2, true),
              ofScores,
              tokens},
             scratch);
    // Through dropout and softmax: with d the gradient of the kept weights, k * d - w * sum(k * d).
    const float scale = scaleOf(head);
    for (Size start = 0; start < tokens * tokens; start += tokens) {
        float sum = 0;
        for (Size at = start; at < start + tokens; ++at) sum += kept[at] * ofScores[at];
        for (Size at = start; at < start + tokens; ++at)
            ofScores[at] = scale * (kept[at] * ofScores[at] - head.weights[at] * sum);
    }
    setGradient(0, {ofScores, tokens}, partOf(head, 1));
    setGradient(1, {ofScores, tokens, true}, partOf(head, 0));
}

}  // namespace
}  // namespace tailscope::kernels
