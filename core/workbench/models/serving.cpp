#include "core/workbench/models/serving.h"

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/formats/native/native.h"
#include "core/io/json/json_text.h"
#include "core/workbench/evaluation/probes.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

Example turnIn(const std::string& body) {
    const Json request = parseJson(body);
    if (!memberOf(request, "text").is_string())
        throw InputError(R"(Send a text, as in {"text": "hello"}.)");
    return {.text = request.at("text"),
            .context = contextFromJson(memberOf(request, "context")).value_or(std::vector<Turn>())};
}

std::string rasaAnswer(const std::string& text, const Reading& reading) {
    const IntentGuess& best = reading.intents[0];
    Json answer{{"text", text},
                {"intent", {{"name", reading.intent}, {"confidence", best.confidence}}},
                {"declined", reading.intent != best.intent},
                {"entities", Json::array()}};
    for (const Slot& slot : reading.slots) {
        answer["entities"].push_back({{"entity", slot.label},
                                      {"start", codePointCount(Span{0, slot.span.begin}.of(text))},
                                      {"end", codePointCount(Span{0, slot.span.end}.of(text))},
                                      {"value", slot.span.of(text)}});
    }
    for (const auto& [name, confidence] : reading.intents)
        answer["intent_ranking"].push_back({{"name", name}, {"confidence", confidence}});
    return answer.dump();
}

HttpService serviceOf(Predictor predictor, const Json& id) {
    constexpr std::size_t ranked = 10;
    return {.status = Json{{"model_id", id}}.dump(),
            .parse = [model = std::move(predictor)](const std::string& body) {
                const std::string text = turnIn(body).text;
                return rasaAnswer(text, model.read({text}, {}, ranked)[0]);
            }};
}

HttpService serviceOf(Parser parser, const Json& id) {
    return {.status = Json{{"model_id", id}}.dump(),
            .parse = [model = std::move(parser)](const std::string& body) {
                const Example turn = turnIn(body);
                const Parse best = model.parse({turn}, model.settings())[0][0];
                return Json{
                    {"text", turn.text}, {"program", best.program}, {"confidence", best.confidence}}
                    .dump();
            }};
}

}  // namespace

bool isSavedParser(const std::filesystem::path& path) {
    return !exists(path / "config.json") && holdsParser(path);
}

// Requests are answered side by side, so each takes one thread.
HttpService serviceFor(const Workspace& workspace, const Run& run, Precision precision) {
    if (!ownModelOf(run).empty())
        return serviceOf(loadPredictor(workspace, run, precision), nullptr);
    const std::filesystem::path weights = weightsOf(workspace, run);
    const std::string id = run.id + ' ' + run.created;
    return holdsParser(weights)
               ? serviceOf(Parser(weights, 1), id)
               : serviceOf(Predictor(weights, 1, thresholdOf(workspace, run), precision), id);
}

HttpService serviceFor(const std::filesystem::path& folder, Precision precision) {
    Sha256 digest;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        digest.add(entry.path().string() +
                   std::to_string(entry.last_write_time().time_since_epoch().count()));
    const std::string id = digest.finish().substr(0, 12);
    return isSavedParser(folder) ? serviceOf(Parser(folder, 1), id)
                                 : serviceOf(loadSavedModel(folder, 1, precision), id);
}

}  // namespace tailscope
