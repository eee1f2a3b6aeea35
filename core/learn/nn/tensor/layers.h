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
    Linear(Parameters& parameters, const std::string& name, std::int64_t inputs,
           std::int64_t outputs);

    Tensor operator()(const Tensor& input) const { return at::addmm(bias_, input, weight_); }

private:
    Tensor weight_;
    Tensor bias_;
};

/// Draws from the run's own generator. With none, as in prediction, it returns its input.
Tensor dropout(const Tensor& input, double rate, Random* random);

/// Uniform in [0, 1), in 65,536 steps.
Tensor uniformLike(const Tensor& shape, Random& random);

/// A batch's tokens lie end to end in one matrix, with no padding. This knows whose they are.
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

    /// Each token's row between those of the tokens `reach` before and after it, with zeros beyond
    /// its sentence. A linear layer on these is a convolution.
    [[nodiscard]] Tensor windows(const Tensor& tokens, std::int64_t reach) const;

    /// Each sentence's largest value in each column.
    [[nodiscard]] Tensor maxima(const Tensor& tokens) const;

    /// The positions of these sentences' tokens.
    [[nodiscard]] Tensor tokensOf(const std::vector<std::int64_t>& sentences) const;

    /// The tokens by position, sentence and unit, with zeros after a sentence's end; and by
    /// position and sentence, each token's share of its sentence.
    [[nodiscard]] std::pair<Tensor, Tensor> padded(const Tensor& tokens) const;

private:
    Packing() = default;

    std::vector<std::int64_t> starts_{0};
    Tensor owners_;
};

}  // namespace tailscope
