#pragma once

#include <filesystem>
#include <memory>

#include "core/learn/methods/method.h"
#include "core/learn/predictor.h"
#include "core/learn/run_spec.h"
#include "core/learn/word_cutter.h"

namespace tailscope {

/// A joint intent and slot model: its labels, its way of reading text, and its network.
class Model {
public:
    /// Untrained, with the labels and words of `training`.
    Model(const RunSpec& spec, const Dataset& dataset, const Rows& training, const Task& task = {});

    /// From a file that `save` wrote.
    explicit Model(const TensorFile& file);

    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    void save(const std::filesystem::path& path) const;

    [[nodiscard]] Input read(std::string_view text) const;
    /// For one of the training rows.
    [[nodiscard]] std::pair<Input, Target> readLabelled(const Example& example) const;
    [[nodiscard]] std::vector<Reading> predict(std::span<const Input> inputs,
                                               const Task& task) const;

    [[nodiscard]] const LabelSpace& labels() const { return labels_; }
    Parameters& parameters() { return parameters_; }
    Method& method() { return *method_; }

private:
    [[nodiscard]] Input read(const Sentence& sentence) const;
    [[nodiscard]] Sentence tagged(const Example& example) const;
    void predictBatch(const Inputs& inputs, std::vector<Reading>& readings) const;

    std::string methodName_;
    std::string encoderName_;
    LabelSpace labels_;
    WordCutter cutter_;
    Parameters parameters_;
    std::vector<std::unique_ptr<Vocabulary>> vocabularies_;
    std::unique_ptr<Method> method_;
};

}  // namespace tailscope
