#pragma once

#include <nlohmann/json_fwd.hpp>

namespace tailscope {

/// Keeps keys in the order written. Files that build or read one include <nlohmann/json.hpp>.
using Json = nlohmann::ordered_json;

}  // namespace tailscope
