#include "core/formats/rasa/markup.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/formats/native/native.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"
#include "core/io/limits.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

constexpr auto noValue = std::string_view::npos;
constexpr const char* exactKey = "tailscope_exact";

Slot slotOf(Json entity, Span span) {
    const Json& label = memberOf(entity, "entity");
    if (!label.is_string() || trimmed(label.get_ref<const std::string&>()).empty()) {
        throw BadRow(
            fmt::format(R"(the entity {} has no type. Write it as [Oslo]{{"entity": "city"}}.)",
                        shown(entity.dump())));
    }
    Slot slot{label.get<std::string>(), span};
    entity.erase("entity");
    if (!entity.empty()) slot.extra = entity.dump();
    return slot;
}

/// Reads the annotation at the start of `rest`, and gives its length; 0 if there is none.
std::size_t readAnnotation(std::string_view rest, Span span, std::vector<Slot>& slots) {
    if (rest.starts_with('(')) {
        const std::string_view label = rest.substr(1, rest.find_first_of(":)") - 1);
        if (trimmed(label).empty()) return 0;
        const std::size_t close = rest.find(')');
        Slot& slot = slots.emplace_back(std::string(label), span);
        if (close > label.size() + 2)
            slot.extra = Json{{"value", Span{label.size() + 2, close}.of(rest)}}.dump();
        return close + 1;
    }
    const bool isList = rest.starts_with('[') && strippedAsRasa(rest.substr(1, 9)).starts_with('{');
    if (!isList && (!rest.starts_with('{') || rest.starts_with("{}"))) return 0;
    const std::size_t length = JsonDocument(rest, JsonScope::Outline).root().raw().size();
    Json entities = parseJson(rest.substr(0, length));
    if (!isList) entities = Json::array({std::move(entities)});
    for (Json& entity : entities) slots.push_back(slotOf(std::move(entity), span));
    return length;
}

/// Writes the entity on one line. Closing brackets in strings are escaped, since Rasa stops at
/// them.
void appendEntity(std::string& marked, const Json& entity) {
    const char* lead = "{";
    for (const auto& [key, value] : entity.items()) {
        for (const Json& part : {Json(key), value}) {
            marked += lead;
            for (const char byte : part.dump()) {
                const bool ends = part.is_string() && (byte == '}' || byte == ']');
                marked += ends ? fmt::format("\\u{:04x}", int{byte}) : std::string(1, byte);
            }
            lead = ": ";
        }
        lead = ", ";
    }
    marked += '}';
}

Json entityOf(const Slot& slot) {
    Json entity{{"entity", slot.label}};
    const Json extra = slot.extra.empty() ? Json() : readJson(slot.extra);
    if (extra.is_object() && !extra.contains("entity")) entity.update(extra);
    return entity;
}

void appendAnnotation(std::string& marked, const std::vector<Json>& entities,
                      std::string_view like) {
    if (entities.size() > 1) {
        for (const Json& entity : entities)
            appendEntity(marked += &entity == entities.data() ? "[" : ", ", entity);
        marked += ']';
        return;
    }
    const Json& entity = entities.front();
    const auto& label = entity.at("entity").get_ref<const std::string&>();
    const Json& value = memberOf(entity, "value");
    const std::string brief =
        fmt::format("({}{})", label, value.is_string() ? ":" + value.get<std::string>() : "");
    const bool isBrief = entity.size() == 1 ||
                         (entity.size() == 2 && value.is_string() && like.find(brief) != noValue);
    if (isBrief && label.find_first_of(":()") == noValue) {
        marked += brief;
    } else {
        appendEntity(marked, entity);
    }
}

/// If slots overlap and their spans differ, only the first is annotated.
std::string marksOf(std::string_view text, const std::vector<Slot>& slots, std::string_view like) {
    std::string marked;
    std::size_t done = 0;
    for (auto slot = slots.begin(); slot != slots.end();) {
        const Span span = slot->span;
        std::vector<Json> entities;
        for (; slot != slots.end() && slot->span == span; ++slot)
            entities.push_back(entityOf(*slot));
        if (span.begin < done) continue;
        marked.append(Span{done, span.begin}.of(text)).append("[").append(span.of(text)) += ']';
        appendAnnotation(marked, entities, like);
        done = span.end;
    }
    return std::string(strippedAsRasa(marked.append(text.substr(done))));
}

/// Wraps metadata that is not an object, so that a key can be added.
Json& wrapAsObject(Json& metadata) {
    if (!metadata.is_null() && !metadata.is_object()) metadata = Json{{"extra", metadata}};
    return metadata;
}

/// Undoes `wrapAsObject`, once the keys are taken out again.
void unwrapObject(Json& metadata) {
    if (metadata.empty()) {
        metadata = nullptr;
    } else if (const Json& only = memberOf(metadata, "extra");
               metadata.size() == 1 && !only.is_null() && !only.is_object()) {
        metadata = Json(only);
    }
}

}  // namespace

std::string_view strippedAsRasa(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \r\n");
    return first == noValue ? "" : text.substr(first, text.find_last_not_of(" \r\n") + 1 - first);
}

