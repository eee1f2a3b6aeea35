#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/learn/parser/grammar/derivation.h"

namespace tailscope {

/// Questions of one kind, each put to a step: which of these candidates comes next?
struct Decisions {
    std::vector<std::int64_t> steps;  ///< For each question, its step's row in the batch.

    /// For each candidate: its question; its column among that question's answers; the row that
    /// stands for it; and a number that says what is known of it.
    std::vector<std::int64_t> owners;
    std::vector<std::int64_t> columns;
    std::vector<std::int64_t> keys;
    std::vector<std::int64_t> marks;
    std::int64_t widest = 0;

    [[nodiscard]] std::int64_t size() const { return std::ssize(steps); }

    /// To the last question.
    void offer(std::int64_t column, std::int64_t key, std::int64_t mark);
};

/// What a batch of steps gives the network, and asks of it.
class Steps {
public:
    static constexpr std::int64_t featuresPerStep = 6;
    static constexpr std::int64_t marksPerDecision = 5;

    /// The rows of the table that `cues` look up.
    static std::int64_t cueCount(const parsing::Grammar& grammar);

    /// Adds the step that comes next in `derivation`. `history` has the rows of its steps so far,
    /// this one included, and `sourceRow` is that of its source's first word.
    void add(const parsing::Derivation& derivation, std::int64_t sourceRow,
             std::span<const std::int64_t> history);

    /// These ask about the step that was last added, and return the question's number.
    /// A graph's open nodes, from the root down, and then its end.
    std::int64_t askHead();
    /// The nodes of a graph that may be used again.
    std::int64_t askNode();
    /// The words of the source.
    std::int64_t askWord();

    std::vector<std::int64_t> cues;

    /// A step reads the source where its last word stands: these rows of it, with these weights.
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
