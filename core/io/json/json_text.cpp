#include "core/io/json/json_text.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <simdjson.h>

#include "core/io/json/json_view.h"
#include "core/io/limits.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

/// Returns false if the value breaks one of the rules that `parseJson` adds to JSON's own.
bool copyElement(simdjson::dom::element from, Json& to, std::size_t depth) {
    using Type = simdjson::dom::element_type;
    const auto hasNul = [](std::string_view text) { return text.find('\0') < text.size(); };
    switch (from.type()) {
        case Type::ARRAY:
            to = Json::array();
            for (const simdjson::dom::element item : simdjson::dom::array(from)) {
                if (!copyElement(item, to.emplace_back(), depth + 1)) return false;
            }
            return depth < limits::nesting;
        case Type::OBJECT: {
            const simdjson::dom::object object(from);
            if (object.size() > limits::columns) return false;
            auto& members = (to = Json::object()).get_ref<Json::object_t&>();
            members.reserve(object.size());  // Growing would copy each member: keys are const.
            for (const auto [key, value] : object) {
                const auto [member, isNew] = members.emplace(std::string(key), nullptr);
                if (!isNew || hasNul(key) || !copyElement(value, member->second, depth + 1))
                    return false;
            }
            return depth < limits::nesting;
        }
        case Type::STRING: to = std::string_view(from); return !hasNul(std::string_view(from));
        case Type::INT64:
        case Type::UINT64:
            to = from.is_uint64() ? Json(std::uint64_t(from)) : Json(std::int64_t(from));
            return true;
        case Type::DOUBLE: to = double(from); return true;
        case Type::BOOL: to = bool(from); return true;
        default: return from.is_null();
    }
}

}  // namespace

Json parseJson(std::string_view text) {
    thread_local simdjson::dom::parser parser;
    simdjson::dom::element root;
    Json value;
    if (!text.empty() && parser.parse(text.data(), text.size()).get(root) == simdjson::SUCCESS &&
        copyElement(root, value, 0)) {
        return value;
    }
    // simdjson does not say where an error is, and refuses integers beyond 64 bits.
    JsonDocument(text, JsonScope::OneValue).check();
    return Json::parse(text);
}

const Json& memberOf(const Json& object, const char* key) {
    static const Json none;
    const auto member = object.find(key);
    return member == object.end() ? none : *member;
}

std::string stringMemberOf(const Json& object, const char* key) {
    const Json& member = memberOf(object, key);
    return member.is_string() ? member.get<std::string>() : "";
}

Json takeMember(Json& object, const std::string& key) {
    const auto member = object.find(key);
    if (member == object.end()) return {};
    Json value = std::move(*member);
    object.erase(member);
    return value;
}

std::string stringOrJson(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

bool breaksLine(char32_t character) {
    return character < ' ' || character == 0x85 || character == 0x2028 || character == 0x2029;
}

void appendJsonString(std::string& json, std::string_view text, bool (*isEscaped)(char32_t)) {
    json += '"';
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const char32_t letter = nextCodePoint(text, offset);
        if (letter == '"' || letter == '\\') json += '\\';
        if (letter == '\n') {
            json += "\\n";
        } else if (isEscaped(letter)) {
            json += fmt::format("\\u{:04x}", static_cast<unsigned>(letter));
        } else {
            for (std::size_t at = start; at < offset; ++at) json += text[at];
        }
    }
    json += '"';
}

}  // namespace tailscope