Example readRasaMarks(std::string_view marked) {
    Example row;
    const std::size_t lastParenthesis = marked.rfind(')');
    std::size_t done = 0;
    for (std::size_t open = marked.find('['); open != noValue;) {
        const std::size_t close = marked.find(']', open);
        if (close == noValue) break;
        const std::string_view rest = marked.substr(close + 1);
        const bool isUnclosed =
            rest.starts_with('(') && (lastParenthesis == noValue || lastParenthesis < close);
        const std::size_t begin = row.text.size() + open - done;
        const std::size_t length =
            close == open + 1 || isUnclosed
                ? 0
                : readAnnotation(rest, {begin, begin + close - open - 1}, row.slots);
        if (length > 0) {
            row.text.append(Span{done, open}.of(marked)).append(Span{open + 1, close}.of(marked));
            done = close + 1 + length;
        }
        open = marked.find('[', close + 1 + length);
    }
    row.text += marked.substr(done);
    if (row.slots.size() > 1) sortSlots(row.slots);
    return row;
}

RasaMarks writeRasaMarks(const Example& row, std::string_view like) {
    std::string marked = marksOf(row.text, row.slots, like);
    try {
        const Example back = readRasaMarks(marked);
        if (back.text == row.text && back.slots == row.slots) return {std::move(marked)};
    } catch (const BadRow&) {  // NOLINT(bugprone-empty-catch): the text itself looks like a mark.
    }
    std::string text = row.text;
    std::ranges::replace(text, '[', '(');
    std::ranges::replace(text, ']', ')');
    return {marksOf(text, row.slots, {}), false};
}

std::vector<Slot> slotsFromEntities(const Json& entities, std::string_view text) {
    if (entities.is_null()) return {};
    std::vector<Slot> slots;
    for (Json entity : entities.is_array() ? entities : Json::array({nullptr})) {
        const Json label = memberOf(entity, "entity");
        if (!label.is_string() || !entity.contains("start") || !entity.contains("end")) {
            throw BadRow(fmt::format(
                R"(the entities hold {}. Write a list such as [{{"start": 7, "end": 11, "entity": "city"}}].)",
                shown((entities.is_array() ? entity : entities).dump())));
        }
        entity.erase("entity");
        entity["label"] = label;
        Slot slot = slotsFromJson(Json::array({entity}), text).front();
        if (!text.empty() && memberOf(entity, "value") == Json(slot.span.of(text))) {
            entity.erase("value");
            slot = slotsFromJson(Json::array({entity}), text).front();
        }
        slots.push_back(std::move(slot));
    }
    sortSlots(slots);
    return slots;
}

Json entitiesOf(const Example& row) {
    Json entities = Json::array();
    for (const Slot& slot : row.slots) {
        Json entity{{"start", codePointCount(Span{0, slot.span.begin}.of(row.text))},
                    {"end", codePointCount(Span{0, slot.span.end}.of(row.text))},
                    {"value", slot.span.of(row.text)},
                    {"entity", slot.label}};
        if (!slot.extra.empty()) {
            const Json extra = readJson(slot.extra);
            const auto has = [&extra](const char* key) { return extra.contains(key); };
            const bool fits =
                extra.is_object() && !extra.empty() &&
                std::ranges::none_of(std::array{"start", "end", "entity", "label", "extra"}, has);
            entity.update(fits ? extra : Json{{"extra", extra}});
        }
        entities.push_back(std::move(entity));
    }
    return entities;
}

void takeRasaMetadata(Json& metadata, Row& row) {
    if (!metadata.is_object()) return;
    const std::size_t keys = metadata.size();
    const auto wordAt = [&metadata](const char* key) { return stringMemberOf(metadata, key); };
    const Json count =
        isDigits(wordAt("count")) ? tryReadJson(wordAt("count")) : memberOf(metadata, "count");
    if (count.is_number() && count >= 1 && count <= limits::count &&
        count == count.get<std::int64_t>()) {
        row.example.count = count.get<std::int64_t>();
        metadata.erase("count");
    }
    if (const auto split = parseSplit(wordAt("split"))) {
        row.split = split;
        metadata.erase("split");
    }
    if (const Segment segment = parseSegment(wordAt("segment")).value_or(Segment::None);
        segment != Segment::None) {
        row.example.segment = segment;
        metadata.erase("segment");
    }
    if (metadata.size() < keys) unwrapObject(metadata);
}

Json rasaMetadataOf(const Example& row, Split usual) {
    Json metadata = row.extra.empty() ? Json() : readJson(row.extra);
    if (row.count != 1) wrapAsObject(metadata)["count"] = row.count;
    if (row.segment != Segment::None) wrapAsObject(metadata)["segment"] = nameOf(row.segment);
    // The original segment is valid only in the test split, so its rows always state their split.
    if (row.split != usual || row.segment == Segment::Original)
        wrapAsObject(metadata)["split"] = nameOf(row.split);
    return metadata;
}

void addExactForm(Json& metadata, const Example& row) {
    std::string slots;
    appendSlots(slots, row);
    wrapAsObject(metadata)[exactKey] = Json{{"text", row.text}, {"slots", readJson(slots)}};
}

bool takeExactForm(Json& metadata, std::string_view marked, Example& row) {
    const Json& form = memberOf(metadata, exactKey);
    if (!memberOf(form, "text").is_string()) return false;
    Example exact{.text = form.at("text").get<std::string>()};
    if (exact.text.empty()) return false;
    exact.slots = slotsFromJson(memberOf(form, "slots"), exact.text);
    metadata.erase(exactKey);
    unwrapObject(metadata);
    if (writeRasaMarks(exact).text != marked) return false;
    row.text = std::move(exact.text);
    row.slots = std::move(exact.slots);
    return true;
}

}  // namespace tailscope
