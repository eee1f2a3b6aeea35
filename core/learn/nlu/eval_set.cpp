#include "core/learn/nlu/eval_set.h"

namespace tailscope {

EvalSet::EvalSet(const Model& model, const Dataset& dataset, Rows rows, const Task& task)
    : model_(&model),
      dataset_(&dataset),
      rows_(std::move(rows)),
      inputs_(model.read(dataset, rows_, {.stop = task.stop, .onWarning = task.onWarning})) {}

std::int64_t EvalSet::cutShort() const {
    return std::ranges::count_if(inputs_, &Input::isCutShort);
}

std::vector<Prediction> EvalSet::predict(const Task& task) const {
    std::vector<Prediction> predictions;
    predictions.reserve(rows_.size());
    for (Reading& reading : model_->predict(inputs_, task)) {
        predictions.push_back({.id = dataset_->examples[rows_[predictions.size()]].id,
                               .intent = reading.intents[0].intent,
                               .slots = std::move(reading.slots),
                               .confidence = reading.intents[0].confidence});
    }
    return predictions;
}

}  // namespace tailscope
