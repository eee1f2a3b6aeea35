#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

namespace tailscope {

/// Parses a user's JSON. Throws BadRow for bad syntax, and for what a plain parser would let pass:
/// a key given twice, a NUL, and nesting or width beyond the limits.
Json parseJson(std::string_view text);

/// Appends `text` as a JSON string that no reader will take for more than one line.
void appendJsonString(std::string& json, std::string_view text);

}  // namespace tailscope
