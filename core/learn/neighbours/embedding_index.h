#pragma once

#include "core/analysis/findings/text_index.h"

namespace tailscope {

/// By a pretrained encoder's embeddings, for the training rows and those of `split`.
/// The data set must outlive it. It may download the encoder, and throws InputError for a bad one.
std::unique_ptr<TextIndex> makeEmbeddingIndex(const Dataset& dataset, Split split,
                                              const std::string& encoder, const Task& task);

}  // namespace tailscope
