#include "core/workbench/models/answers.h"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_set>

#include <nlohmann/json.hpp>

#include "core/analysis/metrics/matching.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/ranges.h"
#include "core/formats/format.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_path.h"
#include "core/io/json/json_text.h"

namespace tailscope {
namespace {

/// A bare label, or a ranking as a Transformers pipeline gives it, becomes an object too.
Json answerObject(const std::string& source, const std::string& answer) {
    Json value;
    try {
        value = parseJson(answer);
    } catch (const BadRow&) {
        value = nullptr;
    }
    if (value.is_string()) return {{"intent", value}};
    if (valueAt(value, "0").is_object() && value.is_array()) {
        Json best = value[0];
        best["intent_ranking"] = std::move(value);
        return best;
    }
    if (value.is_object()) return value;
    throw Error(
        fmt::format(R"({} gave {}, which is not a prediction such as {{"intent": "greet"}}.)",
                    source, shown(answer)));
}

void addRunnersUp(const Json& answer, Reading& reading) {
    const Json& ranking = firstValueAt(answer, "intent_ranking intents");
    if (!ranking.is_array()) return;
    for (const Json& each : ranking) {
        const Json& name = firstValueAt(each, "name intent label");
        const Json& confidence = firstValueAt(each, "confidence score");
        if (name.is_string() && confidence.is_number() && name != reading.intents[0].intent &&
            name != "nlu_fallback")
            reading.intents.push_back({name, confidence});
    }
}

}  // namespace

std::vector<Reading> readAnswers(const std::string& source, std::span<const std::string> texts,
                                 const std::vector<std::string>& answers) {
    std::unordered_set<std::string> asked;
    for (const std::string& text : texts) asked.insert(wordingOf(text));
    std::vector<Reading> readings;
    for (const std::string& text : texts) {
        const std::string& raw = answers[readings.size()];
        Json answer = answerObject(source, raw);
        const std::string echo = wordingOf(stringMemberOf(answer, "text"));
        if (!echo.empty() && echo != wordingOf(text) && asked.contains(echo))
            throw Error(fmt::format("{} answered {} in the place of {}. Keep the order.", source,
                                    shown(echo), shown(text)));
        answer.erase("id");
        if (trimmed(stringMemberOf(answer, "text")).empty())
            answer["text"] = trimmed(text).empty() ? "?" : text;

        ReadResult read;
        try {
            FileTree files = FileTree::inMemory({{"answer", answer.dump()}});
            const bool isRasas = valueAt(answer, "intent").contains("name");
            read =
                readExamples(files, {"answer"},
                             {.format = isRasas ? "rasa-results" : "jsonl", .predictions = true});
        } catch (const InputError& problem) {
            throw Error(fmt::format("{} gave {}, which cannot be read: {}", source, shown(raw),
                                    problem.what()));
        }
        const SourceReport& report = read.sources.at(0);
        if (report.format == "jsonl" && !report.fields.contains("intent")) {
            const Json& error = firstValueAt(answer, "error message detail");
            throw Error(
                fmt::format("{} gave no intent, but {}.", source,
                            error.is_null() ? shown(raw) : stringOrJson(error).substr(0, 400)));
        }
        Reading& reading = readings.emplace_back(
            Reading{.intents = {{read.examples[0].intent, read.confidences[0].value_or(1)}},
                    .slots = moveSlots(read.examples[0], text),
                    .declined = read.declined[0],
                    .hasConfidence = read.confidences[0].has_value(),
                    .hasSlots = read.saysSlots,
                    .hasRoles = read.saysRoles});
        for (Slot& slot : reading.slots) {
            reading.hasRoles = reading.hasRoles || !roleOf(slot).empty();
            keepOnlyRole(slot);
        }
        addRunnersUp(answer, reading);
    }
    return readings;
}

AnswerCost costOf(const std::vector<Reading>& readings) {
    if (readings.empty()) return {};
    std::vector<double> seconds = transformed(readings, &Reading::seconds);
    std::ranges::sort(seconds);
    AnswerCost cost{seconds[seconds.size() / 2], seconds[seconds.size() * 95 / 100]};
    for (const Reading& reading : readings) {
        cost.inputTokens += reading.inputTokens;
        cost.outputTokens += reading.outputTokens;
    }
    return cost;
}

}  // namespace tailscope
