#include "core/learn/nn/transformer/fused_layer.h"

#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

constexpr std::int64_t rowsForAThread = 8;

}  // namespace

FusedLayer::FusedLayer(const TransformerConfig& config, const LayerWeights& weights,
                       std::vector<std::int64_t> starts, Random* random, bool bf16)
    : config_(&config),
      weights_(&weights),
      starts_(std::move(starts)),
      squares_(starts_.size()),
      bf16_(bf16 && random != nullptr),
      attentionDropout_(drawDropout(config.attentionDropout, random)),
      first_{drawDropout(config.dropout, random)},
      second_{drawDropout(config.dropout, random)} {
    for (std::size_t text = 1; text < starts_.size(); ++text) {
        const std::int64_t length = starts_[text] - starts_[text - 1];
        squares_[text] = squares_[text - 1] + length * length;
    }
}

void FusedLayer::eachHead(const std::function<void(const kernels::Head&, std::int64_t, std::int64_t,
                                                   float*)>& visit) const {
    const std::int64_t texts = std::ssize(starts_) - 1;
    const std::int64_t width = config_->width / config_->heads;
    const float* queries = dataOf(queries_);
    float* attention = dataOf(attention_);
    const float* biases = dataOf(weights_->distanceBias);
    const std::int64_t farthest = config_->longest - 1;
    // Threads split the heads and not the texts, whose lengths differ.
    inParallel(config_->heads, 1, [&](std::int64_t firstHead, std::int64_t endHead) {
        for (std::int64_t text = 0; text < texts; ++text) {
            const std::int64_t row = starts_[text];
            const std::int64_t tokens = starts_[text + 1] - row;
            float* scratch = scratchOf(kernels::scratchSize + 2 * tokens * tokens);
            for (std::int64_t head = firstHead; head < endHead; ++head) {
                const std::int64_t place = config_->heads * squares_[text] + head * tokens * tokens;
                const auto seed =
                    static_cast<std::uint32_t>(Random::mix(attentionDropout_.seed + place));
                const float* own = queries + 3 * config_->width * row + head * width;
                visit({tokens,
                       tokens,
                       width,
                       config_->width,
                       {own, 3 * config_->width},
                       {own + config_->width, 3 * config_->width},
                       attention + place,
                       {attentionDropout_.rate, seed},
                       false,
                       biases == nullptr ? nullptr : biases + head * (2 * farthest + 1) + farthest},
                      row, head * width, scratch);
            }
        }
    });
}

kernels::Norm FusedLayer::normOf(const Sum& sum, const Affine& weights) const {
    return {config_->width,
            static_cast<float>(config_->epsilon),
            dataOf(weights.weight),
            dataOf(weights.bias),
            sum.dropout,
            dataOf(sum.standardised),
            dataOf(sum.scales)};
}

Tensor FusedLayer::normalise(Sum& sum, const Affine& weights, Tensor branch,
                             const Tensor& residual) const {
    sum.standardised = std::move(branch);
    sum.scales = at::empty({residual.size(0)});
    Tensor out = at::empty(residual.sizes());
    const kernels::Norm norm = normOf(sum, weights);
    inParallel(out.size(0), rowsForAThread, [&](std::int64_t first, std::int64_t end) {
        kernels::chosen().normalise(norm, dataOf(residual), dataOf(out), first, end);
    });
    return out;
}

Tensor FusedLayer::forward(const Tensor& input, const Tensor& wanted, bool forBackward) {
    const auto linear = [this](const Tensor& rows, const Affine& weights) {
        return weights.int8 ? (*weights.int8)(rows)
                            : product(rows, weights.weight, weights.bias, bf16_);
    };
    input_ = input;
    wanted_ = wanted;
    queries_ = linear(input, weights_->queries);
    attention_ = at::empty({config_->heads * squares_.back()});
    attended_ = at::empty(input.sizes());
    eachHead([this, out = dataOf(attended_)](const kernels::Head& head, std::int64_t row,
                                             std::int64_t column, float* scratch) {
        kernels::chosen().attend(head, out + row * config_->width + column, scratch);
    });
    if (wanted.defined()) attended_ = attended_.index_select(0, wanted);
    middle_ = normalise(first_, weights_->firstNorm, linear(attended_, weights_->mix),
                        wanted.defined() ? input.index_select(0, wanted) : input);

    inner_ = linear(middle_, weights_->up);
    if (forBackward) slopes_ = at::empty(inner_.sizes());
    inParallel(inner_.size(0), 2, [this](std::int64_t first, std::int64_t end) {
        const std::int64_t start = first * config_->innerWidth;
        kernels::chosen().activate(config_->activation, dataOf(inner_) + start,
                                   slopes_.defined() ? dataOf(slopes_) + start : nullptr,
                                   (end - first) * config_->innerWidth);
    });
    return normalise(second_, weights_->secondNorm, linear(inner_, weights_->down), middle_);
}

Tensor FusedLayer::normaliseBack(const Sum& sum, const Affine& weights, const Tensor& gradient,
                                 const Done& done) const {
    addColumns(weights.weight.mutable_grad(), gradient, sum.standardised);
    addColumns(weights.bias.mutable_grad(), gradient);
    Tensor ofBranch = at::empty(gradient.sizes());
    const kernels::Norm norm = normOf(sum, weights);
    inParallel(gradient.size(0), rowsForAThread, [&](std::int64_t first, std::int64_t end) {
        kernels::chosen().normaliseBack(norm, dataOf(gradient), dataOf(ofBranch), first, end);
    });
    done(weights.weight);
    done(weights.bias);
    return ofBranch;
}

/// The input's gradient is added to `sum`, if that is defined.
Tensor FusedLayer::linearBack(const Affine& weights, const Tensor& input, const Tensor& gradient,
                              const Tensor& sum, const Done& done) const {
    Tensor ofInput = sum;
    addProduct(ofInput, gradient, weights.weight.t(), bf16_);
    addProduct(weights.weight.mutable_grad(), input.t(), gradient, bf16_);
    done(weights.weight);
    addColumns(weights.bias.mutable_grad(), gradient);
    done(weights.bias);
    return ofInput;
}

Tensor FusedLayer::backward(const Tensor& gradient, const Done& done) {
    const at::NoGradGuard noGradients;
    Tensor branch = normaliseBack(second_, weights_->secondNorm, gradient, done);
    branch = linearBack(weights_->down, inner_, branch, {}, done).mul_(slopes_);
    Tensor residual = linearBack(weights_->up, middle_, branch, gradient, done);

    branch = normaliseBack(first_, weights_->firstNorm, residual, done);
    branch = linearBack(weights_->mix, attended_, branch, {}, done);
    if (wanted_.defined()) {
        branch = at::zeros(input_.sizes()).index_add_(0, wanted_, branch);
        residual = at::zeros(input_.sizes()).index_add_(0, wanted_, residual);
    }
    const Tensor ofQueries = at::empty(queries_.sizes());
    eachHead([this, from = dataOf(branch), to = dataOf(ofQueries)](
                 const kernels::Head& head, std::int64_t row, std::int64_t column, float* scratch) {
        float* own = to + 3 * row * config_->width + column;
        kernels::chosen().attendBack(head, from + row * config_->width + column, own,
                                     own + config_->width, scratch);
    });
    return linearBack(weights_->queries, input_, ofQueries, residual, done);
}

}  // namespace tailscope
