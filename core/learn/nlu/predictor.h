#pragma once

#include <filesystem>
#include <memory>
#include <optional>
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
    std::vector<IntentGuess> intents;  ///< The likeliest few, best first, before any threshold.
    std::vector<Slot> slots;           ///< Those of the decision.
    std::string
        intent;  ///< The decision: the best guess, or under a threshold the out-of-scope label.
    bool isSure = false;  ///< It reaches the model's threshold, or with none the default one.
};

/// A guess that is less sure becomes the out-of-scope label.
struct Threshold {
    double confidence = 0;
    std::string outOfScope;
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
    /// A saved folder has its own threshold.
    explicit Predictor(const std::filesystem::path& weights, int threads = 0,
                       std::optional<Threshold> threshold = {});

    [[nodiscard]] std::vector<Reading> read(const std::vector<std::string>& texts,
                                            const Task& task = {}, std::size_t guesses = 3) const;

    /// Under `dmg` every token has the same. Throws InputError for a model with no slot masks.
    [[nodiscard]] TokenMasks masksOf(const std::string& text) const;

private:
    std::shared_ptr<Model> model_;
    int threads_;
    std::optional<Threshold> threshold_;
};

/// Copies a model, with all that it needs, into a folder. The copy names no path of this machine.
void saveModelFolder(const std::filesystem::path& weights, const std::filesystem::path& folder,
                     const std::optional<Threshold>& threshold = {});

}  // namespace tailscope
