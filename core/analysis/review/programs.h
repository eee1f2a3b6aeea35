#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/task.h"
#include "core/data/dataset.h"

// What a review needs to know of gold programs.

namespace tailscope {

/// Whether the rows are labelled with programs, and none with an intent.
bool hasOnlyPrograms(const Dataset& dataset);

/// The same text, or the same graph. Unlike the canonical form, it tells 0.24 from 0.25.
bool isSameProgram(std::string_view one, std::string_view other);

/// Any word parses as a function, so a typo is no syntax error. This returns a note on the first
/// function that is not in the sorted list `known`, with the nearest known one; empty if all are
/// known.
std::string noteOnNewFunction(std::string_view program, const std::vector<std::string>& known);

struct FunctionLoss {
    std::string function;
    std::int64_t rows = 0;  ///< Its training rows, and how many of them would be removed.
    std::int64_t removed = 0;
};

/// The functions that would lose training rows, the greatest share first.
std::vector<FunctionLoss> functionsLost(const Dataset& dataset, const Rows& removed,
                                        const Task& task = {});

}  // namespace tailscope
