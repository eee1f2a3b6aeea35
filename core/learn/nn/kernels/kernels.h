#pragma once

#include <cstdint>
#include <vector>

// The inner loops of a transformer layer and an LSTM, on one thread and plain pointers. They are
// written once, over the compiler's vector types, and compiled for each instruction set. No result
// depends on how work is divided among threads, or on which other rows are in a batch.

namespace tailscope::kernels {

using Size = std::int64_t;

/// A matrix whose rows are `stride` floats apart; or whose columns are, if `transposed`.
struct Matrix {
    const float* data = nullptr;
    Size stride = 0;
    bool transposed = false;
};

/// out = left * right, where left is `rows` x `depth` and right is `depth` x `columns`.
struct Product {
    Size rows = 0;
    Size columns = 0;
    Size depth = 0;
    Matrix left;
    Matrix right;
    float* out = nullptr;
    Size outStride = 0;
    const float* bias = nullptr;  ///< Added to each row.
    bool adds = false;            ///< Accumulates into `out`, and ignores the bias.
};

/// Whether an element is dropped depends only on the seed and its index, so no mask is stored.
struct Dropout {
    float rate = 0;
    std::uint32_t seed = 0;
};

enum class Activation : std::uint8_t { Gelu, GeluTanh, Relu };

/// out = gain * standardise(residual + dropout(branch)) + shift, for each row.
struct Norm {
    Size width = 0;
    float epsilon = 0;
    const float* gain = nullptr;
    const float* shift = nullptr;
    Dropout dropout;
    float* branch = nullptr;  ///< Overwritten with the standardised rows, for the backward pass,
    float* scales = nullptr;  ///< which also needs each row's 1 / deviation.
};

/// One head's attention within one text, or from one text to another. A row holds all the heads'
/// queries; or all their keys, and then all their values.
struct Head {
    Size tokens = 0;      ///< The number of queries.
    Size others = 0;      ///< The number of keys.
    Size width = 0;       ///< Of this head.
    Size modelWidth = 0;  ///< Of all heads together.
    Matrix queries;
    Matrix keys;
    float* weights = nullptr;  ///< [tokens, others], before dropout; kept for the backward pass.
    Dropout dropout;
    bool isCausal = false;  ///< The queries are the last positions, and attend to no later one.
    /// Null, or the address of what is added to the score of a key at the query's own position.
    /// Earlier and later keys have theirs before and after it.
    const float* distanceBias = nullptr;
};

/// One step of an LSTM for one sequence. The gates are in the order input, forget, cell, output.
struct Cell {
    Size width = 0;
    float* gates = nullptr;
    const float* before = nullptr;  ///< The previous step's cell state; null at the first step.
    float* memory = nullptr;
};

/// The floats of scratch memory that `multiply` needs. Attention needs 2 * tokens * others more.
inline constexpr Size scratchSize = 256 * (2 * 64 + 408 + 32);

struct Kernels {
    const char* name;
    Size panelWidth;  ///< Split a product among threads at multiples of this many columns.

    void (*multiply)(const Product&, float* scratch);
    /// With the factors rounded to bfloat16. Null where the instruction set has no such product.
    void (*multiplyBf16)(const Product&, float* scratch);
    /// In place. `slopes` may be null.
    void (*activate)(Activation, float* values, float* slopes, Size count);
    /// Both work on the rows from `first` up to `end`.
    void (*normalise)(const Norm&, const float* residual, float* out, Size first, Size end);
    /// `gradient` holds the output's gradient, and is overwritten with the residual's.
    void (*normaliseBack)(const Norm&, float* gradient, float* ofBranch, Size first, Size end);
    void (*attend)(const Head&, float* out, float* scratch);
    /// The two gradients are laid out as the queries and the keys are.
    void (*attendBack)(const Head&, const float* ofOut, float* ofQueries, float* ofKeys,
                       float* scratch);
    /// Activates the gates in place.
    void (*lstmCell)(const Cell&, float* out);
    /// Overwrites the gates with their gradient, and `ofMemory` with the previous cell state's.
    void (*lstmCellBack)(const Cell&, const float* ofOut, float* ofMemory);
    /// Adds to `sums` each column's sum of `values`, times `factors` unless that is null.
    void (*addColumns)(const float* values, const float* factors, Size rows, Size columns,
                       Size stride, float* sums);
};

/// The kernel sets that this CPU can run, fastest first.
std::vector<const Kernels*> supported();

/// The fastest, unless TAILSCOPE_KERNELS names another.
const Kernels& chosen();

}  // namespace tailscope::kernels
