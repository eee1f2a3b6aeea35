#pragma once

#include <set>

#include "core/learn/nlu/label_space.h"

namespace tailscope {

/// Decodes slots given the intent. A slot type that none of an intent's n training rows has is n +
/// 1 times less likely under it, so the rule is firm where there is evidence and weak where there
/// is little.
class SlotPrior {
public:
    SlotPrior() = default;
    SlotPrior(const LabelSpace& labels, const Dataset& dataset, const Rows& training);

    /// An empty list changes no score. Throws Error if it does not fit the labels.
    SlotPrior(const LabelSpace& labels, const Json& saved);
    [[nodiscard]] Json toJson() const;

    /// `scores` are one sentence's, `tags` to a token.
    void apply(std::size_t intent, std::span<float> scores, std::size_t tags) const;

private:
    /// For each intent: its number of rows, and the slot types in them.
    std::vector<std::pair<std::int64_t, std::set<int>>> intents_;
};

}  // namespace tailscope
