#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/program/program.h"

// A value's payload is stored as JSON text. These functions classify and format payloads.

namespace tailscope {

bool isDigitRun(std::string_view text);
bool isJsonNumber(std::string_view text);

/// Normalises a JSON value's formatting, on one line. Absent if `text` is not JSON.
std::optional<std::string> tidyJson(std::string_view text);

/// Any text as a JSON string.
std::string jsonString(std::string_view text);

/// A JSON string without the spaces inside its quotes. Other values are unchanged.
std::string trimmedString(std::string_view json);

/// The payload as SMCalFlow's scorer prints it: strings trimmed, numbers to one decimal, ASCII.
std::string canonicalPayload(const Node& value);

/// How a value with this payload is written without `#(Type ...)`, if it can be.
std::optional<std::string> bareLiteral(const Node& value, const std::string& payload);

}  // namespace tailscope
