#pragma once

#include <charconv>
#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/json_values.h"
#include "core/base/wording.h"
#include "core/learn/spec/settings.h"

// How each type of `RunSpec` member is parsed from a user's text, and converted to and from JSON.

namespace tailscope::setting_values {

template <typename Value>
struct Codec {
    static constexpr SettingType type =
        std::is_integral_v<Value> ? SettingType::Integer : SettingType::Real;

    static Json write(Value value) { return value; }
    static Value read(const Json& json) { return json.get<Value>(); }
    static Value parse(const std::string& text) {
        Value value{};
        const char* end = text.data() + text.size();
        const auto parsed = std::from_chars(text.data(), end, value);
        if (parsed.ec == std::errc() && parsed.ptr == end) return value;
        throw InputError(fmt::format("'{}' is not a {}number in range.", text,
                                     std::is_integral_v<Value> ? "whole " : ""));
    }
};

template <typename Value>
struct Codec<std::optional<Value>> : Codec<Value> {
    static Json write(const std::optional<Value>& value) {
        return value ? Codec<Value>::write(*value) : Json();
    }
};

/// For the types whose JSON is the text that a user types.
template <typename Value>
struct TextCodec {
    static constexpr SettingType type = SettingType::Text;
    static Value read(const Json& json) { return Codec<Value>::parse(json.get<std::string>()); }
};

template <>
struct Codec<std::string> : TextCodec<std::string> {
    static Json write(const std::string& value) { return value.empty() ? Json() : Json(value); }
    static std::string parse(const std::string& text) { return text; }
};

template <>
struct Codec<Triggers> : TextCodec<Triggers> {
    static Json write(const Triggers& value) { return joined(value, ","); }
    static Triggers parse(const std::string& text) { return parseTriggers(text); }
};

template <>
struct Codec<GrowthOrder> : TextCodec<GrowthOrder> {
    static Json write(GrowthOrder value) {
        return value == GrowthOrder::Stored ? "stored" : "shuffled";
    }
    static GrowthOrder parse(const std::string& text) {
        return text == "stored" ? GrowthOrder::Stored : GrowthOrder::Shuffled;
    }
};

template <>
struct Codec<bool> : TextCodec<bool> {
    static constexpr SettingType type = SettingType::Switch;
    static Json write(bool value) { return value ? "on" : "off"; }
    static bool parse(const std::string& text) {
        if (text == "on" || text == "true") return true;
        if (text == "off" || text == "false") return false;
        throw InputError(fmt::format("'{}' is neither on nor off.", text));
    }
};

template <typename Value>
SettingValue member(Value RunSpec::* value) {
    return {Codec<Value>::type,
            [value](const RunSpec& spec) { return Codec<Value>::write(spec.*value); },
            [value](RunSpec& spec, const Json& json) { spec.*value = Codec<Value>::read(json); },
            [](const std::string& text) {
                const Json json = Codec<Value>::write(Codec<Value>::parse(text));
                return json.is_null() ? Json(text) : json;
            }};
}

}  // namespace tailscope::setting_values
