#pragma once

#include "core/learn/nn/transformer/frozen.h"

namespace tailscope {

/// A pretrained model that gives each text an embedding of length 1.
class SentenceEncoder {
public:
    /// The top `tunedLayers` are trainable, and the output of the others can be cached on disk.
    SentenceEncoder(const std::string& name, const Compute& compute, std::int64_t tunedLayers,
                    bool caches, const Task& task);

    /// Does the work of the layers that are not tuned.
    [[nodiscard]] std::vector<Input> read(std::span<const std::string> texts,
                                          const Task& task) const;
    /// Training passes the generator for its dropout.
    [[nodiscard]] Tensor encode(const Inputs& inputs, Random* random = nullptr) const;
    [[nodiscard]] Tensor embed(std::span<const std::string> texts, const Task& task) const;

    [[nodiscard]] const std::filesystem::path& folder() const { return model_->folder(); }
    Parameters& parameters() { return parameters_; }

private:
    std::shared_ptr<const Pretrained> model_;
    FrozenLayers frozen_;
    Parameters parameters_{0};
    std::optional<Stack> tuned_;
};

}  // namespace tailscope
