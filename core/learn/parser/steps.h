#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/learn/parser/grammar/derivation.h"

namespace tailscope {

/// A batch's decisions of one kind. Each chooses among candidates at one decoder step.
struct Decisions {
    std::vector<std::int64_t> steps;  ///< For each decision, its step's row in the batch.

    /// For each candidate: its decision; its column in that decision's output; the row of its
    /// attention key; and a categorical feature, its "mark".
    std::vector<std::int64_t> owners;
    std::vector<std::int64_t> columns;
    std::vector<std::int64_t> keys;
    std::vector<std::int64_t> marks;
    std::int64_t widest = 0;

    [[nodiscard]] std::int64_t size() const { return std::ssize(steps); }

    /// Adds a candidate to the last decision.
    void offer(std::int64_t column, std::int64_t key, std::int64_t mark);
};

/// The decoder's input for a batch of steps, and the decisions to score.
class Steps {
public:
    static constexpr std::int64_t featuresPerStep = 6;
    static constexpr std::int64_t marksPerDecision = 5;

    /// The size of the embedding table of `cues`, the categorical input features of a step.
    static std::int64_t cueCount(const parsing::Grammar& grammar);

    /// Adds the next step of `derivation`. `history` has the rows of its steps so far, this one
    /// included, and `sourceRow` is the row of its source's first word.
    void add(const parsing::Derivation& derivation, std::int64_t sourceRow,
             std::span<const std::int64_t> history);

    /// Each of these adds a decision to the last step, and returns its index. `askHead` chooses
    /// among a graph's open nodes, from the root down, and ending the graph.
    std::int64_t askHead();
    /// Chooses a symbol, or an earlier node of a graph to reuse.
    std::int64_t askNode();
    /// Chooses a word to generate, or to copy from the source.
    std::int64_t askWord();

    std::vector<std::int64_t> cues;

    /// A step's input averages the source rows of its last word. These list (step, row, weight).
    std::vector<std::int64_t> readers;
    std::vector<std::int64_t> readRows;
    std::vector<float> readWeights;

    Decisions heads;
    Decisions nodes;
    Decisions words;

private:
    void addCues();
    [[nodiscard]] std::int64_t lastRow() const { return std::ssize(cues) / featuresPerStep - 1; }

    const parsing::Derivation* derivation_ = nullptr;
    std::int64_t sourceRow_ = 0;
    std::span<const std::int64_t> history_;
};

}  // namespace tailscope
