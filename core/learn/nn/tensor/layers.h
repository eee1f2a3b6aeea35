#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/learn/nlu/input.h"
#include "core/learn/nn/tensor/parameters.h"

namespace tailscope {

class Linear {
public:
    Linear() = default;
    /// `gain` scales the initial weights.
    Linear(Parameters& parameters, const std::string& name, std::int64_t inputs,
           std::int64_t outputs, double gain = 1);

    /// Through our own matrix product. With `bf16`, its factors are rounded to bfloat16.
    Tensor operator()(const Tensor& input, bool bf16 = false) const;

    /// Slower, but its gradient can itself be differentiated.
    [[nodiscard]] Tensor plain(const Tensor& input) const {
        return at::addmm(bias_, input, weight_);
    }

private:
    Tensor weight_;
    Tensor bias_;
};

/// Uses the run's own generator. Without one, as in prediction, it returns its input.
Tensor dropout(const Tensor& input, double rate, Random* random);

/// Uniform in [0, 1), in 65,536 steps.
Tensor uniformLike(const Tensor& shape, Random& random);

/// The layout of a batch whose tokens are concatenated in one matrix, with no padding.
class Packing {
public:
    explicit Packing(const Inputs& inputs);
    static Packing ofLengths(const std::vector<std::int64_t>& lengths);

    [[nodiscard]] std::int64_t sentences() const { return std::ssize(starts_) - 1; }
    [[nodiscard]] std::int64_t begin(std::int64_t sentence) const { return starts_[sentence]; }
    [[nodiscard]] std::int64_t length(std::int64_t sentence) const {
        return starts_[sentence + 1] - starts_[sentence];
    }

    /// Each token's sentence.
    [[nodiscard]] const Tensor& owners() const { return owners_; }

    /// Concatenates each token's row with those `reach` tokens before and after it, with zeros
    /// beyond the sentence. A linear layer on the result is a dilated convolution.
    [[nodiscard]] Tensor windows(const Tensor& tokens, std::int64_t reach) const;

    /// Max-pools each sentence's tokens.
    [[nodiscard]] Tensor maxima(const Tensor& tokens) const;

    /// The positions of these sentences' tokens.
    [[nodiscard]] Tensor tokensOf(const std::vector<std::int64_t>& sentences) const;

    /// The tokens as a zero-padded [position, sentence, unit] tensor; and [position, sentence]
    /// weights that are 1 / length for a token and 0 for padding.
    [[nodiscard]] std::pair<Tensor, Tensor> padded(const Tensor& tokens) const;

private:
    Packing() = default;

    std::vector<std::int64_t> starts_{0};
    Tensor owners_;
};

}  // namespace tailscope
