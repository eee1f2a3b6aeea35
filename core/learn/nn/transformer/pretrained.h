#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "core/base/task.h"
#include "core/learn/nn/subwords/tokenizer.h"
#include "core/learn/nn/tensor/safetensors.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/nn/transformer/pooling.h"
#include "core/learn/nn/transformer/weights.h"

namespace tailscope {

/// A pretrained model's folder. Weights are read on demand, into new tensors.
class Pretrained {
public:
    /// Takes a name or a folder, and downloads the model if needed. Throws InputError.
    explicit Pretrained(const std::string& name, const Task& task = {});

    [[nodiscard]] const TransformerConfig& config() const { return config_; }
    [[nodiscard]] const Tokenizer& tokenizer() const { return *tokenizer_; }
    [[nodiscard]] const Pooling& pooling() const { return pooling_; }
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

    [[nodiscard]] EmbeddingWeights embeddings() const;

    /// The layers from `first` up to `end`. Layers that share their weights share their tensors.
    [[nodiscard]] std::vector<LayerWeights> layers(std::int64_t first, std::int64_t end) const;

    /// These three find a tensor of the encoder by its name there, and a head's by its full name.
    /// This checks the shape against `sizes`, where -1 matches any size.
    [[nodiscard]] Tensor read(const std::string& name, at::IntArrayRef sizes) const;
    [[nodiscard]] Affine linear(const std::string& name, std::int64_t inputs,
                                std::int64_t outputs) const;
    [[nodiscard]] Affine norm(const std::string& name, std::int64_t width) const;

private:
    void openWeights();
    [[nodiscard]] LayerWeights layer(std::int64_t number) const;
    [[nodiscard]] std::string storedName(const std::string& name) const {
        return readers_.contains(prefix_ + name) ? prefix_ + name : name;
    }
    [[nodiscard]] Tensor bias(const std::string& name, std::int64_t width) const;
    [[nodiscard]] Tensor distanceBias() const;
    [[nodiscard]] InputError damaged(const std::string& why) const;

    TransformerConfig config_;
    const TensorNames* names_;
    std::filesystem::path folder_;
    std::unique_ptr<Tokenizer> tokenizer_;
    Pooling pooling_;
    std::map<std::string, std::shared_ptr<const TensorReader>> readers_;  ///< By tensor.
    std::string prefix_;  ///< Such as "bert.", where the file has a head as well.
};

}  // namespace tailscope
