#pragma once

#include <filesystem>

#include "core/learn/nn/subwords/tokenizer.h"
#include "core/learn/nn/tensor/aten.h"
#include "core/learn/nn/transformer/sequences.h"

namespace tailscope {

/// How a model makes one embedding of a text. A sentence-transformers model says so in its own
/// files; any other takes the mean of its last layer.
struct Pooling {
    enum class Mode : std::uint8_t { Mean, First, Last, Maximum, WeightedMean };

    Mode mode = Mode::Mean;
    std::string prompt;        ///< Goes before each text.
    std::int64_t skipped = 0;  ///< The leading subwords that are not pooled.

    /// Throws InputError for a damaged file.
    static Pooling read(const std::filesystem::path& folder, const Tokenizer& tokenizer);

    /// One row for each text, from one for each subword.
    [[nodiscard]] Tensor operator()(const Tensor& rows, const Sequences& sequences) const;
};

}  // namespace tailscope
