#pragma once

#include <cstdint>
#include <vector>

// The inner loops of a transformer layer, on one thread and plain pointers. They are written once,
// over the compiler's vector types, and compiled for each instruction set. No result depends on how
// work is divided among threads, or on which other rows are in a batch.

namespace tailscope::kernels {

using Size = std::int64_t;

/// Rows that lie `stride` apart. Transposed, those are the matrix's columns.
struct Matrix {
    const float* data = nullptr;
    Size stride = 0;
    bool transposed = false;
};

/// out = left * right, of `rows` by `depth` and `depth` by `columns`.
struct Product {
    Size rows = 0;
    Size columns = 0;
    Size depth = 0;
    Matrix left;
    Matrix right;
    float* out = nullptr;
    Size outStride = 0;
    const float* bias = nullptr;  ///< Added to each row.
    bool adds = false;            ///< To what `out` holds, in place of a bias.
};

/// Whether an element is dropped follows from the seed and its place, so no mask is stored.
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

/// One head's attention within one sentence. A token's row has all the heads' queries, then their
/// keys, then their values.
struct Head {
    Size tokens = 0;
    Size width = 0;       ///< Of this head.
    Size modelWidth = 0;  ///< Of all of them.
    const float* queries = nullptr;
    float* weights = nullptr;  ///< Tokens by tokens, before dropout; kept for the backward pass.
    Dropout dropout;
};

/// The floats of scratch memory that `multiply` needs. Attention needs 2 * tokens^2 more.
inline constexpr Size scratchSize = 256 * (2 * 64 + 408 + 32);

struct Kernels {
    const char* name;
    Size panelWidth;  ///< Products are best divided at multiples of so many columns.

    void (*multiply)(const Product&, float* scratch);
    /// With the factors rounded to bfloat16. Null where the instruction set has no such product.
    void (*multiplyBf16)(const Product&, float* scratch);
    /// In place. `slopes` may be null.
    void (*activate)(Activation, float* values, float* slopes, Size count);
    /// Both work on the rows from `first` up to `end`.
    void (*normalise)(const Norm&, const float* residual, float* out, Size first, Size end);
    /// `gradient` is of the output, and becomes that of the residual.
    void (*normaliseBack)(const Norm&, float* gradient, float* ofBranch, Size first, Size end);
    void (*attend)(const Head&, float* out, float* scratch);
    /// `ofQueries` is laid out as `Head::queries` is.
    void (*attendBack)(const Head&, const float* ofOut, float* ofQueries, float* scratch);
    /// Adds to `sums` each column's sum of `values`, times `factors` unless that is null.
    void (*addColumns)(const float* values, const float* factors, Size rows, Size columns,
                       Size stride, float* sums);
};

/// Those that this processor can run, fastest first.
std::vector<const Kernels*> supported();

/// The fastest, unless TAILSCOPE_KERNELS names another.
const Kernels& chosen();

}  // namespace tailscope::kernels
