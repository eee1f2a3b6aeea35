#pragma once

#include <string>
#include <string_view>

#include "core/base/json.h"

// JSON that is small enough to hold as a tree: a row, a cell or a line. For whole files, see
// json_view.h.

namespace tailscope {

/// Parses a user's JSON. Throws BadRow for bad syntax, and for what a plain parser would accept:
/// a repeated key, a NUL character, and nesting or width beyond the limits.
Json parseJson(std::string_view text);

/// Returns null if `object` has no such member, or is not an object.
const Json& memberOf(const Json& object, const char* key);

/// Returns an empty string unless the member is a string.
std::string stringMemberOf(const Json& object, const char* key);

/// Removes the member and returns its value, which is null if it was not there.
Json takeMember(Json& object, const std::string& key);

/// A string without its quotes, or any other value as JSON.
std::string stringOrJson(const Json& value);

/// Whether a character ends a line for some readers, such as Python's splitlines(), or is a
/// control character of ASCII.
bool breaksLine(char32_t character);

/// Appends `text` in double quotes, with the escapes that JSON and YAML share. The characters that
/// `isEscaped` selects, which must be below U+10000, are written as \uXXXX.
void appendJsonString(std::string& json, std::string_view text,
                      bool (*isEscaped)(char32_t) = breaksLine);

}  // namespace tailscope
