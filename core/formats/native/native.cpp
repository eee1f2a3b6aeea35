#include "core/formats/native/native.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/limits.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

[[noreturn]] void refuseSlotShape(const Json& value) {
    throw BadRow(fmt::format(
        R"(the slots hold {}. Write a list such as [{{"label": "city", "start": 7, "end": 11}}].)",
        shown(value.dump())));
}

std::size_t offsetOf(const Json& value) {
    double number = value.is_number() ? value.get<double>() : -1;
    if (const auto* text = value.get_ptr<const std::string*>();
        text != nullptr && isDigits(*text)) {
        std::from_chars(text->data(), text->data() + text->size(), number);
    }
    if (number < 0 || number > limits::fileBytes || number != std::floor(number)) {
        throw BadRow(fmt::format(
            "a slot has the offset {}. Write a whole number that counts code points from 0.",
            shown(value.dump())));
    }
    return static_cast<std::size_t>(number);
}

Span inBytes(const std::string& label, Span codePoints, std::string_view text) {
    if (codePoints.begin >= codePoints.end) {
        throw BadRow(fmt::format(
            "the slot {} runs from {} to {}, so it is empty. Its end is the first code point "
            "after it.",
            shown(label), codePoints.begin, codePoints.end));
    }
    if (text.empty()) return codePoints;
    const auto end = byteOffsetOfCodePoint(text, codePoints.end);
    if (!end) {
        throw BadRow(fmt::format(
            "the slot {} ends at {}, past the end of its text at {}. Count code points from 0, "
            "with the end excluded.",
            shown(label), codePoints.end, codePointCount(text)));
    }
    return {*byteOffsetOfCodePoint(text, codePoints.begin), *end};
}

Slot slotFromJson(const Json& object, std::string_view text) {
    if (!object.is_object()) refuseSlotShape(object);
    Slot slot;
    std::optional<std::size_t> start;
    std::optional<std::size_t> end;
    Json given;
    Json others;
    const char* labelKey = "label";
    for (const char* other : {"entity", "slot", "type"}) {
        if (!object.contains(labelKey)) labelKey = other;
    }
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
        if (key == labelKey && value.is_string()) {
            slot.label = value.get<std::string>();
        } else if (key == "start") {
            start = offsetOf(value);
        } else if (key == "end") {
            end = offsetOf(value);
        } else {
            (key == "extra" ? given : others[key]) = value;
        }
    }
    if (trimmed(slot.label).empty() || !start || !end) refuseSlotShape(object);
    slot.span = inBytes(slot.label, {*start, *end}, text);
    slot.extra = extraFromJson(std::move(given), std::move(others));
    return slot;
}

}  // namespace

std::vector<Slot> slotsFromJson(const Json& list, std::string_view text) {
    if (!list.is_array()) refuseSlotShape(list);
    std::vector<Slot> slots;
    slots.reserve(list.size());
    for (const Json& object : list) slots.push_back(slotFromJson(object, text));
    if (slots.size() > 1) sortSlots(slots);
    return slots;
}

std::optional<std::vector<Turn>> contextFromJson(const Json& list) {
    if (!list.is_array()) return std::nullopt;
    std::vector<Turn> turns;
    for (const Json& object : list) {
        if (!object.is_object() || !object.contains("text")) return std::nullopt;
        Turn& turn = turns.emplace_back();
        for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
            if (!value.is_string() || (key != "text" && key != "speaker")) return std::nullopt;
            (key == "text" ? turn.text : turn.speaker) = value.get<std::string>();
        }
    }
    return turns;
}

std::string extraFromJson(Json given, Json others) {
    if (others.empty()) return given.is_null() ? "" : given.dump();
    if (given.is_null()) return others.dump();
    const auto isInGiven = [&given](const auto& member) { return given.contains(member.first); };
    if (!given.is_object() || std::ranges::any_of(others.get_ref<Json::object_t&>(), isInGiven)) {
        given = Json::object({{"extra", std::move(given)}});
    }
    given.update(others);
    return given.dump();
}

void appendSlots(std::string& json, const Example& example) {
    const auto codePointsBefore = [&example](std::size_t offset) {
        return std::to_string(codePointCount(Span{0, offset}.of(example.text)));
    };
    json += '[';
    for (const Slot& slot : example.slots) {
        json += &slot == example.slots.data() ? R"({"label": )" : R"(, {"label": )";
        appendJsonString(json, slot.label);
        json.append(R"(, "start": )").append(codePointsBefore(slot.span.begin));
        json.append(R"(, "end": )").append(codePointsBefore(slot.span.end));
        if (!slot.extra.empty()) appendExtra(json += R"(, "extra": )", slot.extra);
        json += '}';
    }
    json += ']';
}

void appendContext(std::string& json, const Example& example) {
    json += '[';
    for (const Turn& turn : example.context) {
        json += &turn == example.context.data() ? R"({"speaker": )" : R"(, {"speaker": )";
        appendJsonString(json, turn.speaker);
        appendJsonString(json += R"(, "text": )", turn.text);
        json += '}';
    }
    json += ']';
}

void appendExtra(std::string& json, const std::string& extra) {
    if (extra.empty()) json += "null";
    // In valid JSON, a line end can only be white space between tokens.
    for (const char byte : extra) json += isLineEnd(byte) ? ' ' : byte;
}

}  // namespace tailscope
