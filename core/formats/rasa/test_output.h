#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/formats/collector.h"

namespace tailscope {

/// What `rasa test nlu` writes beside its intents: the errors and successes of the response
/// selector and of each entity extractor.
class RasaTestOutput {
public:
    /// Throws InputError if the folder's files are from more than one test. Rasa writes no file
    /// that would be empty, and so leaves that of an earlier test in place.
    RasaTestOutput(const std::filesystem::path& folder, Collector& rows);
    ~RasaTestOutput();

    /// The full label, such as faq/hours, that the selector chose for this text; or empty.
    [[nodiscard]] std::string responseTo(const std::string& text) const;

    /// All that the extractors found in this text. Null if entities were not tested.
    [[nodiscard]] Json entitiesIn(const std::string& text) const;

private:
    std::map<std::string, std::string> responses_;
    std::map<std::string, std::vector<Json>> entities_;
    bool testsEntities_ = false;
};

}  // namespace tailscope
