#pragma once

#include <optional>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// For each gold row, the index of its answer. An id matches only if the answer has the row's text
/// or no text at all, and exact text matches before case-folded text. If a text has fewer answers
/// than occurrences, its last answer is reused.
std::vector<std::optional<std::size_t>> matchAnswers(const Dataset& dataset, const Rows& rows,
                                                     const std::vector<Example>& answers);

/// The answer's slots as spans of the gold text, which may differ in case, spacing and composition.
std::vector<Slot> moveSlots(const Example& answer, std::string_view goldText);

}  // namespace tailscope
