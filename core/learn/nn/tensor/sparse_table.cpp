#include "core/learn/nn/tensor/sparse_table.h"

#include <cmath>

namespace tailscope {
namespace {

void addScaled(float* to, const float* from, float scale, std::size_t count) {
#pragma omp simd
    for (std::size_t at = 0; at < count; ++at) to[at] += scale * from[at];
}

float sumOfSquares(const float* values, std::size_t count) {
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (std::size_t at = 0; at < count; ++at) sum += values[at] * values[at];
    return sum;
}

}  // namespace

SparseTable::SparseTable(Tensor weights, double rate, float startingSquares)
    : weights_(std::move(weights)),
      squares_(at::zeros({weights_.size(0)})),
      rate_(rate),
      startingSquares_(startingSquares),
      width_(weights_.size(1)),
      places_(weights_.size(0), -1) {}

Tensor SparseTable::sum(Bags bags) {
    Tensor sums = at::zeros({static_cast<std::int64_t>(bags.size()), weights_.size(1)});
    const float* table = weights_.const_data_ptr<float>();
    // The rows are scattered through memory, and cache misses are most of the cost.
    for (const Feature feature : bags.features) {
        for (std::size_t at = 0; at < width_; at += 16)
            __builtin_prefetch(table + feature.row * width_ + at, 0, 2);
    }
    auto* output = sums.data_ptr<float>();
    for (std::size_t bag = 0; bag < bags.size(); ++bag) {
        for (const Feature feature : bags[bag]) {
            addScaled(output + bag * width_, table + feature.row * width_, feature.weight, width_);
        }
    }
    if (at::GradMode::is_enabled()) lookups_.push_back({std::move(bags), sums.requires_grad_()});
    return sums;
}

void SparseTable::gather(const Lookup& lookup) {
    if (!lookup.sums.grad().defined()) return;
    const Tensor packed = lookup.sums.grad().contiguous();
    const float* gradient = packed.const_data_ptr<float>();
    for (std::size_t bag = 0; bag < lookup.bags.size(); ++bag) {
        for (const Feature feature : lookup.bags[bag]) {
            std::int32_t& place = places_[feature.row];
            if (place < 0) {
                place = static_cast<std::int32_t>(touched_.size());
                touched_.push_back(feature.row);
                gradients_.resize(gradients_.size() + width_);
            }
            addScaled(&gradients_[place * width_], gradient + bag * width_, feature.weight, width_);
        }
    }
}

void SparseTable::step(double learningRate) {
    for (const Lookup& lookup : lookups_) gather(lookup);
    auto* table = weights_.data_ptr<float>();
    auto* squares = squares_.data_ptr<float>();
    const auto rate = static_cast<float>(learningRate * rate_);
    for (const std::int32_t row : touched_) {
        const float* gradient = &gradients_[std::exchange(places_[row], -1) * width_];
        squares[row] += sumOfSquares(gradient, width_) / static_cast<float>(width_);
        addScaled(table + row * width_, gradient,
                  -rate / std::sqrt(squares[row] + startingSquares_), width_);
    }
    lookups_.clear();
    touched_.clear();
    gradients_.clear();
}

}  // namespace tailscope
