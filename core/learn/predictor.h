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
    std::vector<IntentGuess> intents;  ///< The likeliest three at most, best first.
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
    /// Throws Error when the file is missing or damaged.
    explicit Predictor(const std::filesystem::path& weights);

    [[nodiscard]] std::vector<Reading> read(const std::vector<std::string>& texts,
                                            const Task& task = {}) const;

    /// Under `dmg` every token has the same. Throws InputError for a model with no slot masks.
    [[nodiscard]] TokenMasks masksOf(const std::string& text) const;

private:
    std::shared_ptr<Model> model_;
};

}  // namespace tailscope
