#pragma once

#include "core/learn/few_shot/partition.h"

namespace tailscope {

/// Each text's best labels, best first. A score is about 1 for a training example's own label, and
/// falls to 0 with the distance from that label's examples.
struct TopScores {
    Tensor scores;  ///< [text, rank]
    Tensor labels;

    [[nodiscard]] std::int64_t size() const { return scores.size(0); }
    [[nodiscard]] std::span<const float> scoresOf(std::int64_t text) const;
    [[nodiscard]] std::span<const std::int64_t> labelsOf(std::int64_t text) const;
    /// 0 for a label that is not among the text's best.
    [[nodiscard]] float scoreOf(std::int64_t text, std::int64_t label) const;
    /// The same, but with that label last and at the lowest score.
    [[nodiscard]] TopScores demoting(std::int64_t label) const;
};

/// The few-shot learner: a kernel machine on each block of a partition.
class KernelClassifier {
public:
    static constexpr std::int64_t usualRanks = 8;

    /// The training examples' scores from classifiers that lack them.
    struct HeldOut {
        TopScores examples;  ///< Without that one example.
        TopScores labels;    ///< Without any example of its label.
    };

    /// `labels` and `weights` have an entry for each example. Fills `heldOut` if it is given.
    KernelClassifier(TextFeatures examples, const Indices& labels, std::int64_t labelCount,
                     const std::vector<float>& weights, const Task& task,
                     HeldOut* heldOut = nullptr);
    KernelClassifier(const TensorMap& saved, std::int64_t labelCount);

    [[nodiscard]] TopScores score(const TextFeatures& texts, const Task& task,
                                  std::int64_t ranks = usualRanks) const;
    [[nodiscard]] const TextFeatures& examples() const { return examples_; }
    [[nodiscard]] TensorMap save() const;

private:
    struct Block {
        Indices examples;
        Tensor labels;        ///< The ones that its examples have.
        Tensor coefficients;  ///< [example, label]
    };

    [[nodiscard]] TopScores emptyScores(std::int64_t texts, std::int64_t ranks) const;
    /// Sets the rows `texts` of `top`, from their scores for the block's labels.
    void keepBest(const Block& block, const Tensor& scores, const Indices& texts,
                  TopScores& top) const;
    void scoreIn(const Block& block, const TextFeatures& all, const Indices& texts, TopScores& top,
                 const Task& task) const;
    /// `routed` are the examples whose held-out scores come from this block.
    void fit(Block& block, const Indices& labels, const Tensor& weights, const Indices& routed,
             HeldOut* heldOut, const Task& task) const;

    TextFeatures examples_;
    std::int64_t labelCount_;
    Router router_;
    std::vector<Block> blocks_;
};

}  // namespace tailscope
