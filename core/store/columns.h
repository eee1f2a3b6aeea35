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

std::string encode(const std::vector<Slot>& slots);
std::string encode(const std::vector<Turn>& context);
std::string encode(const DatasetTraits& traits);
std::string encode(const Ranges& ranges);
std::string encode(const std::map<Split, SegmentScores>& scores);
std::string encode(const Curve& curve);
std::string encode(const ModelInspection& analysis);
/// Encodes the fields of a run that have no column of their own.
std::string encode(const Run& run);
std::string encode(const Slice& slice);

void decode(std::string_view column, std::vector<Slot>& slots);
void decode(std::string_view column, std::vector<Turn>& context);
void decode(std::string_view column, DatasetTraits& traits);
void decode(std::string_view column, Ranges& ranges);
void decode(std::string_view column, std::map<Split, SegmentScores>& scores);
void decode(std::string_view column, Curve& curve);
void decode(std::string_view column, ModelInspection& analysis);
void decode(std::string_view column, Run& run);
void decode(std::string_view column, Slice& slice);

}  // namespace tailscope::columns
