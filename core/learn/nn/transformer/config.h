#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/learn/nn/kernels/kernels.h"
#include "core/learn/nn/transformer/families.h"

namespace tailscope {

/// How one of ModernBERT's layers attends.
struct RotaryAttention {
    double base = 0;         ///< Of the rotary position embeddings.
    std::int64_t reach = 0;  ///< The farthest subword that a query sees; 0 for no limit.
};

/// The architecture in a model's config.json.
struct TransformerConfig {
    std::string family;  ///< Its `model_type`.
    std::int64_t width = 0;
    std::int64_t layers = 0;
    std::int64_t heads = 0;
    std::int64_t innerWidth = 0;
    std::int64_t longest = 512;       ///< The maximum length, in subwords.
    std::int64_t firstPosition = 0;   ///< RoBERTa's positions start after its padding id.
    std::int64_t distinctLayers = 0;  ///< Fewer than `layers` in ALBERT, which shares weights.
    kernels::Activation activation = kernels::Activation::Gelu;
    double epsilon = 1e-12;
    double dropout = 0.1;
    double attentionDropout = 0.1;
    std::int32_t startPiece = 0;          ///< A language model's start-of-text token.
    std::vector<RotaryAttention> rotary;  ///< For each layer, in ModernBERT.

    [[nodiscard]] bool isCausal() const { return familyNamed(family).isCausal; }
    [[nodiscard]] bool isModern() const { return familyNamed(family).isModern; }

    /// Throws InputError, naming `model`, for a damaged file or an unsupported model.
    static TransformerConfig read(const std::filesystem::path& config, const std::string& model);
};

}  // namespace tailscope
