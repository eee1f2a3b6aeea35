#pragma once

#include <string_view>

#include "core/base/json.h"

namespace tailscope {

/// Follows a dotted path of keys and list positions, such as `result.intents.0.name`. A key also
/// matches in snake case, as Python's clients write it. Null if the path leads nowhere.
const Json& valueAt(const Json& root, std::string_view path);

/// The first value that is not null, among paths that are separated by spaces.
const Json& firstValueAt(const Json& root, std::string_view paths);

}  // namespace tailscope
