#pragma once

#include "core/learn/few_shot/calibration.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/nn/transformer/sentence_encoder.h"
#include "core/learn/train/model_file.h"

namespace tailscope {

/// A trained few-shot model of intents. Several threads may call `predict` at once.
struct FewShotModel {
    std::vector<std::string> intents;
    std::shared_ptr<SentenceEncoder> encoder;  ///< Null for `tiny`.
    std::int64_t tunedLayers = 0;
    FeatureSpace space;
    KernelClassifier classifier;
    Calibration calibration;
    /// The out-of-scope label's number, or -1. Its rows only lower the intents' scores, and leave
    /// the declining to the threshold: as a rival class, it would take in-scope traffic too.
    std::int64_t outOfScope = -1;
    /// Empty, or a factor for each intent's score.
    std::vector<float> boosts;

    /// With `caches`, the embeddings of the texts that it reads are kept on disk.
    static FewShotModel load(const ModelFile& file, bool caches, bool int8 = false);
    /// `contents` may already hold a network that tags slots.
    void addTo(ModelContents& contents) const;

    [[nodiscard]] TextFeatures featuresOf(std::span<const std::string> texts,
                                          const Task& task) const;
    /// The top `guesses` intents of each text.
    [[nodiscard]] std::vector<std::vector<IntentGuess>> predict(const TextFeatures& texts,
                                                                const Task& task,
                                                                std::size_t guesses) const;
    [[nodiscard]] std::vector<IntentGuess> guessesFrom(const TopScores& top, std::int64_t text,
                                                       std::size_t guesses) const;
};

}  // namespace tailscope
