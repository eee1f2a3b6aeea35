#include "core/learn/few_shot/classifier.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/learn/few_shot/kernel_machine.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/nn/tensor/safetensors.h"

namespace tailscope {
namespace {

/// The positions of each of the values from 0 up to `count`.
std::vector<Indices> positionsByValue(const Indices& values, std::size_t count) {
    std::vector<Indices> positions(count);
    for (std::int64_t at = 0; at < std::ssize(values); ++at) positions[values[at]].push_back(at);
    return positions;
}

/// Throws Error unless each is from 0 up to `end`.
Indices indicesBelow(const Tensor& saved, std::int64_t end) {
    const auto values = elementsOf<const std::int64_t>(saved);
    if (std::ranges::any_of(values, [end](std::int64_t each) { return each < 0 || each >= end; }))
        throw Error("The saved blocks do not fit the examples.");
    return {values.begin(), values.end()};
}

}  // namespace

std::span<const float> TopScores::scoresOf(std::int64_t text) const {
    return elementsOf<const float>(scores).subspan(text * scores.size(1), scores.size(1));
}

std::span<const std::int64_t> TopScores::labelsOf(std::int64_t text) const {
    return elementsOf<const std::int64_t>(labels).subspan(text * labels.size(1), labels.size(1));
}

float TopScores::scoreOf(std::int64_t text, std::int64_t label) const {
    const auto own = labelsOf(text);
    const auto found = std::ranges::find(own, label);
    return found == own.end() ? 0 : scoresOf(text)[found - own.begin()];
}

TopScores TopScores::demoting(std::int64_t label) const {
    const auto [sorted, order] =
        at::sort(scores.masked_fill(labels == label, -1), std::optional(true), 1, true);
    return {sorted, labels.gather(1, order)};
}

KernelClassifier::KernelClassifier(TextFeatures examples, const Indices& labels,
                                   std::int64_t labelCount, const std::vector<float>& weights,
                                   const Task& task, HeldOut* heldOut)
    : examples_(std::move(examples)), labelCount_(labelCount) {
    const at::NoGradGuard noGradients;
    Partition partition = partitionExamples(examples_, labels, task);
    router_ = std::move(partition.router);
    if (heldOut != nullptr)
        *heldOut = {emptyScores(examples_.size(), usualRanks),
                    emptyScores(examples_.size(), usualRanks)};
    const Tensor allWeights = tensorOf(weights);
    for (const Indices& routed :
         positionsByValue(partition.blockOfExample, partition.blocks.size())) {
        task.advance(
            "Fitting the few-shot model",
            static_cast<double>(blocks_.size()) / static_cast<double>(partition.blocks.size()));
        Block block{std::move(partition.blocks[blocks_.size()])};
        fit(block, labels, allWeights, routed, heldOut, task);
        blocks_.push_back(std::move(block));
    }
}

void KernelClassifier::fit(Block& block, const Indices& labels, const Tensor& weights,
                           const Indices& routed, HeldOut* heldOut, const Task& task) const {
    const Indices own =
        transformed(block.examples, [&labels](std::int64_t at) { return labels[at]; });
    Indices present = own;
    sortUnique(present);
    block.labels = tensorOf(present);
    const Tensor isOwn = (tensorOf(own).unsqueeze(1) == block.labels).to(at::kFloat);
    const TextFeatures features = examples_.only(block.examples);
    const KernelMachine machine(kernelMatrix(features, features, examples_.size()), isOwn,
                                weights.index_select(0, tensorOf(block.examples)));
    block.coefficients = machine.coefficients();
    if (heldOut == nullptr) return;

    Indices inside;
    Indices places;
    Indices outside;
    for (const std::int64_t example : routed) {
        const auto found = std::ranges::lower_bound(block.examples, example);
        const bool isInside = found != block.examples.end() && *found == example;
        (isInside ? inside : outside).push_back(example);
        if (isInside) places.push_back(found - block.examples.begin());
    }
    const Tensor withoutLabel = at::empty_like(isOwn);
    for (std::int64_t column = 0; column < isOwn.size(1); ++column) {
        task.throwIfStopped();
        const Tensor members = isOwn.select(1, column).nonzero().flatten();
        withoutLabel.index_copy_(0, members, machine.leaveOut(members));
    }
    withoutLabel.mul_(1 - isOwn);
    keepBest(block, machine.leaveOneOut().index_select(0, tensorOf(places)), inside,
             heldOut->examples);
    keepBest(block, withoutLabel.index_select(0, tensorOf(places)), inside, heldOut->labels);
    scoreIn(block, examples_, outside, heldOut->examples, task);
    scoreIn(block, examples_, outside, heldOut->labels, task);
}

TopScores KernelClassifier::emptyScores(std::int64_t texts, std::int64_t ranks) const {
    ranks = std::min(ranks, labelCount_);
    return {at::zeros({texts, ranks}), at::zeros({texts, ranks}, at::kLong)};
}

void KernelClassifier::keepBest(const Block& block, const Tensor& scores, const Indices& texts,
                                TopScores& top) const {
    constexpr float ofAbsentLabel = -1;
    const auto [best, labels] = at::full({scores.size(0), labelCount_}, ofAbsentLabel)
                                    .index_copy_(1, block.labels, scores)
                                    .topk(top.scores.size(1), 1);
    top.scores.index_copy_(0, tensorOf(texts), best);
    top.labels.index_copy_(0, tensorOf(texts), labels);
}

void KernelClassifier::scoreIn(const Block& block, const TextFeatures& all, const Indices& texts,
                               TopScores& top, const Task& task) const {
    constexpr std::int64_t textsAtOnce = 1024;
    if (texts.empty()) return;
    const TextFeatures examples = examples_.only(block.examples);
    for (std::int64_t first = 0; first < std::ssize(texts); first += textsAtOnce) {
        task.throwIfStopped();
        const Indices some(texts.begin() + first,
                           texts.begin() + std::min(first + textsAtOnce, std::ssize(texts)));
        keepBest(
            block,
            product(kernelMatrix(all.only(some), examples, examples_.size()), block.coefficients),
            some, top);
    }
}

TopScores KernelClassifier::score(const TextFeatures& texts, const Task& task,
                                  std::int64_t ranks) const {
    TopScores top = emptyScores(texts.size(), ranks);
    const std::vector<Indices> routed =
        positionsByValue(router_.route(texts, task), blocks_.size());
    for (std::size_t at = 0; at < blocks_.size(); ++at)
        scoreIn(blocks_[at], texts, routed[at], top, task);
    return top;
}

TensorMap KernelClassifier::save() const {
    TensorFile file;
    file.add("examples.", examples_.save());
    if (!router_.blockOfCentroid.empty()) {
        file.add("centroids.", router_.centroids.save());
        file.tensors["routes"] = tensorOf(router_.blockOfCentroid);
    }
    for (std::size_t at = 0; at < blocks_.size(); ++at) {
        file.add(fmt::format("block{}.", at), {{"examples", tensorOf(blocks_[at].examples)},
                                               {"labels", blocks_[at].labels},
                                               {"coefficients", blocks_[at].coefficients}});
    }
    return file.tensors;
}

KernelClassifier::KernelClassifier(const TensorMap& saved, std::int64_t labelCount)
    : examples_(TextFeatures::load(tensorsUnder(saved, "examples."))), labelCount_(labelCount) {
    do {
        const TensorMap own = tensorsUnder(saved, fmt::format("block{}.", blocks_.size()));
        Block block{indicesBelow(own.at("examples"), examples_.size()),
                    tensorOf(indicesBelow(own.at("labels"), labelCount))};
        block.coefficients =
            own.at("coefficients").view({std::ssize(block.examples), block.labels.numel()});
        blocks_.push_back(std::move(block));
    } while (saved.contains(fmt::format("block{}.labels", blocks_.size())));
    if (blocks_.size() > 1) {
        router_ = {TextFeatures::load(tensorsUnder(saved, "centroids.")),
                   indicesBelow(saved.at("routes"), std::ssize(blocks_))};
    }
}

}  // namespace tailscope
