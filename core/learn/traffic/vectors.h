#pragma once

#include "core/learn/neighbours/dense_space.h"
#include "core/learn/traffic/utterance_index.h"

namespace tailscope {

struct UtteranceIndex::Vectors {
    Tensor embeddings;  ///< By point, as the encoder gave them. Undefined without one.
    DenseSpace space;
    Tensor dense;    ///< By point.
    Tensor centres;  ///< By community.
};

template <std::ranges::sized_range Range>
Tensor positionsOf(const Range& numbers) {
    return tensorOf(Indices(numbers.begin(), numbers.end()));
}

}  // namespace tailscope
