#include "core/formats/native/json_dialects.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/io/bad_row.h"
#include "core/io/json/json_path.h"
#include "core/io/json/json_text.h"

namespace tailscope {

/// Each field has alternative dotted paths, separated by spaces.
struct JsonDialect {
    std::string_view marks;  ///< A row that has one of these paths is of this dialect.
    std::string_view text;
    std::string_view intent;
    std::string_view confidence;
    std::string_view slots;
    /// Runs first, for what paths cannot express.
    void (*prepare)(Json&, Collector&) = nullptr;
};

namespace {

void pickLuisScore(Json& reply, Collector& /*rows*/) {
    const std::string top = stringOrJson(valueAt(reply, "prediction.topIntent"));
    Json score = memberOf(memberOf(valueAt(reply, "prediction.intents"), top.c_str()), "score");
    reply["score"] = std::move(score);
}

/// The ground truth, or else the last annotation that was not cancelled.
Json chosenAnnotation(const Json& task, Collector& rows) {
    const bool predicts = rows.options().predictions && !valueAt(task, "predictions.0").is_null();
    Json chosen;
    for (const Json& each :
         firstValueAt(task, predicts ? "predictions" : "annotations completions")) {
        if (memberOf(each, "was_cancelled") == true) continue;
        if (!chosen.is_null())
            rows.note(
                "the task has several annotations; the ground truth, or else the last, was read.");
        if (memberOf(chosen, "ground_truth") != true) chosen = each;
    }
    return chosen;
}

void flattenTask(Json& task, Collector& rows) {
    const Json annotation = chosenAnnotation(task, rows);
    Json row = Json::object({{"id", memberOf(task, "id")}});
    row.update(task.at("data").is_object() ? task.at("data") : Json::object());
    if (rows.options().predictions) row["confidence"] = memberOf(annotation, "score");
    std::string control;
    for (const Json& result : memberOf(annotation, "result")) {
        const std::string name = stringMemberOf(result, "from_name");
        if (const Json& choices = valueAt(result, "value.choices"); choices.is_array()) {
            row[name] = choices;
            if (control.empty() || name == "intent") control = name;
        } else if (!firstValueAt(result, "value.start value.labels").is_null()) {
            if (!row["spans"].is_array()) row["spans"] = Json::array();
            row["spans"].push_back(result.at("value"));
        }
    }
    if (!control.empty() && !chosenColumn(Field::Intent, rows.options())) {
        Json intent = takeMember(row, control);
        row["intent"] = std::move(intent);
    }
    task = std::move(row);
}

/// The minimal export names its members after the project's own controls.
void findControls(Json& task, Collector& /*rows*/) {
    std::string ofSpans;
    for (const auto& member : task.items()) {
        if (!valueAt(member.value(), "0.start").is_null()) ofSpans = member.key();
        if (Json choices = memberOf(member.value(), "choices"); choices.is_array())
            member.value() = std::move(choices);
    }
    if (ofSpans.empty()) return;
    Json spans = takeMember(task, ofSpans);
    task["spans"] = std::move(spans);
}

// clang-format off
constexpr std::array jsonDialects{
    // Replies of Dialogflow ES and CX, CLU, LUIS 3 and 2, and Watson Assistant.
    JsonDialect{"queryResult", "queryResult.queryText queryResult.text queryResult.transcript",
                "queryResult.intent.displayName queryResult.match.intent.displayName",
                "queryResult.intentDetectionConfidence queryResult.match.confidence"},
    JsonDialect{"result.prediction.topIntent", "result.query", "result.prediction.topIntent",
                "result.prediction.intents.0.confidenceScore", "result.prediction.entities"},
    JsonDialect{"prediction.topIntent", "query", "prediction.topIntent", "score",
                "prediction.entities.$instance", pickLuisScore},
    JsonDialect{"topScoringIntent", "query", "topScoringIntent.intent", "topScoringIntent.score",
                "entities"},
    JsonDialect{"output.intents", "input.text", "output.intents.0.intent",
                "output.intents.0.confidence", "output.entities"},
    JsonDialect{"input.text intents.0.intent", "input.text", "intents.0.intent", "intents.0.confidence",
                "entities"},
    // LUIS's authoring lists, doccano, and Label Studio's full and minimal exports.
    JsonDialect{.marks = "entityLabels", .slots = "entityLabels"},
    JsonDialect{.marks = "cats entities.0.start_offset entities.0.2", .intent = "cats",
                .slots = "entities"},
    JsonDialect{.marks = "label.0.2", .slots = "label"},
    JsonDialect{.marks = "annotations completions", .slots = "spans", .prepare = flattenTask},
    JsonDialect{.marks = "annotation_id", .slots = "spans", .prepare = findControls},
};
// clang-format on

/// Offsets that do not select the span's own text are tried as UTF-16, which services count in.
void correctUnits(Json& slot, const Json& value, std::string_view text) {
    const auto begin = byteOffsetOfUtf16(text, slot["start"]);
    const auto end = byteOffsetOfUtf16(text, slot["end"]);
    if (!begin || !end || *begin > *end || value != text.substr(*begin, *end - *begin)) return;
    slot["start"] = codePointCount(text.substr(0, *begin));
    slot["end"] = codePointCount(text.substr(0, *end));
}

/// Also takes 7.0 and "7".
std::optional<std::size_t> offsetAt(const Json& span, std::string_view paths) {
    const Json given = tryReadJson(stringOrJson(firstValueAt(span, paths)));
    const double number = given.is_number() ? given.get<double>() : -1;
    if (number < 0 || number > 1e9 || number != std::floor(number)) return std::nullopt;
    return static_cast<std::size_t>(number);
}

Json nativeSlot(const Json& span, const Json& name, std::string_view text) {
    const Json& label = name.is_null()
                            ? firstValueAt(span, "label labels.0 category entityName type entity 2")
                            : name;
    const auto start =
        offsetAt(span, "start start_offset offset startIndex startCharIndex location.0 span.0 0");
    auto end = offsetAt(span, "end end_offset location.1 span.1 1");
    if (const auto last = offsetAt(span, "endIndex endCharIndex")) end = *last + 1;
    if (const auto length = offsetAt(span, "length"); length && start) end = *start + *length;
    if (!label.is_string() || !start || !end) return {};
    Json slot{{"label", label}, {"start", *start}, {"end", *end}};
    correctUnits(slot, memberOf(span, "text"), text);
    return slot;
}

}  // namespace

const JsonDialect* dialectOf(const Json& row) {
    const auto isNested = [](const Json& value) { return value.is_structured() && !value.empty(); };
    if (!row.is_object() || row.contains("slots")) return nullptr;
    if (std::ranges::none_of(row, isNested) && !row.contains("annotation_id") &&
        !row.contains("entityLabels") && !row.contains("cats"))
        return nullptr;
    for (const JsonDialect& dialect : jsonDialects) {
        if (firstValueAt(row, dialect.marks).is_null()) continue;
        // A user's own rows may have such members too, beside their label.
        if (!dialect.intent.empty() && row.contains("intent")) continue;
        if (dialect.prepare == flattenTask && !memberOf(row, "data").is_object()) continue;
        if (dialect.marks.starts_with("input.") && !memberOf(row, "intents").is_array()) continue;
        return &dialect;
    }
    return nullptr;
}

void translate(const JsonDialect& dialect, Json& row, Collector& rows) {
    if (dialect.prepare != nullptr) dialect.prepare(row, rows);
    const auto field = [&row](std::string_view paths) {
        return paths.empty() ? Json() : firstValueAt(row, paths);
    };
    Json native = Json::object();
    if (Json text = field(dialect.text); !text.is_null()) native["text"] = std::move(text);
    const bool isReply = !dialect.confidence.empty();
    if (Json intent = field(dialect.intent); isReply || !intent.is_null())
        native["intent"] = std::move(intent);
    if (isReply && rows.options().predictions) native["confidence"] = field(dialect.confidence);
    if (const Json spans = field(dialect.slots); !spans.is_null()) {
        Json slots =
            nativeSlots(spans, stringMemberOf(native.contains("text") ? native : row, "text"));
        if (slots.is_null() && !isReply)
            throw BadRow(shown(spans.dump()) + " are not spans with a label, a start and an end.");
        if (!slots.is_null()) native["slots"] = std::move(slots);
    }
    // The rest of a reply is of no use, and has labels that could be taken for its answer.
    for (const auto& [key, value] : row.items()) {
        const bool isTaken = key == dialect.intent || key == dialect.slots;
        if (isReply ? key == "id" || key == "text" || key.find('.') != std::string::npos : !isTaken)
            native.emplace(key, std::move(value));
    }
    row = std::move(native);
}

Json nativeSlots(const Json& spans, std::string_view text) {
    if (!spans.is_structured()) return {};
    Json slots = Json::array();
    for (const auto& [key, value] : spans.items()) {
        const Json name = spans.is_object() ? Json(key) : Json();
        const bool isSeveral =
            spans.is_object() && value.is_array() && valueAt(value, "0").is_object();
        for (const Json& span : isSeveral ? value : Json::array({value})) {
            slots.push_back(nativeSlot(span, name, text));
            if (slots.back().is_null()) return {};
        }
    }
    return slots;
}

}  // namespace tailscope
