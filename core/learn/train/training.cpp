#include "core/learn/train/training.h"

#include <fmt/format.h>

#include "core/base/failure.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/train/loop.h"

namespace tailscope {
namespace {

/// Gradients of confident rows shrink into denormal numbers, on which some CPUs take a hundred
/// times as long. This guard flushes them to 0 on the current thread.
struct DenormalsAsZero {
    DenormalsAsZero() { at::globalContext().setFlushDenormal(true); }
    DenormalsAsZero(const DenormalsAsZero&) = delete;
    DenormalsAsZero& operator=(const DenormalsAsZero&) = delete;
    ~DenormalsAsZero() { at::globalContext().setFlushDenormal(false); }
};

std::filesystem::path checkpointOf(const TrainingOptions& options, const std::string& model) {
    return options.checkpoints.empty() ? "" : options.checkpoints / (model + ".safetensors");
}

TrainingResult trainAll(const RunSpec& spec, const Dataset& dataset, const TrainingOptions& options,
                        const Task& task) {
    task.advance("Reading the training rows", 0);
    const SplitPlan plan = planSplits(dataset, spec);
    // A setting that does not fit the model is refused before its weights are downloaded.
    checkEncoder(spec.encoder, spec.tune, task);
    const double share = 1.0 / static_cast<double>(plan.folds.size() + 1);
    const auto makeLearner =
        spec.task() == TaskKind::Intents ? makeJointLearner : makeParserLearner;

    const auto learner = makeLearner(spec, dataset, plan.main, task.part(0, 0));
    const LoopResult fitted =
        fit(*learner, spec, dataset, plan.main.train,
            {checkpointOf(options, "main"), !plan.folds.empty() || learner->isSlowToFinish(),
             options.onCurvePoint},
            task.part(0, share));
    TrainingResult result{.crossValidated = !plan.folds.empty(),
                          .untestedLabels = plan.untestedLabels,
                          .notes = plan.notes,
                          .curve = fitted.curve,
                          .trainSeconds = fitted.trainSeconds,
                          .recipe = fitted.recipe};
    if (spec.remedy == recommendedRemedy)
        result.notes.push_back(describe(planOversampling(spec, dataset, plan.main.train)));
    const Task after = task.part(share, share);
    if (!plan.main.dev.empty())
        result.predictions[Split::Dev] = learner->predict(Split::Dev, after);
    std::vector<Prediction>& tested = result.predictions[Split::Test];
    tested = learner->predict(Split::Test, after);
    learner->describe(result, after);

    int number = 0;
    for (const SplitRows& fold : plan.folds) {
        ++number;
        const Task part = task.part(number * share, (number + 1) * share,
                                    fmt::format("Fold {} of {}: ", number, plan.folds.size()));
        const auto ofFold = makeLearner(spec, dataset, fold, part.part(0, 0));
        const LoopOptions foldOptions{checkpointOf(options, fmt::format("fold{}", number)), true};
        result.trainSeconds +=
            fit(*ofFold, spec, dataset, fold.train, foldOptions, part).trainSeconds;
        std::ranges::move(ofFold->predict(Split::Test, part.part(1, 1)),
                          std::back_inserter(tested));
    }
    if (!options.weights.empty()) learner->save(options.weights);
    return result;
}

}  // namespace

TrainingResult train(const ResolvedSpec& spec, const Dataset& dataset,
                     const TrainingOptions& options, const Task& task) {
    Hardware::local().check(spec);  // It may have been resolved on another machine.
    useThreads(spec.threads);
    keepFreedMemory();
    const DenormalsAsZero denormalsAsZero;
    try {
        return trainAll(spec, dataset, options, task);
    } catch (const c10::OutOfMemoryError&) {
        throw std::bad_alloc();
    } catch (const c10::Error& error) {
        if (isOutOfMemory(error)) throw std::bad_alloc();
        throw Error(fmt::format("Training failed: {}", error.what_without_backtrace()));
    }
}

}  // namespace tailscope
