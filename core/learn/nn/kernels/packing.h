#pragma once

#include "core/learn/nn/kernels/vector.h"

// Copies of a product's blocks, laid out for its inner loop.

namespace tailscope::kernels {
namespace {

inline constexpr Size tileVectors = lanes == 16 ? 4 : 2;  // Of 32 registers, or of 16.
inline constexpr Size panelWidth = tileVectors * lanes;
inline constexpr Size cacheLine = 16;

/// The submatrix that starts at this row and column.
inline Matrix cornerOf(Matrix matrix, Size row, Size column) {
    matrix.data += matrix.transposed ? column * matrix.stride + row : row * matrix.stride + column;
    return matrix;
}

inline void transposeFour(const float* from, Size stride, float* to) {
    using Four = float __attribute__((vector_size(16)));
    Four in[4];
#pragma GCC unroll 4
    for (Size at = 0; at < 4; ++at) __builtin_memcpy(&in[at], from + at * stride, sizeof(Four));
    const Four low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
    const Four low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
    const Four high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
    const Four high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
    const Four out[]{__builtin_shufflevector(low01, low23, 0, 1, 4, 5),
                     __builtin_shufflevector(low01, low23, 2, 3, 6, 7),
                     __builtin_shufflevector(high01, high23, 0, 1, 4, 5),
                     __builtin_shufflevector(high01, high23, 2, 3, 6, 7)};
#pragma GCC unroll 4
    for (Size at = 0; at < 4; ++at) __builtin_memcpy(to + at * panelWidth, &out[at], sizeof(Four));
}

/// Transposes into rows of `panelWidth`, zero-padded to a whole vector.
inline void transposePanel(const Matrix& from, Size depth, Size columns, float* panel) {
    for (Size step = 0; columns % lanes != 0 && step < depth; ++step)
        store(panel + step * panelWidth + columns / lanes * lanes, Floats{});
    for (Size column = 0; column < columns; column += 4) {
        const float* source = from.data + column * from.stride;
        Size step = 0;
        for (; column + 4 <= columns && step + 4 <= depth; step += 4)
            transposeFour(source + step, from.stride, panel + step * panelWidth + column);
        for (Size rest = 0; rest < least(4, columns - column); ++rest) {
            for (Size at = step; at < depth; ++at)
                panel[at * panelWidth + column + rest] = source[rest * from.stride + at];
        }
    }
}

/// Prefetches one of a panel's `parts`, so that the panel is cached when it is needed.
inline void prefetchPart(const Matrix& panel, Size depth, Size part, Size parts) {
    const Size runs = panel.transposed ? panelWidth : depth;
    const Size length = panel.transposed ? depth : panelWidth;
    for (Size run = runs * part / parts; run < runs * (part + 1) / parts; ++run) {
        for (Size at = 0; at < length; at += cacheLine)
            __builtin_prefetch(panel.data + run * panel.stride + at, 0, 2);
    }
}

/// A run is a contiguous row or column. This and the `pair` functions zero-pad it to a whole
/// vector.
inline void copyRuns(const Matrix& from, Size runs, Size length, float* to, Size toStride) {
    for (Size run = 0; run < runs; ++run) {
        eachVector(length, [&](Size at, Size count) {
            store(to + run * toStride + at, load(from.data + run * from.stride + at, count));
        });
    }
}

/// Packs two bfloat16 numbers into one float. Each is rounded to the nearest, ties away from 0.
inline Floats pairOf(Floats first, Floats second) {
    return __builtin_bit_cast(Floats,
                              (__builtin_bit_cast(Bits, first) + 0x8000) >> 16 |
                                  ((__builtin_bit_cast(Bits, second) + 0x8000) & 0xffff0000));
}

/// Pairs each run with the next.
inline void pairRuns(const Matrix& from, Size runs, Size length, float* to, Size toStride) {
    for (Size run = 0; run < runs; run += 2) {
        const float* first = from.data + run * from.stride;
        eachVector(length, [&](Size at, Size count) {
            const Floats second = run + 1 < runs ? load(first + from.stride + at, count) : Floats{};
            store(to + run / 2 * toStride + at, pairOf(load(first + at, count), second));
        });
    }
}

template <int... Lane>
Floats pairsOf(Floats first, Floats second, std::integer_sequence<int, Lane...> /*lanes*/) {
    return pairOf(__builtin_shufflevector(first, second, 2 * Lane...),
                  __builtin_shufflevector(first, second, 2 * Lane + 1 ...));
}

inline Floats pairsOf(Floats first, Floats second) {
    return pairsOf(first, second, std::make_integer_sequence<int, lanes>());
}

/// Pairs each number with the next in its run.
inline void pairNeighbours(const Matrix& from, Size runs, Size length, float* to, Size toStride) {
    for (Size run = 0; run < runs; ++run) {
        const float* source = from.data + run * from.stride;
        float* out = to + run * toStride;
        Size at = 0;
        for (; at + 2 * lanes <= length; at += 2 * lanes)
            store(out + at / 2, pairsOf(load(source + at), load(source + at + lanes)));
        if (at == length) continue;
        const Size first = least(lanes, length - at);
        store(out + at / 2,
              pairsOf(load(source + at, first), load(source + at + first, length - at - first)));
    }
}

}  // namespace
}  // namespace tailscope::kernels
