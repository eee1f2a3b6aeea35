#include "core/learn/inspect/probe.h"

#include <algorithm>
#include <map>

#include "core/base/random.h"

namespace tailscope {
namespace {

constexpr std::int64_t folds = 5;
constexpr std::size_t mostPerSegment = 500;
constexpr std::size_t mostInAll = 5000;

/// Softmax regression with an L2 penalty, by accelerated gradient descent. Returns how many of the
/// held-out rows it gets right.
double countRight(const Tensor& features, const Tensor& labels, const Tensor& heldOut) {
    constexpr int iterations = 100;
    constexpr double momentum = 0.9;
    const Tensor learned = heldOut.logical_not().nonzero().flatten();
    const Tensor inputs = features.index_select(0, learned);
    const Tensor targets = at::one_hot(labels).index_select(0, learned).to(at::kFloat);
    // Folds by utterance have uneven segments, so each segment gets the same total weight.
    const Tensor shares = (targets / targets.sum(0).clamp_min(1)).sum(1, true) / targets.size(1);
    const double decay = 1 / static_cast<double>(inputs.size(0));
    const double rate =
        1 / (at::linalg_eigvalsh(inputs.t().mm(inputs * shares)).max().item<double>() / 2 + decay);

    Tensor weights = at::zeros({inputs.size(1), targets.size(1)});
    Tensor velocity = at::zeros_like(weights);
    for (int iteration = 0; iteration < iterations; ++iteration) {
        const Tensor ahead = weights + momentum * velocity;
        const Tensor gradient =
            inputs.t().mm((inputs.mm(ahead).softmax(1) - targets) * shares) + decay * ahead;
        velocity = momentum * velocity - rate * gradient;
        weights += velocity;
    }
    return features.mm(weights).argmax(1).eq(labels).logical_and(heldOut).sum().item<double>();
}

double crossValidate(const Tensor& features, const Tensor& labels,
                     const std::vector<std::int64_t>& foldOfRow) {
    double right = 0;
    for (std::int64_t fold = 0; fold < folds; ++fold)
        right += countRight(features, labels, tensorOf(foldOfRow).eq(fold));
    return right / static_cast<double>(foldOfRow.size());
}

}  // namespace

std::optional<Probe> probeSegments(const Tensor& embeddings, const std::vector<int>& segments,
                                   const std::vector<std::int64_t>& counts) {
    std::map<int, std::vector<std::int64_t>> utterances;
    std::map<int, std::size_t> traffic;
    for (std::int64_t at = 0; at < std::ssize(segments); ++at) {
        utterances[segments[at]].push_back(at);
        traffic[segments[at]] += counts[at];
    }
    std::size_t size = mostPerSegment;
    std::int64_t fewest = std::ssize(segments);
    for (const auto& [segment, own] : utterances) {
        fewest = std::min(fewest, std::ssize(own));
        size = std::min({size, traffic[segment], mostInAll / utterances.size()});
    }
    if (fewest < folds || utterances.size() < 2) return std::nullopt;

    Random random(1);
    std::vector<std::int64_t> drawn;
    std::vector<std::int64_t> labels;
    std::vector<std::int64_t> foldByRow;
    std::vector<std::int64_t> foldByUtterance;
    std::int64_t label = 0;
    for (auto& [segment, own] : utterances) {
        // Systematic sampling of `size` rows from the segment's traffic, in shuffled order.
        random.shuffle(own);
        const double spacing = static_cast<double>(traffic[segment]) / static_cast<double>(size);
        double next = spacing / 2;
        double end = 0;
        std::int64_t fold = 0;
        for (const std::int64_t utterance : own) {
            end += static_cast<double>(counts[utterance]);
            if (next < end) ++fold;
            while (next < end) {
                next += spacing;
                drawn.push_back(utterance);
                labels.push_back(label);
                foldByRow.push_back(static_cast<std::int64_t>(random.below(folds)));
                foldByUtterance.push_back(fold % folds);
            }
        }
        ++label;
    }
    const Tensor rows = embeddings.index_select(0, tensorOf(drawn));
    const Tensor centred = rows - rows.mean(0);
    const Tensor features = at::cat(
        {centred / centred.square().mean(0).sqrt().clamp_min(1e-6), at::ones({rows.size(0), 1})},
        1);
    return Probe{std::ssize(drawn), 1 / static_cast<double>(label),
                 crossValidate(features, tensorOf(labels), foldByRow),
                 crossValidate(features, tensorOf(labels), foldByUtterance), fewest};
}

}  // namespace tailscope
