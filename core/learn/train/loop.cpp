#include "core/learn/train/loop.h"

#include <cmath>
#include <fmt/format.h>

#include "core/base/stopwatch.h"
#include "core/learn/nn/tensor/optimiser.h"
#include "core/learn/train/checkpoint.h"
#include "core/learn/train/sampler.h"

namespace tailscope {
namespace {

constexpr std::int64_t curvePoints = 100;
constexpr double secondsBetweenCheckpoints = 30;
constexpr double checkpointBytesPerSecond = 5e6;  // A large model is checkpointed less often.

/// Random streams from here on shuffle the epochs. Lower ones are the steps', by step number.
constexpr std::uint64_t firstEpochStream = std::uint64_t{1} << 62;

std::span<const std::size_t> firstOf(std::span<const std::size_t> rows, std::size_t most) {
    return rows.first(std::min(rows.size(), most));
}

class Loop {
public:
    Loop(Trainable& learner, const Schedule& schedule, LossWeighting& weighting, std::uint64_t seed,
         const LoopOptions& options, const Task& task)
        : learner_(learner),
          seed_(seed),
          options_(options),
          task_(task),
          schedule_(schedule),
          weighting_(weighting),
          optimiser_(learner.parameters(), recipe_.learningRate, recipe_.weightDecay,
                     recipe_.freshFactor) {}

    LoopResult run() {
        resume();
        try {
            takeSteps();
        } catch (const Stopped&) {
            save();
            throw;
        }
        if (options_.checkpointWhenDone) save();
        if (state_.keptBest) checkpoint_.restoreBest(learner_.parameters().weights());
        return {recipe_, state_.curve, state_.trainSeconds};
    }

private:
    void takeSteps() {
        double bytes = 0;
        for (const auto& [name, tensor] : liveTensors())
            bytes += static_cast<double>(tensor.nbytes());
        const double interval =
            std::max(secondsBetweenCheckpoints, bytes / checkpointBytesPerSecond);
        for (Stopwatch sinceCheckpoint;; takeStep()) {
            // First, since a stop may have come between a step and its evaluation.
            if (state_.lossSteps > 0 && crosses(curvePoints)) observe();
            if (state_.step == recipe_.steps()) return;
            task_.throwIfStopped();
            if (sinceCheckpoint.seconds() > interval) {
                save();
                sinceCheckpoint = {};
            }
        }
    }

    [[nodiscard]] double progress() const {
        return static_cast<double>(state_.step) / static_cast<double>(recipe_.steps());
    }

    /// Whether the last step ended one of `parts` equal parts of the run.
    [[nodiscard]] bool crosses(std::int64_t parts) const {
        return state_.step * parts / recipe_.steps() != (state_.step - 1) * parts / recipe_.steps();
    }

    /// The next step's rows, as positions among the training rows.
    std::span<const std::size_t> nextRows() {
        const std::int64_t epoch = state_.step / recipe_.stepsPerEpoch;
        if (std::exchange(orderEpoch_, epoch) != epoch) {
            order_ = drawEpoch(schedule_.draws, Random(seed_, firstEpochStream + epoch));
        }
        const std::size_t rowsPerStep = recipe_.batchSize * recipe_.batchesPerStep;
        return firstOf(std::span(order_).subspan(state_.step % recipe_.stepsPerEpoch * rowsPerStep),
                       rowsPerStep);
    }

    void takeStep() {
        const Stopwatch watch;
        Step step{Random(seed_, state_.step), progress()};
        const std::span<const std::size_t> rows = nextRows();
        for (std::size_t first = 0; first < rows.size(); first += recipe_.batchSize) {
            const auto batch = firstOf(rows.subspan(first), recipe_.batchSize);
            if (first + batch.size() == rows.size())
                optimiser_.stepEarly(recipe_.shareAt(state_.step));
            state_.lossSum += learnFrom(
                batch, step, static_cast<double>(batch.size()) / static_cast<double>(rows.size()));
        }
        optimiser_.step(recipe_.shareAt(state_.step++));
        ++state_.lossSteps;
        state_.trainSeconds += watch.seconds();
    }

