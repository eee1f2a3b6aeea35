#pragma once

#include <optional>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// For each gold row, the position of its answer. An id counts only with the row's text, or with no
/// text at all, and exact text matches before folded text. A text that is answered less often than
/// it occurs keeps its last answer.
std::vector<std::optional<std::size_t>> matchAnswers(const Dataset& dataset, const Rows& rows,
                                                     const std::vector<Example>& answers);

/// The answer's slots as spans of the gold text, which may differ in case, spacing and composition.
std::vector<Slot> moveSlots(const Example& answer, std::string_view goldText);

}  // namespace tailscope
