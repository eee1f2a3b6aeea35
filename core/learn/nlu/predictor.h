#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/domains.h"

namespace tailscope {

struct IntentGuess {
    std::string intent;
    double confidence = 0;
};

/// A model's prediction for one text.
struct Reading {
    std::vector<IntentGuess> intents;  ///< The likeliest few, best first, before any threshold.
    std::vector<Slot> slots;           ///< Empty if the threshold rejects the prediction.
    /// The top intent, or the out-of-scope label if a threshold rejects it.
    std::string intent;
    bool isSure = false;  ///< The confidence reaches the model's threshold, or the default one.

    /// The rest is for a team's own model. One with no best guess has a single empty intent.
    bool declined = false;
    bool hasIntent = true;      ///< False if the model only tags slots.
    bool hasConfidence = true;  ///< Otherwise it is 1.
    bool hasSlots = true;
    bool hasRoles = false;
    double seconds = 0;
    std::int64_t inputTokens = 0;
    std::int64_t outputTokens = 0;
};

/// Anything that gives texts their intents or slots. Several threads may call `read` at once.
class IntentModel {
public:
    virtual ~IntentModel() = default;
    /// One reading for each text, with up to `guesses` intents. `Predictor` makes the decision.
    [[nodiscard]] virtual std::vector<Reading> read(std::span<const std::string> texts,
                                                    const Task& task,
                                                    std::size_t guesses) const = 0;
};

using IntentModelPtr = std::shared_ptr<const IntentModel>;

/// A prediction with less than this confidence becomes the out-of-scope label.
struct Threshold {
    double confidence = 0;
    std::string outOfScope;
};

/// How likely each unit of the slot mask is to be on, for each token of a text.
struct TokenMasks {
    std::vector<Span> tokens;
    std::vector<Domain> segments;
    std::vector<std::vector<std::vector<float>>> on;  ///< By segment, token and unit.
};

/// How a pretrained encoder multiplies when it predicts. Other models ignore it.
enum class Precision : std::uint8_t { Fp32, Int8 };

/// A model with its threshold. Several threads may call `read` at once.
class Predictor {
public:
    /// Also takes a folder that `saveModelFolder` wrote, which has its own threshold. Throws Error
    /// for a missing or damaged model. With 0 threads, it uses as many as a training run would.
    explicit Predictor(const std::filesystem::path& weights, int threads = 0,
                       std::optional<Threshold> threshold = {},
                       Precision precision = Precision::Fp32);
    Predictor(IntentModelPtr model, std::string outOfScope, std::optional<double> threshold)
        : model_(std::move(model)), outOfScope_(std::move(outOfScope)), threshold_(threshold) {}

    [[nodiscard]] std::vector<Reading> read(const std::vector<std::string>& texts,
                                            const Task& task = {}, std::size_t guesses = 3) const;

    /// Under `dmg` all tokens share one mask. Throws InputError for a model with no slot masks.
    [[nodiscard]] TokenMasks masksOf(const std::string& text) const;

private:
    IntentModelPtr model_;
    std::string outOfScope_;
    std::optional<double> threshold_;
};

/// Copies a model and its pretrained encoder into a folder. The copy contains no local paths.
void saveModelFolder(const std::filesystem::path& weights, const std::filesystem::path& folder,
                     const std::optional<Threshold>& threshold = {});

}  // namespace tailscope
