// A Rasa model's answers: the errors and successes of `rasa test nlu`, and what `rasa shell nlu`
// and /model/parse give.

#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "core/formats/bad_row.h"
#include "core/formats/json_text.h"
#include "core/formats/rasa.h"
#include "core/formats/rasa_example.h"
#include "core/formats/rasa_json_walk.h"

namespace tailscope {
namespace {

/// Has the name and the confidence, in an object that is an answer.
const Json& answerOf(const Json& object) {
    const Json& tested = memberOf(object, "intent_prediction");
    return tested.is_object() ? tested : memberOf(object, "intent");
}

bool opensList(std::string_view text) {
    return text.starts_with('[') && trimmed(text.substr(1, 200)).find_first_of("{]") == 0;
}

Match detect(const TextFile& file, const ReadOptions& options) {
    const std::string_view start = std::string_view(file.text).substr(0, 1 << 20);
    if (trimmed(start) == "[]" && file.path.filename().string().starts_with("intent_"))
        return Match::Certain;
    if (start.find("\"name\"") == std::string_view::npos) return Match::No;
    // The shell prints its log and its prompts around the answers.
    JsonWalk walk(start);
    for (int lines = 0; lines < 200 && walk.peek() != '{'; ++lines) {
        if (opensList(start.substr(walk.offset()))) {
            walk = JsonWalk(start.substr(walk.offset() + 1));
            break;
        }
        if (!options.predictions) return Match::No;
        walk.skipLine();
    }
    try {
        const Json first = walk.value();
        const bool isAnswer = answerOf(first).contains("name") && first.contains("text");
        return isAnswer ? Match::Certain : Match::No;
    } catch (const BadRow&) {
        return Match::No;
    }
}

/// True if Rasa itself called the answer wrong.
bool readAnswer(const Json& object, Collector& rows) {
    const Json& answer = answerOf(object);
    const Json& text = memberOf(object, "text");
    const Json& name = memberOf(answer, "name");
    if (!answer.contains("name") || !text.is_string() || !(name.is_string() || name.is_null())) {
        throw BadRow(
            R"(this is no answer of Rasa's. Write {"text": "hi", "intent": {"name": "greet", )"
            R"("confidence": 0.9}}.)");
    }
    Row row{.example = {.text = text.get<std::string>()}};
    if (name.is_string()) row.example.intent = name.get<std::string>();
    if (const Json& confidence = memberOf(answer, "confidence"); confidence.is_number()) {
        const double value = confidence.get<double>();
        // Sums in single precision can pass 1 by a hair.
        if (value >= 0 && value <= 1.0001) {
            row.confidence = std::min(value, 1.0);
        } else {
            rows.note("the confidence is not between 0 and 1, and is left out.");
        }
    }
    const bool isTested = object.contains("intent_prediction");
    if (!isTested && object.contains("entities")) {
        rows.expectSlots();
        std::vector<Slot>& slots = row.example.slots;
        slots = slotsFromEntities(object.at("entities"), row.example.text);
        for (Slot& slot : slots) slot.extra.clear();
        const auto repeats = std::ranges::unique(slots);
        if (!repeats.empty()) rows.note("an entity that two extractors found counts once.");
        slots.erase(repeats.begin(), repeats.end());
    }
    rows.add(std::move(row));
    return isTested && memberOf(object, "intent").is_string() && object.at("intent") != name;
}

void read(const TextFile& file, Collector& rows) {
    if (!rows.options().predictions) {
        throw InputError(std::format(
            "{} holds a Rasa model's answers, which are no labels. Import the examples that it was "
            "tested on, then give this file to score.",
            file.path.string()));
    }
    rows.expect(file);
    std::size_t wrong = 0;
    JsonWalk walk(file.text, [&](std::size_t line) { rows.moveTo(file, line); });
    const auto readOne = [&] { wrong += readAnswer(walk.value(), rows) ? 1 : 0; };
    while (const char next = walk.peek()) {
        if (next == '{') {
            readOne();
        } else if (opensList(std::string_view(file.text).substr(walk.offset()))) {
            walk.eachItem(readOne);
        } else {
            rows.note("the line is not JSON, and was skipped.");
            walk.skipLine();
        }
    }
    if (wrong == rows.report().rows && rasaResultsAt(rows.files(), file.path).size() < 2) {
        throw InputError(std::format(
            "{} has only what the model got wrong, and errors alone give no accuracy. Run `rasa "
            "test nlu --successes`, which also writes intent_successes.json, and name the folder "
            "that has both.",
            file.path.string()));
    }
}

}  // namespace

Format rasaResultsFormat() {
    return {.info = {"rasa-results", "Rasa's test output", ".json"},
            .isDialect = true,
            .detect = detect,
            .read = read};
}

}  // namespace tailscope
