#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/learn/nn/kernels/kernels.h"
#include "core/learn/nn/transformer/families.h"

namespace tailscope {

/// What a model's config.json says of its network.
struct TransformerConfig {
    std::string family;  ///< Its `model_type`.
    std::int64_t width = 0;
    std::int64_t layers = 0;
    std::int64_t heads = 0;
    std::int64_t innerWidth = 0;
    std::int64_t longest = 512;       ///< In pieces.
    std::int64_t firstPosition = 0;   ///< RoBERTa counts from its padding piece.
    std::int64_t distinctLayers = 0;  ///< ALBERT's share their weights.
    kernels::Activation activation = kernels::Activation::Gelu;
    double epsilon = 1e-12;
    double dropout = 0.1;
    double attentionDropout = 0.1;
    std::int32_t startPiece = 0;  ///< What a language model sees before a text.

    [[nodiscard]] bool isCausal() const { return familyNamed(family).isCausal; }

    /// Throws InputError, naming `model`, for a damaged file or an unsupported model.
    static TransformerConfig read(const std::filesystem::path& config, const std::string& model);
};

}  // namespace tailscope
