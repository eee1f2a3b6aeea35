#pragma once

#include "core/analysis/metrics/evaluation.h"
#include "core/learn/nlu/model.h"

namespace tailscope {

/// Rows tokenised once, for repeated prediction. The model and the data set must outlive this.
class EvalSet {
public:
    EvalSet(const Model& model, const Dataset& dataset, Rows rows, const Task& task);

    /// The number of rows truncated to the encoder's maximum length.
    [[nodiscard]] std::int64_t cutShort() const;

    [[nodiscard]] std::size_t size() const { return rows_.size(); }

    /// The top prediction for each row, before any threshold.
    [[nodiscard]] std::vector<Prediction> predict(const Task& task) const;

private:
    const Model* model_;
    const Dataset* dataset_;
    Rows rows_;
    std::vector<Input> inputs_;
};

}  // namespace tailscope
