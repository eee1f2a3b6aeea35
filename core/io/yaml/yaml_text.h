#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

// Writes YAML in which users' text stays text, for readers of both YAML 1.1 and 1.2. The emitter of
// yaml-cpp cannot do this: it leaves `no`, `007` and U+2028 unquoted, replaces noncharacters such
// as U+FFFF with U+FFFD inside quotes, and does not accept a scalar that is already quoted.

namespace tailscope {

/// Whether the text can stand as it is on one line under a `|`.
bool fitsYamlLine(std::string_view text);

/// Bare where that is safe, and otherwise in double quotes.
std::string yamlScalar(std::string_view text);

/// Appends "KEY: VALUE" and its line end, with the key taken to stand at `column`.
void appendYamlMember(std::string& yaml, std::string_view key, const Json& value,
                      std::size_t column);

/// Appends "- VALUE" and its line end, with `indent` spaces before the dash.
void appendYamlItem(std::string& yaml, const Json& value, std::size_t indent);

}  // namespace tailscope
