#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/data/example.h"

namespace tailscope {

class Model;
struct FewShotModel;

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
};

/// A prediction with less than this confidence becomes the out-of-scope label.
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

/// A trained model, loaded from its weights file. Several threads may call `read` at once.
class Predictor {
public:
    /// Also takes a folder that `saveModelFolder` wrote, which has its own threshold. Throws Error
    /// for a missing or damaged model. With 0 threads, it uses as many as a training run would.
    explicit Predictor(const std::filesystem::path& weights, int threads = 0,
                       std::optional<Threshold> threshold = {});

    [[nodiscard]] std::vector<Reading> read(const std::vector<std::string>& texts,
                                            const Task& task = {}, std::size_t guesses = 3) const;

    /// Under `dmg` all tokens share one mask. Throws InputError for a model with no slot masks.
    [[nodiscard]] TokenMasks masksOf(const std::string& text) const;

private:
    [[nodiscard]] std::vector<Reading> readSome(std::span<const std::string> texts,
                                                const Task& task, std::size_t guesses) const;

    /// With both, the network gives only the slots.
    std::shared_ptr<Model> model_;
    std::shared_ptr<const FewShotModel> fewShot_;
    int threads_;
    std::optional<Threshold> threshold_;
};

/// Copies a model and its pretrained encoder into a folder. The copy contains no local paths.
void saveModelFolder(const std::filesystem::path& weights, const std::filesystem::path& folder,
                     const std::optional<Threshold>& threshold = {});

}  // namespace tailscope
