#pragma once

#include <immintrin.h>

#include "core/learn/nn/kernels/int8.h"
#include "core/learn/nn/kernels/packing.h"

namespace tailscope::kernels {
namespace {

#if defined(__AVX512VNNI__) || defined(__AVXVNNI__)
inline constexpr int rowLevels = 255;
inline constexpr Size int8TileRows = 6;
#else
// AVX2 adds two products in 16 bits, which only a row of seven bits can never overflow. It also
// needs two more registers.
inline constexpr int rowLevels = 127;
inline constexpr Size int8TileRows = 4;
#endif

/// Adds to each lane the products of its four unsigned and four signed bytes.
[[gnu::always_inline]] inline void addProducts(Integers& sum, Integers row, Integers weights) {
#if defined(__AVX512VNNI__)
    // GCC would copy each sum between registers around the intrinsic.
    asm("vpdpbusd %2, %1, %0" : "+v"(sum) : "v"(row), "v"(weights));
#elif defined(__AVXVNNI__)
    asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sum) : "x"(row), "x"(weights));
#else
    const __m256i pairs = _mm256_maddubs_epi16(__builtin_bit_cast(__m256i, row),
                                               __builtin_bit_cast(__m256i, weights));
    sum += __builtin_bit_cast(Integers, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
#endif
}

struct RowScale {
    float step;
    std::int32_t zero;
};

inline RowScale quantiseRow(const float* row, Size depth, std::uint8_t* to) {
    using Bytes = std::uint8_t __attribute__((vector_size(lanes)));
    Floats lows{};
    Floats highs{};
    eachVector(depth, [&](Size at, Size count) {
        const Floats values = load(row + at, count);
        lows = values < lows ? values : lows;
        highs = values > highs ? values : highs;
    });
    float low = 0;
    float high = 1e-30F;
    for (int lane = 0; lane < lanes; ++lane) {
        low = lows[lane] < low ? lows[lane] : low;
        high = highs[lane] > high ? highs[lane] : high;
    }
    const float perUnit = rowLevels / (high - low);
    const auto zero = static_cast<std::int32_t>(0.5F - low * perUnit);
    eachVector(depth, [&](Size at, Size count) {
        const Integers levels = __builtin_convertvector(
            load(row + at, count) * perUnit + (static_cast<float>(zero) + 0.5F), Integers);
        const Bytes bytes = __builtin_convertvector(levels > rowLevels ? rowLevels : levels, Bytes);
        __builtin_memcpy(to + at, &bytes, lanes);
    });
    return {1 / perUnit, zero};
}

struct Int8Tile {
    const Int8Product* product;
    Size groups;
    const std::uint8_t* left;
    Size leftStride;
    const RowScale* scales;
    Size column;
    float* out;
    Size ahead;  ///< Where this tile prefetches its share of the next panel, from its own.
};

template <Size Rows>
void sumInt8Tile(const Int8Tile& tile, Size rows) {
    if constexpr (Rows > 1) {
        if (rows < Rows) return sumInt8Tile<Rows - 1>(tile, rows);
    }
    const Int8Product& product = *tile.product;
    const std::int8_t* weights = product.weights + tile.column * tile.groups * int8Group;
    const std::int8_t* next = weights + tile.ahead;
    Integers sums[Rows][tileVectors] = {};
    for (Size group = 0; group < tile.groups; ++group, weights += panelWidth * int8Group) {
        __builtin_prefetch(next + group * 4 * lanes, 0, 2);
        Integers across[tileVectors];
#pragma GCC unroll 4
        for (Size at = 0; at < tileVectors; ++at)
            __builtin_memcpy(&across[at], weights + at * sizeof(Integers), sizeof(Integers));
#pragma GCC unroll 6
        for (Size row = 0; row < Rows; ++row) {
            std::int32_t four = 0;
            __builtin_memcpy(&four, tile.left + row * tile.leftStride + group * int8Group,
                             int8Group);
#pragma GCC unroll 4
            for (Size at = 0; at < tileVectors; ++at)
                addProducts(sums[row][at], Integers{} + four, across[at]);
        }
    }
    // Whole vectors are stored from their registers; only a ragged panel goes by way of memory.
    const bool isWhole = tile.column + panelWidth <= product.columns;
    float edge[Rows * panelWidth];
    float* out = isWhole ? tile.out : edge;
    const Size stride = isWhole ? product.columns : panelWidth;
#pragma GCC unroll 4
    for (Size at = 0; at < tileVectors; ++at) {
        const Size column = tile.column + at * lanes;
        Integers columnSums;
        __builtin_memcpy(&columnSums, product.sums + column, sizeof(Integers));
        const Floats scales = load(product.scales + column);
        const Floats bias = load(product.bias + column);
#pragma GCC unroll 6
        for (Size row = 0; row < Rows; ++row) {
            const Floats exact =
                __builtin_convertvector(sums[row][at] - columnSums * tile.scales[row].zero, Floats);
            store(out + row * stride + at * lanes, exact * (scales * tile.scales[row].step) + bias);
        }
    }
    for (Size row = 0; !isWhole && row < Rows; ++row)
        __builtin_memcpy(tile.out + row * product.columns, edge + row * panelWidth,
                         (product.columns - tile.column) * sizeof(float));
}

inline void multiplyInt8(const Int8Product& product, float* scratch) {
    const Size groups = (product.depth + int8Group - 1) / int8Group;
    const Size stride = (product.depth + 63) / 64 * 64;
    auto* left = reinterpret_cast<std::uint8_t*>(scratch);
    RowScale scales[int8BlockRows];
    const Size blocks = (product.rows + int8BlockRows - 1) / int8BlockRows;
    for (Size block = 0; block < blocks; ++block) {
        const Size top = product.rows * block / blocks;
        const Size rows = product.rows * (block + 1) / blocks - top;
        for (Size row = 0; row < rows; ++row)
            scales[row] = quantiseRow(product.left + (top + row) * product.depth, product.depth,
                                      left + row * stride);
        for (Size column = product.first; column < product.end; column += panelWidth) {
            for (Size row = 0; row < rows; row += int8TileRows) {
                const Size ahead =
                    groups * int8Group * (panelWidth + row / int8TileRows % tileVectors * lanes);
                sumInt8Tile<int8TileRows>(
                    {&product, groups, left + row * stride, stride, scales + row, column,
                     product.out + (top + row) * product.columns + column, ahead},
                    rows - row);
            }
        }
    }
}

constexpr Int8Kernel int8KernelNamed(const char* name) {
    return {name, panelWidth, rowLevels, multiplyInt8};
}

}  // namespace
}  // namespace tailscope::kernels
