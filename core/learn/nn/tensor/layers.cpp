#include "core/learn/nn/tensor/layers.h"

#include <algorithm>
#include <cmath>

#include "core/base/ranges.h"
#include "core/learn/nn/tensor/custom_gradient.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {

Linear::Linear(Parameters& parameters, const std::string& name, std::int64_t inputs,
               std::int64_t outputs, double gain) {
    const double spread = gain / std::sqrt(static_cast<double>(inputs));
    weight_ = parameters.add(name + ".weight", {inputs, outputs}, -spread, spread);
    bias_ = parameters.add(name + ".bias", {outputs}, 0, 0);
}

Tensor Linear::operator()(const Tensor& input, bool bf16) const {
    const Tensor rows = input.detach().contiguous();
    const Tensor weight = weight_.detach();
    return withCustomGradient(
        product(rows, weight, bias_.detach(), bf16), {input, weight_, bias_},
        [rows, weight, bf16, goesOn = input.requires_grad()](const Tensor& gradient) {
            Tensor ofBias;
            addColumns(ofBias, gradient);
            return std::vector{goesOn ? product(gradient, weight.t(), {}, bf16) : Tensor(),
                               product(rows.t(), gradient, {}, bf16), ofBias};
        });
}

Tensor dropout(const Tensor& input, double rate, Random* random) {
    if (random == nullptr || rate == 0) return input;
    if (!input.is_cpu()) {
        at::Generator own = at::globalContext().defaultGenerator(input.device()).clone();
        own.set_current_seed(random->next());
        return input * at::empty_like(input).bernoulli_(1 - rate, own).div_(1 - rate);
    }
    // One draw decides eight elements, so the rate is rounded to 256ths.
    const auto threshold = static_cast<std::uint8_t>(std::min(255L, std::lround(rate * 256)));
    const float scale = 256 / static_cast<float>(256 - threshold);
    std::vector<std::uint64_t> draws(input.numel() / 8 + 1);
    for (std::uint64_t& draw : draws) draw = random->next();
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(draws.data());
    const Tensor mask = at::empty(input.sizes());
    const std::span<float> keep = elementsOf(mask);
#pragma omp simd
    for (std::size_t at = 0; at < keep.size(); ++at) keep[at] = bytes[at] < threshold ? 0 : scale;
    return input * mask;
}

Tensor uniformLike(const Tensor& shape, Random& random) {
    const Tensor uniform = at::empty(shape.sizes());
    std::uint64_t bits = 0;
    std::size_t at = 0;
    for (float& value : elementsOf(uniform)) {
        bits = at++ % 4 == 0 ? random.next() : bits >> 16;
        value = static_cast<float>(bits & 0xffff) / 0x10000;
    }
    return uniform;
}

Packing::Packing(const Inputs& inputs)
    : Packing(ofLengths(
          transformed(inputs, [](const Input* input) { return std::ssize(input->tokens); }))) {}

Packing Packing::ofLengths(const std::vector<std::int64_t>& lengths) {
    Packing packing;
    std::vector<std::int64_t> owners;
    for (const std::int64_t length : lengths) {
        owners.insert(owners.end(), length, packing.sentences());
        packing.starts_.push_back(std::ssize(owners));
    }
    packing.owners_ = tensorOf(owners);
    return packing;
}

Tensor Packing::windows(const Tensor& tokens, std::int64_t reach) const {
    const std::int64_t zeroRow = tokens.size(0);
    std::vector<std::int64_t> rows;
    rows.reserve(3 * zeroRow);
    for (std::int64_t sentence = 0; sentence < sentences(); ++sentence) {
        const std::int64_t end = starts_[sentence + 1];
        for (std::int64_t token = begin(sentence); token < end; ++token) {
            rows.insert(rows.end(), {token - reach >= begin(sentence) ? token - reach : zeroRow,
                                     token, token + reach < end ? token + reach : zeroRow});
        }
    }
    return at::cat({tokens, at::zeros({1, tokens.size(1)})})
        .index_select(0, tensorOf(rows))
        .view({tokens.size(0), -1});
}

Tensor Packing::tokensOf(const std::vector<std::int64_t>& sentences) const {
    std::vector<std::int64_t> tokens;
    for (const std::int64_t sentence : sentences) {
        for (std::int64_t token = begin(sentence); token < starts_[sentence + 1]; ++token)
            tokens.push_back(token);
    }
    return tensorOf(tokens);
}

std::pair<Tensor, Tensor> Packing::padded(const Tensor& tokens) const {
    std::int64_t longest = 0;
    std::vector<std::int64_t> places;
    for (std::int64_t sentence = 0; sentence < sentences(); ++sentence) {
        longest = std::max(longest, length(sentence));
        for (std::int64_t at = 0; at < length(sentence); ++at)
            places.push_back(at * sentences() + sentence);
    }
    const Tensor shares = at::zeros({longest, sentences()});
    for (const std::int64_t place : places)
        elementsOf(shares)[place] = 1 / static_cast<float>(length(place % sentences()));
    return {at::zeros({shares.numel(), tokens.size(1)})
                .index_add(0, tensorOf(places), tokens)
                .view({longest, sentences(), -1}),
            shares};
}

Tensor Packing::maxima(const Tensor& tokens) const {
    const std::int64_t width = tokens.size(1);
    const Tensor packed = tokens.detach().contiguous();
    const float* values = packed.const_data_ptr<float>();
    const Tensor winners = at::empty({sentences(), width}, at::kInt);
    std::vector<float> largest(width);
    for (std::int64_t sentence = 0; sentence < sentences(); ++sentence) {
        int* winner = winners.data_ptr<int>() + sentence * width;
        const auto first = static_cast<int>(begin(sentence));
        std::fill_n(winner, width, first);
        std::copy_n(values + first * width, width, largest.begin());
        for (int token = first + 1; token < starts_[sentence + 1]; ++token) {
#pragma omp simd
            for (std::int64_t column = 0; column < width; ++column) {
                const float value = values[token * width + column];
                const float before = largest[column];
                winner[column] += static_cast<int>(value > before) * (token - winner[column]);
                largest[column] = value > before ? value : before;
            }
        }
    }
    return tokens.gather(0, winners.to(at::kLong));
}

}  // namespace tailscope
