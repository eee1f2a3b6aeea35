#include "core/program/literals.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

bool isPlainAscii(std::string_view text) {
    return std::ranges::all_of(
        text, [](char byte) { return byte >= ' ' && byte < 0x7f && byte != '\\' && byte != '"'; });
}

bool isPlainString(std::string_view json) {
    return json.size() >= 2 && json.front() == '"' && json.back() == '"' &&
           isPlainAscii(json.substr(1, json.size() - 2));
}

/// Serialises with the separators of Python's `json.dumps`, which SMCalFlow's scorer uses.
std::string spell(const Json& value, bool ascii) {
    if (!value.is_structured()) return value.dump(-1, ' ', ascii);
    std::string text;
    for (const auto& [key, member] : value.items()) {
        if (!text.empty()) text += ", ";
        if (value.is_object()) text += spell(key, ascii) + ": ";
        text += spell(member, ascii);
    }
    return value.is_object() ? '{' + text + '}' : '[' + text + ']';
}

}  // namespace

bool isDigitRun(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isJsonNumber(std::string_view text) {
    return isDigitRun(text.substr(text.starts_with('-') ? 1 : 0, 1)) &&
           isDigitRun(text.substr(text.size() - 1)) && text.find('\0') == std::string_view::npos &&
           isJson(text);
}

std::optional<std::string> tidyJson(std::string_view text) {
    if (isPlainString(text) || isJsonNumber(text)) return std::string(text);
    // `spell` recurses, so limit the depth. The number of opening brackets is an upper bound on it.
    const auto opens = std::ranges::count(text, '[') + std::ranges::count(text, '{');
    if (!text.starts_with('"') && std::cmp_greater(opens, maxProgramDepth)) return std::nullopt;
    const Json value = tryReadJson(text);
    return value.is_discarded() ? std::nullopt : std::optional(spell(value, false));
}

std::string jsonString(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string trimmedString(std::string_view json) {
    if (!json.starts_with('"')) return std::string(json);
    std::string_view inside = json.substr(1, json.size() - 2);
    inside.remove_prefix(std::min(inside.find_first_not_of(' '), inside.size()));
    return fmt::format("\"{}\"", inside.substr(0, inside.find_last_not_of(' ') + 1));
}

std::string canonicalPayload(const Node& value) {
    const std::string& json = value.value;
    if (value.name == "Long" && isDigitRun(json)) return json;
    if (isPlainString(json)) return trimmedString(json);
    if (!isJsonNumber(json)) return trimmedString(spell(readJson(json), true));
    double number = 0;
    std::from_chars(json.data(), json.data() + json.size(), number);
    return fmt::format("{:.1f}", json == "-0" ? 0.0 : number);
}

std::optional<std::string> bareLiteral(const Node& value, const std::string& payload) {
    if (value.name == "Long" && isDigitRun(payload)) return payload + 'L';
    if (value.name == "Unit" && payload == "[]") return "()";
    const bool isBare = (value.name == "String" && payload.starts_with('"')) ||
                        (value.name == "Number" && isJsonNumber(payload)) ||
                        (value.name == "Boolean" && (payload == "true" || payload == "false"));
    return isBare ? std::optional(payload) : std::nullopt;
}

}  // namespace tailscope
