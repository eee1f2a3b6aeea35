// A Rasa model's predictions: the errors and successes of `rasa test nlu`, and the output of `rasa
// shell nlu` and /model/parse.

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/formats/format.h"
#include "core/formats/rasa/markup.h"
#include "core/formats/rasa/project.h"
#include "core/formats/rasa/test_output.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

/// The member that holds the predicted intent's name and confidence.
const Json& answerOf(const Json& object) {
    const Json& tested = memberOf(object, "intent_prediction");
    return tested.is_object() ? tested : memberOf(object, "intent");
}

/// Whether an answer, or a list of answers, starts here.
bool opensAnswers(std::string_view text) {
    return text.starts_with('{') ||
           (text.starts_with('[') && trimmed(text.substr(1, 200)).find_first_of("{]") == 0);
}

bool detectRasaResults(const Sniffer& input) {
    std::string_view start = trimmed(std::string_view(input.file.text).substr(0, 1 << 20));
    if (start == "[]" && input.file.path.filename().string().starts_with("intent_")) return true;
    const auto isAnswer = [](JsonView value) {
        if (value.isArray()) value = value.first();
        const JsonView tested = value["intent_prediction"];
        return (tested.isObject() ? tested : value["intent"])["name"].exists() &&
               value["text"].exists();
    };
    if (opensAnswers(start)) return isAnswer(input.json());
    // The shell prints its log and its prompts around the answers.
    for (int lines = 0; input.options.predictions && lines < 200; ++lines) {
        start = trimmed(start.substr(std::min(start.find_first_of("\r\n"), start.size())));
        if (opensAnswers(start)) return isAnswer(JsonDocument(start, JsonScope::Outline).root());
    }
    return false;
}

/// With retrieval intents, the label is the selector's: faq/hours, and not faq.
std::string fullLabel(const std::string& intent, const Json& object, const std::string& tested) {
    const Json& selectors = memberOf(object, "response_selector");
    const auto chosenBy = [&selectors](const char* selector) -> const Json& {
        return memberOf(memberOf(memberOf(selectors, selector), "response"), "intent_response_key");
    };
    const Json fromTest = tested;
    for (const Json* label :
         {&fromTest, &chosenBy(intent.c_str()), &chosenBy("default"),
          &memberOf(memberOf(object, "intent"), "full_retrieval_intent_name")}) {
        if (label->is_string() && label->get<std::string>().starts_with(intent + '/'))
            return *label;
    }
    return intent;
}

/// Leaves out entities from pretrained extractors, which are not annotated and Rasa does not score.
std::vector<Slot> learnedSlots(Json entities, const std::string& text) {
    if (entities.is_array()) {
        std::erase_if(entities.get_ref<Json::array_t&>(), [](const Json& entity) {
            const std::string name = stringMemberOf(entity, "extractor");
            return name.starts_with("Duckling") || name.starts_with("SpacyEntity");
        });
    }
    return slotsFromEntities(entities, text);
}

/// Adds one prediction. Returns true if Rasa's test counted it as an error.
bool readAnswer(const Json& object, const std::optional<RasaTestOutput>& test, Collector& rows) {
    const Json& answer = answerOf(object);
    const Json& text = memberOf(object, "text");
    const Json& name = memberOf(answer, "name");
    if (!answer.contains("name") || !text.is_string() || !(name.is_string() || name.is_null())) {
        throw BadRow(
            R"(this is not a Rasa prediction. Write {"text": "hi", "intent": {"name": "greet", )"
            R"("confidence": 0.9}}.)");
    }
    Row row{.example = {.text = text.get<std::string>()}};
    // Rasa puts its fallback at the head of the ranking, above the best guess.
    const Json& ranking = memberOf(object, "intent_ranking");
    const bool fellBack = name == rasaFallback && ranking.is_array() && ranking.size() > 1 &&
                          memberOf(ranking[1], "name").is_string();
    // `serve` answers with the out-of-scope label instead, and says so.
    row.declined = fellBack ||
                   (memberOf(object, "declined") == true && ranking.is_array() && !ranking.empty());
    const Json& guess =
        row.declined ? ranking[fellBack && memberOf(ranking[0], "name") == rasaFallback ? 1 : 0]
                     : answer;
    if (const Json& intent = memberOf(guess, "name"); intent.is_string()) {
        row.example.intent =
            fullLabel(intent, object, test ? test->responseTo(row.example.text) : "");
    }
    if (const Json& confidence = memberOf(guess, "confidence"); confidence.is_number())
        row.confidence = confidence;

    const bool isTested = object.contains("intent_prediction");
    const Json entities = test ? test->entitiesIn(row.example.text)
                               : (isTested ? Json() : memberOf(object, "entities"));
    if (!entities.is_null()) {
        rows.expectSlots();
        rows.expectRoles();
        row.example.slots = learnedSlots(entities, row.example.text);
    }
    rows.add(std::move(row));
    return isTested && memberOf(object, "intent").is_string() && object.at("intent") != name;
}

void readRasaResults(const TextFile& file, Collector& rows) {
    if (!rows.options().predictions) {
        throw InputError(fmt::format(
            "{} holds a Rasa model's predictions, not gold labels. Import the examples that it was "
            "tested on, then give this file to score.",
            file.path.string()));
    }
    rows.expect(file);
    const std::size_t resultFiles = rasaResultsAt(rows.files(), file.path).size();
    std::optional<RasaTestOutput> test;
    if (resultFiles > 0)
        test.emplace(file.path.has_parent_path() ? file.path.parent_path() : ".", rows);
    std::size_t wrong = 0;
    const std::string_view text = file.text;
    LineCounter lines(text);
    for (std::size_t at = 0; (at = text.find_first_not_of(" \t\r\n", at)) < text.size();) {
        if (!opensAnswers(text.substr(at))) {
            rows.moveTo(file, lines.lineOf(text.substr(at)));
            rows.note("the line is not JSON, and was skipped.");
            at = text.find_first_of("\r\n", at);
            continue;
        }
        const JsonDocument json(file, JsonScope::FirstValue, at);
        const JsonView root = json.root();
        for (const JsonView answer : root.isArray() ? root.items() : std::vector{root}) {
            rows.moveTo(file, lines.lineOf(answer.raw()));
            wrong += readAnswer(parseJson(answer.raw()), test, rows) ? 1 : 0;
        }
        at += root.raw().size();
    }
    if (wrong == rows.report().rows && resultFiles < 2) {
        throw InputError(fmt::format(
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
            .detect = detectRasaResults,
            .read = readRasaResults};
}

}  // namespace tailscope
