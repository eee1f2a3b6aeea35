#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

class Model;

struct IntentGuess {
    std::string intent;
    double confidence = 0;
};

/// What a model makes of a text.
struct Reading {
    std::vector<IntentGuess> intents;  ///< The likeliest few, best first.
    std::vector<Slot> slots;

    /// When false, show "not sure": the best guess is less likely than all the others together.
    [[nodiscard]] bool isSure() const { return !intents.empty() && intents[0].confidence >= 0.5; }
};

/// How likely each unit of the slot mask is to be on, for each token of a text.
struct TokenMasks {
    std::vector<Span> tokens;
    std::vector<Segment> segments;
    std::vector<std::vector<std::vector<float>>> on;  ///< By segment, token and unit.
};

/// A trained model, loaded from its weights file. Several threads may read with one at once.
class Predictor {
public:
    /// Also takes a folder that `saveModelFolder` wrote. Throws Error when it is missing or
    /// damaged. With 0 threads, it takes as many as a run would.
    explicit Predictor(const std::filesystem::path& weights, int threads = 0);

    [[nodiscard]] std::vector<Reading> read(const std::vector<std::string>& texts,
                                            const Task& task = {}, std::size_t guesses = 3) const;

    /// Under `dmg` every token has the same. Throws InputError for a model with no slot masks.
    [[nodiscard]] TokenMasks masksOf(const std::string& text) const;

private:
    std::shared_ptr<Model> model_;
    int threads_;
};

/// Copies a model, with all that it needs, into a new or empty folder.
void saveModelFolder(const std::filesystem::path& weights, const std::filesystem::path& folder);

}  // namespace tailscope
