#include "core/learn/loop.h"

#include <cmath>
#include <format>

#include "core/base/stopwatch.h"
#include "core/learn/exam.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/sampler.h"
#include "core/learn/tensor/optimiser.h"

namespace tailscope {
namespace {

constexpr std::int64_t curvePoints = 100;
constexpr double secondsBetweenCheckpoints = 30;
constexpr double checkpointBytesPerSecond = 5e6;  // So that a large model waits longer.

/// Dev accuracy wavers while the rate is high, and on a small dev set an early peak is luck.
constexpr double earliestChoice = 0.7;

/// Streams of the seed: a step's own generator is the stream of its number.
constexpr std::uint64_t firstEpochStream = std::uint64_t{1} << 62;

std::span<const std::size_t> firstOf(std::span<const std::size_t> rows, std::size_t most) {
    return rows.first(std::min(rows.size(), most));
}

class Loop {
public:
    Loop(Model& model, const RunSpec& spec, const Dataset& dataset, const Parts& parts,
         const LoopOptions& options, const Task& task)
        : model_(model),
          seed_(spec.seed),
          options_(options),
          task_(task),
          schedule_(scheduleFor(spec, dataset, parts.train)),
          balance_(makeBalance(spec, dataset, parts.train)),
          optimiser_(model.parameters(), recipe_.learningRate, recipe_.weightDecay,
                     recipe_.freshFactor),
          dev_(model, dataset, parts.dev, task) {
        std::tie(inputs_, targets_) = model.readLabelled(dataset, parts.train, task.part(0, 0));
    }

    LoopResult run() {
        resume();
        try {
            takeSteps();
        } catch (const Stopped&) {
            save();
            throw;
        }
        if (options_.checkpointWhenDone) save();
        if (state_.keptBest) checkpoint_.restoreBest(model_.parameters().weights());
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

    /// Whether the last step ended one of so many equal parts of the run.
    [[nodiscard]] bool crosses(std::int64_t parts) const {
        return state_.step * parts / recipe_.steps() != (state_.step - 1) * parts / recipe_.steps();
    }

    /// Positions among the training rows.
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
        Batch batch;
        for (const std::size_t row : rows) {
            batch.inputs.push_back(&inputs_[row]);
            batch.targets.push_back(&targets_[row]);
        }
        const Loss parts = model_.method().loss(batch, step);
        Tensor loss = parts.rows.dot(tensorOf(balance_->weigh(rows, elementsOf(parts.rows))));
        if (parts.penalty.defined()) loss = loss + parts.penalty;
        const auto value = loss.item<double>();
        if (!std::isfinite(value)) {
            throw Error(std::format(
                "Training diverged: the loss is not a number at step {}. Lower the learning rate.",
                state_.step + 1));
        }
        (share * loss).backward();
        return share * value;
    }

    /// As often as keeps dev to a tenth of the time. Each divides `curvePoints`.
    [[nodiscard]] std::int64_t evaluations() const {
        const std::int64_t cost = (isPretrained(model_.encoder()) ? 4 : 2) * std::ssize(dev_);
        const std::int64_t affordable = recipe_.steps() * recipe_.batchSize / cost;
        return affordable >= 20 ? 20 : (affordable >= 10 ? 10 : 5);
    }

    void observe() {
        CurvePoint point{.epoch = progress() * recipe_.epochs,
                         .loss = state_.lossSum / static_cast<double>(state_.lossSteps)};
        if (dev_.size() > 0 && crosses(evaluations())) {
            point.devAccuracy = dev_.accuracy(task_);
            const double accuracy = point.devAccuracy.at(Segment::None);
            if (progress() >= earliestChoice && accuracy >= state_.bestAccuracy) {
                state_.bestAccuracy = accuracy;
                state_.keptBest = state_.step < recipe_.steps();
                if (state_.keptBest) checkpoint_.keepBest(model_.parameters().weights());
            }
        }
        state_.lossSum = 0;
        state_.lossSteps = 0;
        state_.curve.push_back(point);
        if (options_.onCurvePoint) options_.onCurvePoint(point);
        const std::int64_t epoch = (state_.step - 1) / recipe_.stepsPerEpoch + 1;
        task_.advance(std::format("Epoch {} of {}", epoch, recipe_.epochs), progress());
    }

    [[nodiscard]] TensorMap liveTensors() const {
        TensorMap live = model_.parameters().weights();
        live.merge(optimiser_.state());
        live.merge(model_.method().trainingState());
        const std::span<double> balance = balance_->state();
        if (!balance.empty())
            live["balance"] = at::from_blob(balance.data(), {std::ssize(balance)}, at::kDouble);
        return live;
    }

    void save() const { checkpoint_.save(state_, liveTensors()); }

    void resume() {
        state_ = checkpoint_.load(liveTensors(), model_.parameters().weights(), task_);
        if (options_.onCurvePoint) std::ranges::for_each(state_.curve, options_.onCurvePoint);
    }

    Model& model_;
    std::uint64_t seed_;
    const LoopOptions& options_;
    const Task& task_;
    Schedule schedule_;
    const Recipe& recipe_ = schedule_.recipe;
    std::unique_ptr<Balance> balance_;
    Optimiser optimiser_;
    Exam dev_;
    std::vector<Input> inputs_;
    std::vector<Target> targets_;
    std::vector<std::size_t> order_;
    std::int64_t orderEpoch_ = -1;
    Checkpoint checkpoint_{options_.checkpoint};
    LoopState state_;
};

}  // namespace

LoopResult fit(Model& model, const RunSpec& spec, const Dataset& dataset, const Parts& parts,
               const LoopOptions& options, const Task& task) {
    return Loop(model, spec, dataset, parts, options, task).run();
}

}  // namespace tailscope
