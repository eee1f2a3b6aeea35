#include "core/formats/rasa/test_output.h"

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// The two files of one component; a list is empty where its file is not there.
struct Results {
    fs::path errorsFile;
    fs::path successesFile;
    Json errors = Json::array();
    Json successes = Json::array();
};

Json readJsonFile(const fs::path& path, Collector& rows) {
    const TextFile file = rows.files().text(path, rows.options().encoding);
    return trimmed(file.text).empty() ? Json() : readJson(JsonDocument(file).root().raw());
}

std::map<std::string, Results> readResults(const fs::path& folder, Collector& rows) {
    std::map<std::string, Results> components;
    for (const fs::path& file : rows.files().list(folder)) {
        const std::string name = withoutGz(file).filename();
        const std::size_t cut = name.rfind('_') + 1;
        const bool isErrors = name.substr(cut) == "errors.json";
        if (!isErrors && name.substr(cut) != "successes.json") continue;
        Json list = readJsonFile(file, rows);
        if (!list.is_array()) continue;
        Results& results = components[cut == 0 ? "intent" : name.substr(0, cut - 1)];
        (isErrors ? results.errorsFile : results.successesFile) = file;
        (isErrors ? results.errors : results.successes) = std::move(list);
    }
    return components;
}

std::string testedText(const Json& result) {
    return stringMemberOf(result, "text");
}

[[noreturn]] void refuseStale(const fs::path& one, const fs::path& other, const std::string& sign) {
    throw InputError(
        fmt::format("{} and {} are from different tests: {}. Delete the folder, and run `rasa test "
                    "nlu --successes` again.",
                    one.string(), other.filename().string(), sign));
}

/// Checks that no example has two different predictions. `target` is the key of the gold label.
void checkOneTest(const Results& results, const char* target, const char* answer) {
    std::map<std::pair<std::string, std::string>, const Json*> wrong;
    for (const Json& each : results.errors)
        wrong[{testedText(each), memberOf(each, target).dump()}] = &each;
    for (const Json& each : results.successes) {
        const auto found = wrong.find({testedText(each), memberOf(each, target).dump()});
        if (found == wrong.end() || memberOf(*found->second, answer) == memberOf(each, answer))
            continue;
        refuseStale(results.errorsFile, results.successesFile,
                    "each has another answer to " + shown(testedText(each)));
    }
}

/// Every test rewrites the report, so it has the current number of examples.
void checkAgainstReport(const fs::path& report, const Results& intents, Collector& rows) {
    if (intents.successes.empty() || !rows.files().exists(report)) return;
    const Json tested = memberOf(memberOf(readJsonFile(report, rows), "macro avg"), "support");
    const std::size_t answers = intents.errors.size() + intents.successes.size();
    if (!tested.is_number() || tested == answers) return;
    refuseStale(
        tested < answers && !intents.errors.empty() ? intents.errorsFile : intents.successesFile,
        report, fmt::format("there are {} answers to its {} examples", answers, tested.dump()));
}

}  // namespace

RasaTestOutput::RasaTestOutput(const fs::path& folder, Collector& rows) {
    for (const auto& [component, results] : readResults(folder, rows)) {
        if (component == "intent") {
            checkOneTest(results, "intent", "intent_prediction");
            checkAgainstReport(folder / "intent_report.json", results, rows);
            continue;
        }
        if (component == "TEDPolicy") continue;  // It is tested on stories.
        checkOneTest(results, "intent_response_key_target", "intent_response_key_prediction");
        checkOneTest(results, "entities", "predicted_entities");
        for (const Json* list : {&results.errors, &results.successes}) {
            for (const Json& each : *list) {
                const Json& response =
                    memberOf(memberOf(each, "intent_response_key_prediction"), "name");
                if (response.is_string()) responses_[testedText(each)] = response;
                const Json& entities = memberOf(each, "predicted_entities");
                if (!entities.is_array()) continue;
                std::vector<Json>& found = entities_[testedText(each)];
                testsEntities_ = true;
                for (const Json& entity : entities) {
                    if (std::ranges::count(found, entity) == 0) found.push_back(entity);
                }
            }
        }
    }
}

RasaTestOutput::~RasaTestOutput() = default;

std::string RasaTestOutput::responseTo(const std::string& text) const {
    const auto found = responses_.find(text);
    return found == responses_.end() ? "" : found->second;
}

Json RasaTestOutput::entitiesIn(const std::string& text) const {
    if (!testsEntities_) return nullptr;
    const auto found = entities_.find(text);
    return found == entities_.end() ? Json::array() : Json(found->second);
}

}  // namespace tailscope
