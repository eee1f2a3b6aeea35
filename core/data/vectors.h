#pragma once

#include <string_view>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// The numbers in a JSON list, or in the `vector` member of a JSON object such as a row's `extra`.
/// That member may also be text, as in a CSV file. Empty unless all are finite numbers.
std::vector<float> vectorIn(std::string_view json);

/// Whether the first row has a vector.
bool hasVectors(const Dataset& dataset);

/// Throws InputError, with its line, for the first row that has no vector of the usual length.
void checkVectors(const Dataset& dataset);

}  // namespace tailscope
