#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/program/program.h"

// A value's payload is kept as JSON text. These tell its kinds apart, and spell it.

namespace tailscope {

bool isDigitRun(std::string_view text);
bool isJsonNumber(std::string_view text);

/// One spelling for each JSON value, on one line. Absent for anything else.
std::optional<std::string> tidyJson(std::string_view text);

/// Any text as a JSON string.
std::string jsonString(std::string_view text);

/// A JSON string without the spaces inside its quotes. Other values are unchanged.
std::string trimmedString(std::string_view json);

/// As the scorer has it: a string trimmed, a number with one decimal, and all in ASCII.
std::string canonicalPayload(const Node& value);

/// How a value with this payload is written without `#(Type ...)`, if it can be.
std::optional<std::string> bareLiteral(const Node& value, const std::string& payload);

}  // namespace tailscope
