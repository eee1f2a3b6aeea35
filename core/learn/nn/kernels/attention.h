#pragma once

#include "core/learn/nn/kernels/multiply.h"

// Attention on one text's tokens, read in place from the packed rows: there is no padding,
// no mask and no reshaping.

namespace tailscope::kernels {
namespace {

inline float scaleOf(const Head& head) {
    return 1 / __builtin_sqrtf(static_cast<float>(head.width));
}

/// `part` is 0 for the keys and 1 for the values.
inline Matrix partOf(const Head& head, Size part, bool transposed = false) {
    return {head.keys.data + part * head.modelWidth, head.keys.stride, transposed};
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
    eachVector(head.tokens * head.others, [&](Size at, Size count) {
        store(to + at, load(from + at, count) * keeps(head.dropout, at), count);
    });
}

inline void attend(const Head& head, float* out, float* scratch) {
    const Size tokens = head.tokens;
    const Size others = head.others;
    multiply(
        {tokens, others, head.width, head.queries, partOf(head, 0, true), head.weights, others},
        scratch);
    for (Size row = 0; row < tokens; ++row) {
        const Size seen = head.isCausal ? others - tokens + row + 1 : others;
        for (Size at = 0; head.distanceBias != nullptr && at < others; ++at)
            head.weights[row * others + at] += head.distanceBias[at - row] / scaleOf(head);
        softmax(head.weights + row * others, seen, scaleOf(head));
        for (Size at = seen; at < others; ++at) head.weights[row * others + at] = 0;
    }
    float* kept = scratch + scratchSize;
    drop(head, head.weights, kept);
    multiply({tokens, head.width, others, {kept, others}, partOf(head, 1), out, head.modelWidth},
             scratch);
}

inline void attendBack(const Head& head, const float* ofOut, float* ofQueries, float* ofKeys,
                       float* scratch) {
    const Size tokens = head.tokens;
    const Size others = head.others;
    const Matrix outer{ofOut, head.modelWidth};
    const auto setGradient = [&](Size part, const float* byToken, const Matrix& right) {
        multiply({others,
                  head.width,
                  tokens,
                  {byToken, others, true},
                  right,
                  ofKeys + part * head.modelWidth,
                  head.keys.stride},
                 scratch);
    };
    float* kept = scratch + scratchSize;
    drop(head, head.weights, kept);
    setGradient(1, kept, outer);

    float* ofScores = kept + tokens * others;
    multiply({tokens, others, head.width, outer, partOf(head, 1, true), ofScores, others}, scratch);
    // Through dropout and softmax: with d the gradient of the kept weights, k * d - w * sum(k * d).
    const float scale = scaleOf(head);
    for (Size start = 0; start < tokens * others; start += others) {
        float sum = 0;
        for (Size at = start; at < start + others; ++at) sum += kept[at] * ofScores[at];
        for (Size at = start; at < start + others; ++at)
            ofScores[at] = scale * (kept[at] * ofScores[at] - head.weights[at] * sum);
    }
    multiply({tokens,
              head.width,
              others,
              {ofScores, others},
              partOf(head, 0),
              ofQueries,
              head.queries.stride},
             scratch);
    setGradient(0, ofScores, head.queries);
}

}  // namespace
}  // namespace tailscope::kernels
