#include "core/learn/nlu/methods/critics.h"

#include <cmath>

#include <torch/csrc/autograd/autograd.h>

namespace tailscope {
namespace {

constexpr std::int64_t lstmWidth = 16;

/// For each row: a random row of another segment, and a weight to interpolate towards it.
std::pair<Tensor, Tensor> drawPartners(const Batch& batch, Random& random) {
    std::vector<std::int64_t> partners;
    for (const Target* target : batch.targets) {
        std::size_t partner = random.below(batch.targets.size());
        while (batch.targets[partner]->segment == target->segment)
            partner = (partner + 1) % batch.targets.size();
        partners.push_back(static_cast<std::int64_t>(partner));
    }
    return {tensorOf(partners), uniformLike(at::empty({std::ssize(partners), 1}), random)};
}

Tensor toUnitLength(const Tensor& rows) {
    return rows * (rows.square().sum(1, true) + 1e-12).rsqrt();
}

Tensor distanceFromOne(const Tensor& squaredNorms) {
    return ((squaredNorms + 1e-12).sqrt() - 1).square().mean();
}

}  // namespace

double transportWeight(double progress) {
    return 2 / (1 + std::exp(-10 * progress)) - 1;
}

Tensor sumOfGaps(const Tensor& scores, const Batch& batch) {
    const auto rows = batch.rowsBySegment();
    const auto pairs = batch.segmentPairs();
    const Tensor contrasts = at::zeros({std::ssize(pairs), scores.size(0)});
    float* contrast = contrasts.data_ptr<float>();
    for (const auto& [one, other] : pairs) {
        for (const std::int64_t row : rows.at(one))
            contrast[row] = 1 / static_cast<float>(rows.at(one).size());
        for (const std::int64_t row : rows.at(other))
            contrast[row] = -1 / static_cast<float>(rows.at(other).size());
        contrast += scores.size(0);
    }
    return contrasts.mv(scores).abs().sum();
}

Critics::Critics(const MethodContext& context, const Encoder& encoder)
    : hyperparameters_(context.hyperparameters), parameters_(context.parameters.seed()) {
    const auto add = [this](const char* name, at::IntArrayRef shape) {
        const double spread =
            std::sqrt(3 / static_cast<double>(shape[0]));  // For a norm of about 1.
        return parameters_.add(name, shape, -spread, spread);
    };
    sentences_ = add("critic.sentences", {encoder.sentenceWidth()});
    if (context.labels.hasSlots()) {
        gates_ = Linear(parameters_, "critic.gates", encoder.tokenWidth(), 4 * lstmWidth);
        recurrent_ = add("critic.recurrent", {lstmWidth, 4 * lstmWidth});
        output_ = add("critic.output", {lstmWidth});
    }
    optimiser_.emplace(parameters_, hyperparameters_.at("critic-rate"), 0);
}

// Hand-written, since neither oneDNN's LSTM nor cuDNN's has the second derivative that the gradient
// penalty needs.
Tensor Critics::scoreTokens(const Tensor& tokens, const Tensor& shares) const {
    std::vector<Tensor> states;
    Tensor cell;
    for (const Tensor& input :
         gates_.plain(tokens.flatten(0, 1)).view({tokens.size(0), tokens.size(1), -1}).unbind()) {
        const Tensor sums = states.empty() ? input : at::addmm(input, states.back(), recurrent_);
        const std::vector<Tensor> parts = sums.chunk(4, 1);
        const Tensor written = parts[0].sigmoid() * parts[2].tanh();
        cell = states.empty() ? written : at::addcmul(written, parts[1].sigmoid(), cell);
        states.push_back(parts[3].sigmoid() * cell.tanh());
    }
    return (at::stack(states).matmul(output_) * shares).sum(0);
}

void Critics::ascend(const Encoding& padded, const Tensor& shares, const Batch& batch,
                     Random& random) {
    // A linear critic's gradient is its weights, wherever it is taken.
    Tensor gaps = sumOfGaps(padded.sentences.mv(sentences_), batch);
    Tensor gradientPenalty = distanceFromOne(sentences_.square().sum());
    if (padded.tokens.defined()) {
        const auto [partners, reach] = drawPartners(batch, random);
        const Tensor between =
            at::lerp(padded.tokens, padded.tokens.index_select(1, partners), reach)
                .requires_grad_();
        const std::vector<Tensor> scores =
            scoreTokens(at::cat({padded.tokens, between}, 1), shares.repeat({1, 2})).chunk(2);
        const Tensor slopes =
            torch::autograd::grad({scores[1].sum()}, {between}, {}, true, true)[0];
        gaps = gaps + sumOfGaps(scores[0], batch);
        gradientPenalty = gradientPenalty + distanceFromOne(slopes.square().sum({0, 2}));
    }
    std::vector<Tensor> weights;
    for (const auto& [name, each] : parameters_.dense()) {
        each.mutable_grad().reset();  // Left over from the encoder's last backward pass.
        weights.push_back(each);
    }
    (hyperparameters_.at("gradient-penalty") * gradientPenalty - gaps)
        .backward({}, false, false, weights);
    optimiser_->step(1);
}

Tensor Critics::penalty(const Encoding& encoding, const Batch& batch, const Packing& packing,
                        Step& step) {
    if (batch.segmentPairs().empty()) return at::zeros({});
    const Tensor sentences = toUnitLength(encoding.sentences);
    Tensor tokens;
    Tensor shares;
    if (encoding.tokens.defined())
        std::tie(tokens, shares) = packing.padded(toUnitLength(encoding.tokens));
    const Encoding detached{sentences.detach(), tokens.defined() ? tokens.detach() : Tensor()};
    for (int taken = 0; taken < hyperparameters_.at("critic-steps"); ++taken)
        ascend(detached, shares, batch, step.random);

    Tensor gaps = sumOfGaps(sentences.mv(sentences_), batch);
    if (tokens.defined()) gaps = gaps + sumOfGaps(scoreTokens(tokens, shares), batch);
    return hyperparameters_.at("transport-weight") * transportWeight(step.progress) * gaps;
}

TensorMap Critics::state() const {
    TensorMap state = parameters_.weights();
    state.merge(optimiser_->state());
    return state;
}

}  // namespace tailscope
