#pragma once

#include <cstddef>
#include <span>
#include <vector>

// A conditional random field over the BIO tags of label_space.h. Its only constraint is that an I
// tag follows a B or I tag of the same type. With no learned transitions, each token costs time
// linear in the number of tags, and several heads' scores can be averaged before decoding.
//
// Both functions take one sentence's scores, token by token, `tags` to a token.

namespace tailscope {

/// Forward-backward. Returns the log partition function: the log of the sum, over valid sequences,
/// of the product of their `weights`. Overwrites each weight with its marginal probability.
double marginalise(std::span<float> weights, std::size_t tags);

/// Viterbi: the valid sequence with the highest sum of `scores`.
std::vector<int> bestTags(std::span<const float> scores, std::size_t tags);

}  // namespace tailscope
