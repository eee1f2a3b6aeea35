#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/io/encoding.h"

namespace tailscope {

/// Parses a user's JSON. Throws BadRow for bad syntax, and for what a plain parser would let pass:
/// a key given twice, a NUL, and nesting or width beyond the limits.
Json parseJson(std::string_view text);

/// Checks a whole file as `parseJson` would, without building its tree. With `several`, one value
/// may follow another. Throws InputError naming the line.
void checkJson(const TextFile& file, bool several = false);

/// Null where `object` has no such member, or is no object.
const Json& memberOf(const Json& object, const char* key);

/// The values of a flat object that has just these keys, in this order, and only strings with no
/// escapes and plain numbers. False for anything else, which is left to `parseJson`. A log's lines
/// nearly all are such, and building a tree for each would take most of the time.
bool scanFlatObject(std::string_view text, const std::vector<std::string>& keys,
                    std::vector<std::string_view>& values);

/// Appends `text` as a JSON string that no reader will take for more than one line.
void appendJsonString(std::string& json, std::string_view text);

}  // namespace tailscope
