#pragma once

#include <functional>
#include <memory>

#include "core/learn/nn/tensor/parameters.h"
#include "core/learn/spec/plan.h"
#include "core/learn/train/step.h"
#include "core/learn/train/training.h"

namespace tailscope {

/// A model of either kind together with its rows, as the training loop sees it.
class Learner {
public:
    virtual ~Learner() = default;

    virtual Parameters& parameters() = 0;

    /// `rows` are positions among the training rows.
    virtual Loss loss(std::span<const std::size_t> rows, Step& step) = 0;

    /// The tensors, beyond the parameters, that a checkpoint must save and overwrite.
    virtual TensorMap trainingState() { return {}; }

    /// So many training draws should pass between two readings of dev; 0 when there is no dev.
    [[nodiscard]] virtual std::int64_t devCost() const = 0;

    /// Semantic accuracy or exact match, by traffic, with "all" under `Segment::None`.
    [[nodiscard]] virtual std::map<Segment, double> devAccuracy(const Task& task) const = 0;

    /// Whether what follows training is long enough to deserve a checkpoint before it.
    [[nodiscard]] virtual bool isSlowToFinish() const = 0;

    /// Of its dev rows or its test rows.
    virtual std::vector<Prediction> predict(Split split, const Task& task) = 0;

    /// Adds its notes and its analysis, once it has predicted its test rows.
    virtual void describe(TrainingResult& result, const Task& task) = 0;

    virtual void save(const std::filesystem::path& path) const = 0;
};

/// Both take a settled spec. It, the data set and the parts must outlive the result.
std::unique_ptr<Learner> makeJointLearner(const RunSpec& spec, const Dataset& dataset,
                                          const SplitRows& parts, const Task& task);
std::unique_ptr<Learner> makeParserLearner(const RunSpec& spec, const Dataset& dataset,
                                           const SplitRows& parts, const Task& task);

/// For `devAccuracy`. `isRight` takes a position in `rows`, and that row.
std::map<Segment, double> shareRight(
    const Dataset& dataset, const Rows& rows,
    const std::function<bool(std::size_t, const Example&)>& isRight);

}  // namespace tailscope
