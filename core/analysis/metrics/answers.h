#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"

// Descriptions of single predictions, for documents that are shared outside the workspace.

namespace tailscope {

struct WrongAnswer {
    std::string text;
    std::string expected;   ///< The gold intent, the missed slots, or a part of a program.
    std::string predicted;  ///< What the model predicted instead.
};

/// With `masks`, e-mail addresses and long numbers are masked. Long texts are truncated.
WrongAnswer describeWrong(const Evaluation& evaluation, const Outcome& outcome, bool masks);

/// Sorts outcomes by descending count, and then by descending confidence.
std::vector<std::size_t> worstFirst(const Evaluation& evaluation,
                                    std::vector<std::size_t> outcomes);

/// "+1.4 (-0.3 to +3.1)", in points; or "n/a".
std::string describeChange(const std::optional<Estimate>& delta);

}  // namespace tailscope
