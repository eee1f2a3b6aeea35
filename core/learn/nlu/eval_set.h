#pragma once

#include "core/analysis/metrics/evaluation.h"
#include "core/learn/nlu/model.h"

namespace tailscope {

/// Rows that a model is asked about, perhaps many times. Both must outlive this.
class EvalSet {
public:
    EvalSet(const Model& model, const Dataset& dataset, Rows rows, const Task& task);

    /// The rows that are too long for the encoder to read to their end.
    [[nodiscard]] std::int64_t cutShort() const;

    [[nodiscard]] std::size_t size() const { return rows_.size(); }

    /// The best guesses.
    [[nodiscard]] std::vector<Prediction> predict(const Task& task) const;

private:
    const Model* model_;
    const Dataset* dataset_;
    Rows rows_;
    std::vector<Input> inputs_;
};

}  // namespace tailscope
