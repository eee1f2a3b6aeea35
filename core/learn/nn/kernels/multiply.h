#pragma once

#ifdef __AVX512BF16__
#include <immintrin.h>
#endif

#include "core/learn/nn/kernels/packing.h"

// The matrix product, blocked as in Goto and van de Geijn 2008. A tile of the result stays in
// registers while it sums over a block of the depth: each step loads a row of a panel of the right
// matrix, and broadcasts a few numbers of the left one. A panel is first packed into contiguous
// memory, unless there are too few rows for that to pay off. Every element is summed in the same
// order whatever the other sizes are.
//
// With `Halves`, two consecutive depth steps are rounded to bfloat16 and packed into one float.

namespace tailscope::kernels {
namespace {

inline constexpr Size tileRows = 6;
inline constexpr Size blockDepth = 256;
inline constexpr Size blockRows = 408;
inline constexpr Size fewRows = 4 * tileRows;
static_assert(blockDepth * (2 * panelWidth + blockRows + 2 * cacheLine) <= scratchSize);

template <bool Halves>
Floats multiplyAdd(Floats one, Floats other, Floats sum) {
#ifdef __AVX512BF16__
    if constexpr (Halves) {
        return _mm512_dpbf16_ps(sum, __builtin_bit_cast(__m512bh, one),
                                __builtin_bit_cast(__m512bh, other));
    }
#endif
    return sum + one * other;
}

struct Tile {
    Size depth;
    Size columns;
    const float* left;
    Size leftRowStep;
    Size leftDepthStep;
    const float* right;
    Size rightStep;
    Size ahead;  ///< From `right` to the next panel.
    float* out;
    Size outStride;
    const float* start;  ///< What the sums are added to, if anything.
    Size startStride;
};

template <bool Halves, bool Prefetches, Size Rows, Size Vectors>
void sumTile(const Tile& tile) {
    Floats sums[Rows][Vectors] = {};
    const float* left = tile.left;
    const float* right = tile.right;
    for (Size row = 0; row < Rows; ++row) {
        for (Size at = 0; at < Vectors * lanes; at += cacheLine)
            __builtin_prefetch(tile.out + row * tile.outStride + at, 1);
    }
    for (Size step = 0; step < tile.depth; ++step) {
        Floats across[Vectors];
#pragma GCC unroll 4
        for (Size at = 0; at < Vectors; ++at) {
            across[at] = load(right + at * lanes);
            if (Prefetches && at * lanes % cacheLine == 0)
                __builtin_prefetch(right + tile.ahead + at * lanes, 0, 2);
        }
#pragma GCC unroll 6
        for (Size row = 0; row < Rows; ++row) {
            const Floats factor = all(left[row * tile.leftRowStep]);
#pragma GCC unroll 4
            for (Size at = 0; at < Vectors; ++at)
                sums[row][at] = multiplyAdd<Halves>(factor, across[at], sums[row][at]);
        }
        left += tile.leftDepthStep;
        right += tile.rightStep;
    }
    // Whole vectors are stored from their registers; only a ragged edge goes by way of memory.
    const Size last = tile.columns - (Vectors - 1) * lanes;
    Floats edge[Rows];
    const auto finish = [&tile](Size row, Size at, Floats sum, Size count) {
        if (tile.start != nullptr) sum += load(tile.start + row * tile.startStride + at, count);
        store(tile.out + row * tile.outStride + at, sum, count);
    };
#pragma GCC unroll 6
    for (Size row = 0; row < Rows; ++row) {
        edge[row] = sums[row][Vectors - 1];
#pragma GCC unroll 4
        for (Size at = 0; at < Vectors; ++at) {
            if (at + 1 < Vectors || last == lanes) finish(row, at * lanes, sums[row][at], lanes);
        }
    }
    for (Size row = 0; last < lanes && row < Rows; ++row)
        finish(row, (Vectors - 1) * lanes, edge[row], last);
}

/// Picks the version for a tile that may be smaller than a whole one.
template <bool Halves, bool Prefetches, Size Rows = tileRows, Size Vectors = tileVectors>
void sumAnyTile(const Tile& tile, Size rows) {
    if constexpr (Rows > 1) {
        if (rows < Rows) return sumAnyTile<Halves, Prefetches, Rows - 1, Vectors>(tile, rows);
    }
    if constexpr (Vectors > 1 && !Prefetches) {
        if (tile.columns <= (Vectors - 1) * lanes)
            return sumAnyTile<Halves, Prefetches, Rows, Vectors - 1>(tile, rows);
    }
    sumTile<Halves, Prefetches, Rows, Vectors>(tile);
}

/// Returns where to read a block of the left matrix, and sets its strides in `tile`. A transposed
/// block is copied, or each step would touch a different memory page.
template <bool Halves>
const float* prepareLeft(const Matrix& block, Size rows, Size depth, Tile& tile, float* room) {
    constexpr Size roomStride = (blockRows + cacheLine - 1) / cacheLine * cacheLine + cacheLine;
    tile.leftRowStep = block.transposed ? 1 : (Halves ? blockDepth : block.stride);
    tile.leftDepthStep = block.transposed ? roomStride : 1;
    if (block.transposed) {
        (Halves ? pairRuns : copyRuns)(block, depth, rows, room, roomStride);
    } else if (Halves) {
        pairNeighbours(block, rows, depth, room, blockDepth);
    }
    return block.transposed || Halves ? room : block.data;
}

template <bool Halves>
void preparePanel(const Matrix& panel, Size depth, Size columns, float* to) {
    if (!panel.transposed) {
        (Halves ? pairRuns : copyRuns)(panel, depth, columns, to, panelWidth);
    } else if (Halves) {
        float* pairs = to + blockDepth * panelWidth;
        pairNeighbours(panel, columns, depth, pairs, blockDepth);
        transposePanel({pairs, blockDepth}, (depth + 1) / 2, columns, to);
    } else {
        transposePanel(panel, depth, columns, to);
    }
}

/// Multiplies a block of rows, starting at `top`, over `depth` steps starting at `first`.
template <bool Halves>
void multiplyBlock(const Product& product, Size top, Size first, Size depth, float* scratch) {
    const Size rows = least(blockRows, product.rows - top);
    const bool adds = product.adds || first > 0;
    Tile tile{.depth = Halves ? (depth + 1) / 2 : depth,
              .outStride = product.outStride,
              .startStride = adds ? product.outStride : 0};
    const float* left = prepareLeft<Halves>(cornerOf(product.left, top, first), rows, depth, tile,
                                            scratch + 2 * blockDepth * panelWidth);
    for (Size column = 0; column < product.columns; column += panelWidth) {
        tile.columns = least(panelWidth, product.columns - column);
        const Matrix panel = cornerOf(product.right, first, column);
        const bool isInPlace =
            !Halves && rows <= fewRows && !panel.transposed && tile.columns % lanes == 0;
        if (!isInPlace) preparePanel<Halves>(panel, depth, tile.columns, scratch);
        tile.right = isInPlace ? panel.data : scratch;
        tile.rightStep = isInPlace ? panel.stride : panelWidth;

        // The next panel is the first of the next block, after a block's last.
        const bool isLast = column + panelWidth >= product.columns;
        const Size nextDepth = isLast ? least(depth, product.depth - first - depth) : depth;
        const Matrix next = nextDepth == 0 ? panel
                                           : cornerOf(product.right, first + (isLast ? depth : 0),
                                                      isLast ? 0 : column + panelWidth);
        tile.ahead = next.data - panel.data;
        for (Size row = 0; row < rows; row += tileRows) {
            tile.left = left + row * tile.leftRowStep;
            tile.out = product.out + (top + row) * product.outStride + column;
            tile.start =
                adds ? tile.out : (product.bias == nullptr ? nullptr : product.bias + column);
            if (!isInPlace && rows > fewRows)
                prefetchPart(next, nextDepth, row / tileRows, (rows + tileRows - 1) / tileRows);
            if (isInPlace && tile.columns == panelWidth && row == 0) {
                sumAnyTile<false, true>(tile, rows - row);
            } else {
                sumAnyTile<Halves, false>(tile, rows - row);
            }
        }
    }
}

template <bool Halves = false>
void multiply(const Product& product, float* scratch) {
    constexpr Size step = Halves ? 2 * blockDepth : blockDepth;
    for (Size top = 0; top < product.rows; top += blockRows) {
        for (Size first = 0; first < product.depth; first += step)
            multiplyBlock<Halves>(product, top, first, least(step, product.depth - first), scratch);
    }
}

}  // namespace
}  // namespace tailscope::kernels
