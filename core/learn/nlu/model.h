#pragma once

#include <filesystem>
#include <memory>

#include "core/learn/nlu/methods/method.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/nlu/slot_prior.h"
#include "core/learn/nlu/word_splitter.h"
#include "core/learn/spec/run_spec.h"
#include "core/learn/train/model_file.h"

namespace tailscope {

/// A joint intent and slot model: its labels, tokenisation, vocabularies and network.
class Model {
public:
    /// An untrained model, with the labels and vocabulary of the `training` rows.
    Model(const RunSpec& spec, const Dataset& dataset, const Rows& training, const Task& task = {});

    explicit Model(const ModelFile& file, bool int8 = false);

    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    [[nodiscard]] ModelContents contents() const;

    [[nodiscard]] std::vector<Input> read(std::span<const std::string> texts,
                                          const Task& task = {}) const;
    [[nodiscard]] std::vector<Input> read(const Dataset& dataset, const Rows& rows,
                                          const Task& task) const;
    /// The inputs and targets of training rows.
    [[nodiscard]] std::pair<std::vector<Input>, std::vector<Target>> readLabelled(
        const Dataset& dataset, const Rows& rows, const Task& task) const;
    /// Each result has the top `guesses` intents.
    [[nodiscard]] std::vector<Reading> predict(std::span<const Input> inputs, const Task& task,
                                               std::size_t guesses = 3) const;

    /// One value per intent, added to its logit in prediction.
    void setLogitBias(std::vector<float> logitBias) { logitBias_ = std::move(logitBias); }

    [[nodiscard]] const std::string& encoder() const { return encoder_.name; }
    [[nodiscard]] const LabelSpace& labels() const { return labels_; }
    Parameters& parameters() { return parameters_; }
    Method& method() { return *method_; }

private:
    [[nodiscard]] std::vector<Input> readAll(const std::vector<Sentence>& sentences,
                                             const Task& task) const;
    [[nodiscard]] const std::string& inputOf(const Example& example) const;
    [[nodiscard]] Sentence sentenceOf(const std::string& text) const;
    [[nodiscard]] Sentence tagged(const Example& example) const;
    void predictBatch(const Inputs& inputs, std::size_t mostGuesses,
                      std::vector<Reading>& readings) const;

    std::string methodName_;
    Hyperparameters hyperparameters_;
    LabelSpace labels_;
    std::vector<float> logitBias_;  ///< May be empty.
    EncoderSettings encoder_;
    WordSplitter splitter_;
    Parameters parameters_;
    Domains domains_;  ///< Only while it trains.
    SlotPrior slotPrior_;
    std::vector<std::unique_ptr<Vocabulary>> vocabularies_;
    std::unique_ptr<Method> method_;
};

}  // namespace tailscope
