#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "app/cli/console.h"

// Results that several commands print. The JSON keys are a contract: add to them, and rename none.

namespace tailscope::cli {

/// Counts, health and versions.
void printDataset(Console& console, Workspace& workspace, const Dataset& dataset);

/// `more` is added to the JSON, and `moreText` to the text.
void printRun(Console& console, const Run& run, const Json& more = Json::object(),
              const std::string& moreText = {});

Json toJson(const Run& run);

/// Sets `key` to the value and `key`_interval to [low, high], or both to null.
void addEstimate(Json& object, const std::string& key, const std::optional<Estimate>& estimate);

template <typename Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace tailscope::cli
