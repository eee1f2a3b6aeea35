#pragma once

#include <cstddef>
#include <span>
#include <vector>

// A conditional random field over the tags of label_space.h whose one rule is that a slot can only
// be continued after it was begun. With no learned transitions each token costs time linear in the
// number of tags, and the scores of several heads can be averaged before decoding.
//
// Both functions take one sentence's scores, token by token, `tags` to a token.

namespace tailscope {

/// Returns the log of the sum, over the allowed sequences, of the product of their `weights`.
/// Overwrites each weight with the share of that sum that has this tag on this token.
double marginalise(std::span<float> weights, std::size_t tags);

/// The allowed sequence with the highest sum of `scores`.
std::vector<int> bestTags(std::span<const float> scores, std::size_t tags);

}  // namespace tailscope
