#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/analysis/metrics/evaluation.h"
#include "core/base/task.h"
#include "core/program/difference.h"

namespace tailscope {

/// The turns that have some mistake. A turn counts once, however often it has it.
struct MistakeCount {
    std::int64_t n = 0;  ///< The sum of their counts.
    std::vector<std::size_t> outcomes;
};

/// One function in the place of another.
struct Substitution {
    std::string gold;
    std::string predicted;
    MistakeCount turns;
};

struct MistakeSummary {
    MistakeCount wrong;       ///< Every turn that is not an exact match.
    MistakeCount unanswered;  ///< Turns with no prediction; they are not in `kinds`.
    std::map<MistakeKind, MistakeCount> kinds;
    std::vector<Substitution> substitutions;  ///< The commonest first.
};

/// For an evaluation that is `ofPrograms`.
MistakeSummary countMistakes(const Evaluation& evaluation, const RowFilter& filter,
                             const Task& task = {});

}  // namespace tailscope
