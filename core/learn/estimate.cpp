#include "core/learn/estimate.h"

#include <format>

#include "core/learn/plan.h"
#include "core/learn/recipe.h"
#include "core/learn/training.h"

namespace tailscope {
namespace {

constexpr std::size_t rowsTimed = 640;

/// Reading the rows, scoring dev and storing the run, as so many training draws for each row.
constexpr double overheadPerRow = 1.5;

}  // namespace

double TimeEstimator::secondsPerDraw(const RunSpec& spec, const Task& task) {
    const std::string kind = std::format("{} {} {} {}", spec.method, spec.encoder,
                                         transportOf(spec).criticSteps, spec.batchSize.value_or(0));
    if (timed_.contains(kind)) return timed_.at(kind);
    const Rows training = planRun(*dataset_, {}).main.train;
    Dataset few;
    for (std::size_t at = 0; at < rowsTimed + 2; ++at) {
        Example& row = few.examples.emplace_back(
            dataset_->examples[training[at * training.size() / (rowsTimed + 2)]]);
        row.count = 1;
        row.split = at < 2 ? allSplits.at(at + 1) : Split::Train;
    }
    const RunSpec brief{.method = spec.method,
                        .encoder = spec.encoder,
                        .preset = spec.preset,
                        .epochs = 2,
                        .batchSize = spec.batchSize};
    return timed_[kind] = train(brief, few, {}, {task.stop}).trainSeconds / (2 * rowsTimed);
}

double TimeEstimator::secondsOf(const RunSpec& spec, const Task& task) {
    Plan plan = planRun(*dataset_, spec);
    plan.folds.push_back(plan.main);
    double draws = 0;
    for (const Parts& parts : plan.folds) {
        const Recipe recipe = scheduleFor(spec, *dataset_, parts.train).recipe;
        draws += static_cast<double>(recipe.steps() * recipe.batchSize * recipe.batchesPerStep) +
                 overheadPerRow *
                     static_cast<double>(parts.train.size() + parts.dev.size() + parts.test.size());
    }
    return draws * secondsPerDraw(spec, task);
}

}  // namespace tailscope
