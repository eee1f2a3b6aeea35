#pragma once

#include "core/kernels/vector.h"

// The matrix product, blocked as in Goto and van de Geijn 2008. A tile of the result stays in
// registers while it sums over a block of the depth: each step loads a row of a panel of the right
// matrix, and broadcasts a few numbers of the left one. A panel is first copied to lie in one
// piece, unless there are too few rows to repay that. Every element is summed in the same order
// whatever the other sizes are.

namespace tailscope::kernels {
namespace {

inline constexpr Size tileRows = 6;
inline constexpr Size tileVectors = lanes == 16 ? 4 : 2;  // Of 32 registers, or of 16.
inline constexpr Size panelWidth = tileVectors * lanes;
inline constexpr Size blockDepth = 256;
inline constexpr Size blockRows = 408;
inline constexpr Size fewRows = 4 * tileRows;
inline constexpr Size cacheLine = 16;
static_assert(blockDepth * (panelWidth + blockRows + 8) <= scratchSize);

struct Tile {
    Size depth;
    Size columns;
    const float* left;
    Size leftRowStep;
    Size leftDepthStep;
    const float* right;
    Size rightStep;
    float* out;
    Size outStride;
    const float* start;  ///< What the sums are added to, if anything.
    Size startStride;
};

template <Size Rows, Size Vectors, bool Prefetches>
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
                __builtin_prefetch(right + panelWidth + at * lanes, 0, 2);
        }
#pragma GCC unroll 6
        for (Size row = 0; row < Rows; ++row) {
            const Floats factor = all(left[row * tile.leftRowStep]);
#pragma GCC unroll 4
            for (Size at = 0; at < Vectors; ++at) sums[row][at] += factor * across[at];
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
template <bool Prefetches, Size Rows = tileRows, Size Vectors = tileVectors>
void sumAnyTile(const Tile& tile, Size rows) {
    if constexpr (Rows > 1) {
        if (rows < Rows) return sumAnyTile<Prefetches, Rows - 1, Vectors>(tile, rows);
    }
    if constexpr (Vectors > 1 && !Prefetches) {
        if (tile.columns <= (Vectors - 1) * lanes)
            return sumAnyTile<Prefetches, Rows, Vectors - 1>(tile, rows);
    }
    sumTile<Rows, Vectors, Prefetches>(tile);
}

inline const float* elementOf(const Matrix& matrix, Size row, Size column) {
    return matrix.data +
           (matrix.transposed ? column * matrix.stride + row : row * matrix.stride + column);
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

/// Into rows of `panelWidth`, with zeros up to a whole vector.
inline void packPanel(const Matrix& from, Size depth, Size columns, float* panel) {
    for (Size step = 0; step < depth; ++step) {
        float* row = panel + step * panelWidth;
        if (!from.transposed) {
            eachVector(columns, [&](Size at, Size count) {
                store(row + at, load(from.data + step * from.stride + at, count));
            });
        } else if (columns % lanes != 0) {
            store(row + columns / lanes * lanes, Floats{});
        }
    }
    if (!from.transposed) return;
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

/// A transposed left matrix would cost a cache line for each step, so its tiles are copied too.
inline void packTiles(const float* from, Size stride, Size rows, Size depth, float* tiles) {
    constexpr Size stepsAtOnce = 16;
    for (Size first = 0; first < depth; first += stepsAtOnce) {
        for (Size row = 0; row < rows; row += tileRows) {
            for (Size step = first; step < least(first + stepsAtOnce, depth); ++step) {
                float* to = tiles + row * depth + step * tileRows;
                const float* source = from + step * stride + row;
                if (row + tileRows <= rows) {
                    __builtin_memcpy(to, source, tileRows * sizeof(float));
                } else {
                    __builtin_memcpy(to, source, (rows - row) * sizeof(float));
                }
            }
        }
    }
}

/// Asks for one of so many `parts` of a panel, so that it is at hand when its turn comes.
inline void prefetchPart(const Matrix& panel, Size depth, Size part, Size parts) {
    const Size runs = panel.transposed ? panelWidth : depth;
    const Size length = panel.transposed ? depth : panelWidth;
    for (Size run = runs * part / parts; run < runs * (part + 1) / parts; ++run) {
        for (Size at = 0; at < length; at += cacheLine)
            __builtin_prefetch(panel.data + run * panel.stride + at, 0, 2);
    }
}

/// The rows from `top` on, over the depth from `first` on, for one block of each.
inline void multiplyBlock(const Product& product, Size top, Size first, float* scratch) {
    const Size rows = least(blockRows, product.rows - top);
    Tile tile{.depth = least(blockDepth, product.depth - first),
              .leftRowStep = product.left.stride,
              .leftDepthStep = 1,
              .outStride = product.outStride};
    const float* left = elementOf(product.left, top, first);
    Size leftStep = product.left.stride;
    if (product.left.transposed) {
        float* tiles = scratch + blockDepth * panelWidth;
        packTiles(left, product.left.stride, rows, tile.depth, tiles);
        left = tiles;
        leftStep = tile.depth;
        tile.leftRowStep = 1;
        tile.leftDepthStep = tileRows;
    }
    const auto panelAt = [&](Size column) {
        return Matrix{elementOf(product.right, first, column), product.right.stride,
                      product.right.transposed};
    };
    const bool adds = product.adds || first > 0;
    tile.startStride = adds ? product.outStride : 0;
    for (Size column = 0; column < product.columns; column += panelWidth) {
        tile.columns = least(panelWidth, product.columns - column);
        const Matrix panel = panelAt(column);
        const bool isInPlace = rows <= fewRows && !panel.transposed && tile.columns % lanes == 0;
        if (!isInPlace) packPanel(panel, tile.depth, tile.columns, scratch);
        tile.right = isInPlace ? panel.data : scratch;
        tile.rightStep = isInPlace ? panel.stride : panelWidth;
        const bool hasNext = column + 2 * panelWidth <= product.columns;
        for (Size row = 0; row < rows; row += tileRows) {
            tile.left = left + row * leftStep;
            tile.out = product.out + (top + row) * product.outStride + column;
            tile.start =
                adds ? tile.out : (product.bias == nullptr ? nullptr : product.bias + column);
            if (hasNext && !isInPlace) {
                prefetchPart(panelAt(column + panelWidth), tile.depth, row / tileRows,
                             (rows + tileRows - 1) / tileRows);
            }
            if (hasNext && isInPlace && row + tileRows >= rows) {
                sumAnyTile<true>(tile, rows - row);
            } else {
                sumAnyTile<false>(tile, rows - row);
            }
        }
    }
}

inline void multiply(const Product& product, float* scratch) {
    for (Size top = 0; top < product.rows; top += blockRows) {
        for (Size first = 0; first < product.depth; first += blockDepth)
            multiplyBlock(product, top, first, scratch);
    }
}

}  // namespace
}  // namespace tailscope::kernels
