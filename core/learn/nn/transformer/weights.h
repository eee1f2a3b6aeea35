#pragma once

#include <array>
#include <memory>
#include <utility>

#include "core/learn/nn/tensor/aten.h"
#include "core/learn/nn/tensor/int8_linear.h"
#include "core/learn/nn/transformer/config.h"

namespace tailscope {

/// A linear layer's [input, output] weight and its bias; or a layer norm's gain and shift.
struct Affine {
    Tensor weight;
    Tensor bias;
    std::shared_ptr<Int8Linear> int8;  ///< If set, it stands in for the product of the two.
};

struct LayerWeights {
    Affine queries;  ///< The query, key and value projections, side by side for one product.
    Affine mix;
    Affine firstNorm;
    Affine up;
    Affine down;
    Affine secondNorm;
    Affine finalNorm;  ///< Only after ModernBERT's last layer.
    /// MPNet only, and never trained: [head, key's position - query's + longest - 1], to add to the
    /// attention scores.
    Tensor distanceBias;
    RotaryAttention rotary;

    std::array<std::pair<const char*, Affine*>, 7> parts() {
        return {{{"queries", &queries},
                 {"mix", &mix},
                 {"first_norm", &firstNorm},
                 {"up", &up},
                 {"down", &down},
                 {"second_norm", &secondNorm},
                 {"final_norm", &finalNorm}}};
    }
};

struct EmbeddingWeights {
    Tensor words;      ///< In the file's own precision.
    Tensor positions;  ///< With the first token type's row added. ModernBERT has none.
    Affine norm;       ///< A causal model applies it after its last layer.
    Affine widen;      ///< ALBERT only: projects the embeddings to the model's width.
};

}  // namespace tailscope
