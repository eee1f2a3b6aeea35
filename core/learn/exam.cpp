#include "core/learn/exam.h"

#include "core/metrics/spans.h"

namespace tailscope {

Exam::Exam(const Model& model, const Dataset& dataset, Rows rows, const Task& task)
    : model_(&model),
      dataset_(&dataset),
      rows_(std::move(rows)),
      inputs_(model.read(dataset, rows_, {.stop = task.stop, .onWarning = task.onWarning})) {}

std::int64_t Exam::cutShort() const {
    return std::ranges::count_if(inputs_, &Input::isCutShort);
}

std::vector<Prediction> Exam::predict(const Task& task) const {
    const std::string& outOfScope = dataset_->traits.outOfScope;
    std::vector<Prediction> predictions;
    predictions.reserve(rows_.size());
    for (Reading& reading : model_->predict(inputs_, task)) {
        const bool rejected = !outOfScope.empty() && !reading.isSure();
        predictions.push_back({.id = dataset_->examples[rows_[predictions.size()]].id,
                               .intent = rejected ? outOfScope : reading.intents[0].intent,
                               .confidence = reading.intents[0].confidence});
        if (!rejected) predictions.back().slots = std::move(reading.slots);
    }
    return predictions;
}

std::map<Segment, double> Exam::accuracy(const Task& task) const {
    const std::vector<Prediction> predictions = predict(task);
    std::map<Segment, double> right;
    std::map<Segment, double> traffic;
    for (std::size_t at = 0; at < rows_.size(); ++at) {
        const Example& gold = dataset_->examples[rows_[at]];
        const bool isRight =
            predictions[at].intent == gold.intent && sameSpans(predictions[at].slots, gold.slots);
        const auto add = [&](Segment segment) {
            traffic[segment] += static_cast<double>(gold.count);
            right[segment] += isRight ? static_cast<double>(gold.count) : 0;
        };
        add(Segment::None);
        if (gold.segment != Segment::None) add(gold.segment);
    }
    for (auto& [segment, share] : right) share /= traffic[segment];
    return right;
}

}  // namespace tailscope
