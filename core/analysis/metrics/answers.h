#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"

// Single predictions in words, for documents that leave the workspace.

namespace tailscope {

struct WrongAnswer {
    std::string text;
    std::string
        expected;  ///< The gold intent, or the slots that were missed, or a part of a program.
    std::string predicted;  ///< What the model had in its place.
};

/// With `masks`, e-mail addresses and long numbers are left out. Long texts are cut short.
WrongAnswer describeWrong(const Evaluation& evaluation, const Outcome& outcome, bool masks);

/// These outcomes by falling count, and then by falling confidence.
std::vector<std::size_t> worstFirst(const Evaluation& evaluation,
                                    std::vector<std::size_t> outcomes);

/// "+1.4 (-0.3 to +3.1)", in points; or "n/a".
std::string describeChange(const std::optional<Estimate>& delta);

}  // namespace tailscope
