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

/// Any word is a function to the reader, so a slip parses. This names the first function that is
/// not among `known`, which is sorted, and the nearest that is. Empty if all are known.
std::string noteOnNewFunction(std::string_view program, const std::vector<std::string>& known);

struct FunctionLoss {
    std::string function;
    std::int64_t rows = 0;  ///< Its training rows, and how many of those would go.
    std::int64_t removed = 0;
};

/// The functions that would lose training rows, the greatest share first.
std::vector<FunctionLoss> functionsLost(const Dataset& dataset, const Rows& removed,
                                        const Task& task = {});

}  // namespace tailscope
