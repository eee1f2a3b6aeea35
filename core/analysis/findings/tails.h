#pragma once

// Two tails that need no counts. Both depend only on the data, and never on a model's answers.

#include "core/analysis/findings/text_index.h"
#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/slices.h"

namespace tailscope {

inline constexpr auto familiarTail = "familiarity.familiar";
inline constexpr auto unfamiliarTail = "familiarity.unfamiliar";
inline constexpr auto seenValuesTail = "unseen_values.none";
inline constexpr auto oneUnseenTail = "unseen_values.one";
inline constexpr auto severalUnseenTail = "unseen_values.several";

/// Cuts the split's labelled rows that are in scope into these slices, leaving out empty ones:
///   - familiar, typical and unfamiliar: the tenth of the utterances that is nearest to a training
///     row, those between, and the farthest tenth;
///   - for data with slots, the rows with none, one or several values that no training row has
///     under that slot type.
/// A training row is judged against the others. Empty for data without training rows.
std::vector<Slice> cutTails(const Dataset& dataset, Split split, const TextIndex& index,
                            const Task& task = {});

/// What the rows of one of those slices are, for a tooltip.
std::string explainTail(const Slice& tail);

/// The gap between the unfamiliar utterances and the familiar ones; absent unless both are there.
std::optional<TailGap> familiarityGap(const std::vector<SliceScores>& slices);

}  // namespace tailscope
