#include "core/learn/few_shot/learning_curve.h"

#include "core/base/random.h"
#include "core/base/ranges.h"

namespace tailscope {

LearningCurve::LearningCurve(const LabelledTexts& examples, const TextFeatures& features)
    : examples_(examples), features_(features), order_(firstIndices(examples.fromRows)) {
    constexpr std::int64_t mostScored = 2000;
    Random(1).shuffle(order_);
    Indices turns(order_.size());
    Indices seen(examples.labelCount());
    for (const std::int64_t example : order_) turns[example] = seen[examples.labels[example]]++;
    std::ranges::stable_sort(order_, {}, [&turns](std::int64_t example) { return turns[example]; });
    const std::int64_t scored = std::min(mostScored, examples.fromRows);
    for (std::int64_t at = 0; at < scored; ++at) scored_.push_back(at * examples.fromRows / scored);
}

Indices LearningCurve::sizes() const {
    Indices sizes;
    // Large fits are slow, so they are further apart.
    const auto smaller = [](std::int64_t size) { return size > 2048 ? size / 4 : size * 2 / 3; };
    for (std::int64_t size = smaller(examples_.fromRows);
         size >= examples_.labelCount() && sizes.size() < 8; size = smaller(size))
        sizes.insert(sizes.begin(), size);
    return sizes;
}

CurvePoint LearningCurve::at(std::int64_t size, const Task& task) const {
    Indices learned(order_.begin(), order_.begin() + size);
    for (std::int64_t name = examples_.fromRows; name < features_.size(); ++name)
        learned.push_back(name);
    KernelClassifier::HeldOut heldOut;
    const KernelClassifier classifier(
        features_.only(learned),
        transformed(learned, [this](std::int64_t at) { return examples_.labels[at]; }),
        examples_.labelCount(),
        transformed(learned, [this](std::int64_t at) { return examples_.weights[at]; }),
        {task.stop}, &heldOut);

    std::int64_t right = 0;
    Indices others;
    for (const std::int64_t place : scored_) {
        if (place >= size) {
            others.push_back(order_[place]);
        } else if (heldOut.examples.labelsOf(place)[0] == examples_.labels[order_[place]]) {
            ++right;
        }
    }
    const TopScores top = classifier.score(features_.only(others), task);
    for (std::int64_t at = 0; at < top.size(); ++at)
        right += top.labelsOf(at)[0] == examples_.labels[others[at]] ? 1 : 0;
    return pointOf(size, right);
}

CurvePoint LearningCurve::atEnd(const TopScores& heldOut) const {
    return pointOf(examples_.fromRows, std::ranges::count_if(scored_, [&](std::int64_t place) {
                       return heldOut.labelsOf(order_[place])[0] == examples_.labels[order_[place]];
                   }));
}

CurvePoint LearningCurve::pointOf(std::int64_t size, std::int64_t right) const {
    return {.devAccuracy = {{Segment::None,
                             static_cast<double>(right) / static_cast<double>(scored_.size())}},
            .examples = size,
            .heldOut = std::ssize(scored_)};
}

}  // namespace tailscope
