#pragma once

#include <array>
#include <utility>

#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// A linear layer's [input, output] weight and its bias; or a layer norm's gain and shift.
struct Affine {
    Tensor weight;
    Tensor bias;
};

struct LayerWeights {
    Affine queries;  ///< The query, key and value projections, side by side for one product.
    Affine mix;
    Affine firstNorm;
    Affine up;
    Affine down;
    Affine secondNorm;

    std::array<std::pair<const char*, Affine*>, 6> parts() {
        return {{{"queries", &queries},
                 {"mix", &mix},
                 {"first_norm", &firstNorm},
                 {"up", &up},
                 {"down", &down},
                 {"second_norm", &secondNorm}}};
    }
};

struct EmbeddingWeights {
    Tensor words;      ///< In the file's own precision.
    Tensor positions;  ///< With the first token type's row added to each.
    Affine norm;       ///< A causal model applies it after its last layer.
    Affine widen;      ///< ALBERT only: projects the embeddings to the model's width.
};

}  // namespace tailscope