    /// Adds a batch's `share` of the step's gradient, and returns its share of the loss.
    double learnFrom(std::span<const std::size_t> rows, Step& step, double share) {
        const Loss parts = learner_.loss(rows, step);
        Tensor loss = parts.rows.dot(tensorOf(weighting_.weigh(rows, elementsOf(parts.rows))));
        if (parts.penalty.defined()) loss = loss + parts.penalty;
        const auto value = loss.item<double>();
        if (!std::isfinite(value)) {
            throw Error(fmt::format(
                "Training diverged: the loss is not a number at step {}. Lower the learning rate.",
                state_.step + 1));
        }
        (share * loss).backward();
        return share * value;
    }

    /// The number of dev evaluations in the run. It must divide `curvePoints`.
    [[nodiscard]] std::int64_t evaluations() const {
        const std::int64_t affordable = recipe_.steps() * recipe_.batchSize / learner_.devCost();
        return affordable >= 20 ? 20 : (affordable >= 10 ? 10 : 5);
    }

    void observe() {
        CurvePoint point{.epoch = progress() * recipe_.epochs,
                         .loss = state_.lossSum / static_cast<double>(state_.lossSteps)};
        if (learner_.devCost() > 0 && crosses(evaluations())) {
            point.devAccuracy = learner_.devAccuracy(task_);
            const double accuracy = point.devAccuracy.at(Segment::None);
            if (progress() >= recipe_.earliestChoice && accuracy >= state_.bestAccuracy) {
                state_.bestAccuracy = accuracy;
                state_.keptBest = state_.step < recipe_.steps();
                if (state_.keptBest) checkpoint_.keepBest(learner_.parameters().weights());
            }
        }
        state_.lossSum = 0;
        state_.lossSteps = 0;
        state_.curve.push_back(point);
        if (options_.onCurvePoint) options_.onCurvePoint(point);
        const std::int64_t epoch = (state_.step - 1) / recipe_.stepsPerEpoch + 1;
        task_.advance(fmt::format("Epoch {} of {}", epoch, recipe_.epochs), progress());
    }

    [[nodiscard]] TensorMap liveTensors() const {
        TensorMap live = learner_.parameters().weights();
        live.merge(optimiser_.state());
        live.merge(learner_.trainingState());
        const std::span<double> groupWeights = weighting_.state();
        if (!groupWeights.empty())
            live["balance"] =
                at::from_blob(groupWeights.data(), {std::ssize(groupWeights)}, at::kDouble);
        return live;
    }

    void save() const { checkpoint_.save(state_, liveTensors()); }

    void resume() {
        state_ = checkpoint_.load(liveTensors(), learner_.parameters().weights(), task_);
        if (options_.onCurvePoint) std::ranges::for_each(state_.curve, options_.onCurvePoint);
    }

    Trainable& learner_;
    std::uint64_t seed_;
    const LoopOptions& options_;
    const Task& task_;
    const Schedule& schedule_;
    const Recipe& recipe_ = schedule_.recipe;
    LossWeighting& weighting_;
    Optimiser optimiser_;
    std::vector<std::size_t> order_;
    std::int64_t orderEpoch_ = -1;
    Checkpoint checkpoint_{options_.checkpoint};
    LoopState state_;
};

}  // namespace

LoopResult fit(Trainable& network, const Schedule& schedule, LossWeighting& weighting,
               std::uint64_t seed, const LoopOptions& options, const Task& task) {
    return Loop(network, schedule, weighting, seed, options, task).run();
}

LoopResult fit(Learner& learner, const RunSpec& spec, const Dataset& dataset, const Rows& training,
               LoopOptions options, const Task& task) {
    options.checkpointWhenDone = options.checkpointWhenDone || learner.isSlowToFinish();
    return fit(learner, scheduleFor(spec, dataset, training),
               *makeLossWeighting(spec, dataset, training), spec.seed, options, task);
}

}  // namespace tailscope
