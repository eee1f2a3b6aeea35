#pragma once

#include <functional>
#include <memory>

#include "core/learn/nn/tensor/parameters.h"
#include "core/learn/spec/plan.h"
#include "core/learn/train/model_file.h"
#include "core/learn/train/step.h"
#include "core/learn/train/training.h"

namespace tailscope {

/// What the training loop sees of a network and its rows.
class Trainable {
public:
    virtual ~Trainable() = default;

    virtual Parameters& parameters() = 0;
    /// `rows` are positions among the training rows.
    virtual Loss loss(std::span<const std::size_t> rows, Step& step) = 0;
    /// The tensors, besides the parameters, that a checkpoint must save and restore.
    virtual TensorMap trainingState() { return {}; }

    /// How many training draws should pass between two dev evaluations; 0 without a dev split.
    [[nodiscard]] virtual std::int64_t devCost() const { return 0; }
    /// Semantic accuracy or exact match, weighted by traffic. `Segment::None` holds the total.
    [[nodiscard]] virtual std::map<Segment, double> devAccuracy(const Task& /*task*/) const {
        return {};
    }
};

/// A model of one `SplitRows`, after its training.
class Trained {
public:
    virtual ~Trained() = default;

    /// Predicts the dev rows or the test rows.
    virtual std::vector<Prediction> predict(Split split, const Task& task) = 0;
    /// Adds its notes and its analysis to `result`. Call it after predicting the test rows.
    virtual void describe(TrainingResult& result, const Task& task) = 0;
    [[nodiscard]] virtual ModelContents contents() const = 0;
};

/// A joint model or a parser.
class Learner : public Trainable, public Trained {
public:
    /// Whether what follows training is long enough to deserve a checkpoint before it.
    [[nodiscard]] virtual bool isSlowToFinish() const = 0;
};

/// Both take a resolved spec. The spec, the data set and the parts must outlive the result.
std::unique_ptr<Learner> makeJointLearner(const RunSpec& spec, const Dataset& dataset,
                                          const SplitRows& parts, const Task& task);
std::unique_ptr<Learner> makeParserLearner(const RunSpec& spec, const Dataset& dataset,
                                           const SplitRows& parts, const Task& task);

/// Accuracy by segment, for `devAccuracy`. `isRight` takes a position in `rows`, and that row.
std::map<Segment, double> shareRight(
    const Dataset& dataset, const Rows& rows,
    const std::function<bool(std::size_t, const Example&)>& isRight);

}  // namespace tailscope
