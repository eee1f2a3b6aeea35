#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/analysis/metrics/model_inspection.h"
#include "core/data/slice.h"
#include "core/store/run.h"

// The JSON inside the workspace's columns. It is part of the file format: add keys, rename none.

namespace tailscope::columns {

/// First and last key, both included.
using Ranges = std::vector<std::pair<std::int64_t, std::int64_t>>;

/// Both are instantiated in columns.cpp for each type that a column holds. For a `Run`, they cover
/// the fields that have no column of their own.
template <typename Value>
std::string encode(const Value& value);
template <typename Value>
void decode(std::string_view column, Value& value);

}  // namespace tailscope::columns
