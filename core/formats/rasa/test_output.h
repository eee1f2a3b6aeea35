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
    /// Throws InputError if the folder's files come from more than one test. That happens because
    /// Rasa skips a file that would be empty, which leaves the earlier test's file in place.
    RasaTestOutput(const std::filesystem::path& folder, Collector& rows);
    ~RasaTestOutput();

    /// The full label, such as faq/hours, that the selector chose for this text; or empty.
    [[nodiscard]] std::string responseTo(const std::string& text) const;

    /// The entities that the extractors found in this text. Null if entities were not tested.
    [[nodiscard]] Json entitiesIn(const std::string& text) const;

private:
    std::map<std::string, std::string> responses_;
    std::map<std::string, std::vector<Json>> entities_;
    bool testsEntities_ = false;
};

}  // namespace tailscope
