#pragma once

#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace tailscope {

/// Keeps keys in the order written. Files that build or read one include <nlohmann/json.hpp>.
using Json = nlohmann::ordered_json;

// The library's parser takes seconds to compile in each source that calls it, so these stand in for
// it. They are for JSON of our own; a user's goes through `parseJson`, which knows the limits.

/// Throws `Json::exception` for bad syntax.
Json readJson(std::string_view text);

/// Gives a value that `is_discarded` for bad syntax.
Json tryReadJson(std::string_view text);

bool isJson(std::string_view text);

}  // namespace tailscope
