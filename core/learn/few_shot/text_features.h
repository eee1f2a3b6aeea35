#pragma once

// How near two texts are, by their n-grams and, with a pretrained encoder, by their embeddings.

#include <string>

#include "core/base/task.h"
#include "core/learn/nlu/input.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Positions among some texts, in the type that indexes a tensor.
using Indices = std::vector<std::int64_t>;

/// 0, 1, ... up to `count`.
Indices firstIndices(std::int64_t count);

inline constexpr std::size_t mostGrams = 1'000'000;

Hashes gramsIn(const std::string& text);

/// Each row scaled to length 1.
Tensor unitRows(const Tensor& rows);

/// Some texts in a `FeatureSpace`. Neither part of a text is longer than 1.
struct TextFeatures {
    Bags grams;
    Tensor embeddings;  ///< Undefined without an encoder.

    [[nodiscard]] std::int64_t size() const { return std::ssize(grams); }
    [[nodiscard]] TextFeatures only(std::span<const std::int64_t> texts) const;
    [[nodiscard]] TextFeatures slice(std::int64_t first, std::int64_t count) const;
    /// The mean direction of each group of texts.
    [[nodiscard]] TextFeatures centroids(const std::vector<Indices>& groups) const;

    [[nodiscard]] TensorMap save() const;
    /// Throws Error for tensors that do not fit together.
    static TextFeatures load(const TensorMap& saved);
};

/// The n-gram weights and the mean embedding of the training texts.
class FeatureSpace {
public:
    /// `embeddings` has a row for each text, or is undefined.
    FeatureSpace(std::span<const std::string> texts, const Tensor& embeddings, const Task& task);
    explicit FeatureSpace(const TensorMap& saved);

    [[nodiscard]] TextFeatures of(std::span<const std::string> texts, const Tensor& embeddings,
                                  const Task& task) const;
    [[nodiscard]] TensorMap save() const;

private:
    FeatureIndex index_;
    Tensor centre_;
};

/// The cosine of each pair, as [left, right]. With embeddings, it is a weighted mean of two
/// cosines.
Tensor similarities(const TextFeatures& left, const TextFeatures& right);

/// The few-shot learner's kernel for that many examples: 1 for equal texts, and 0 for unrelated
/// ones.
Tensor kernelMatrix(const TextFeatures& left, const TextFeatures& right, std::int64_t examples);

/// The embeddings of an encoder that is not tuned, on all cores and through the cache on disk.
/// Undefined for `tiny`. It may download the model, and throws InputError for one of the wrong
/// kind.
Tensor sentenceEmbeddings(const std::string& encoder, std::span<const std::string> texts,
                          const Task& task);

/// The same for the many texts of a log: in int8, if that changes a sample of them very little.
Tensor logEmbeddings(const std::string& encoder, std::span<const std::string> texts,
                     const Task& task);

}  // namespace tailscope
