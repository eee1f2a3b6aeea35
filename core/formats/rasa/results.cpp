// A Rasa model's answers: the errors and successes of `rasa test nlu`, and what `rasa shell nlu`
// and /model/parse give.

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/formats/rasa/markup.h"
#include "core/formats/rasa/rasa.h"
#include "core/formats/rasa/test_output.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_walk.h"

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

Match detectRasaResults(const TextFile& file, const ReadOptions& options) {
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

/// Without those of pretrained extractors, which no training example marks and Rasa does not score.
std::vector<Slot> learnedSlots(Json entities, const std::string& text) {
    if (entities.is_array()) {
        std::erase_if(entities.get_ref<Json::array_t&>(), [](const Json& entity) {
            const Json& extractor = memberOf(entity, "extractor");
            const std::string name = extractor.is_string() ? extractor.get<std::string>() : "";
            return name.starts_with("Duckling") || name.starts_with("SpacyEntity");
        });
    }
    return slotsFromEntities(entities, text);
}

/// True if Rasa itself called the answer wrong.
bool readAnswer(const Json& object, const std::optional<RasaTestOutput>& test, Collector& rows) {
    const Json& answer = answerOf(object);
    const Json& text = memberOf(object, "text");
    const Json& name = memberOf(answer, "name");
    if (!answer.contains("name") || !text.is_string() || !(name.is_string() || name.is_null())) {
        throw BadRow(
            R"(this is no answer of Rasa's. Write {"text": "hi", "intent": {"name": "greet", )"
            R"("confidence": 0.9}}.)");
    }
    Row row{.example = {.text = text.get<std::string>()}};
    // Rasa puts its fallback at the head of the ranking, above the best guess.
    const Json& ranking = memberOf(object, "intent_ranking");
    row.declined = name == rasaFallback && ranking.is_array() && ranking.size() > 1 &&
                   memberOf(ranking[1], "name").is_string();
    const Json& guess =
        row.declined ? ranking[memberOf(ranking[0], "name") == rasaFallback ? 1 : 0] : answer;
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
            "{} holds a Rasa model's answers, which are no labels. Import the examples that it was "
            "tested on, then give this file to score.",
            file.path.string()));
    }
    rows.expect(file);
    const std::size_t resultFiles = rasaResultsAt(rows.files(), file.path).size();
    std::optional<RasaTestOutput> test;
    if (resultFiles > 0)
        test.emplace(file.path.has_parent_path() ? file.path.parent_path() : ".", rows);
    std::size_t wrong = 0;
    JsonWalk walk(file.text, [&](std::size_t line) { rows.moveTo(file, line); });
    const auto readOne = [&] { wrong += readAnswer(walk.value(), test, rows) ? 1 : 0; };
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
