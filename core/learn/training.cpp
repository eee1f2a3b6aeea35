#include "core/learn/training.h"

#include <format>

#include "core/base/wording.h"
#include "core/learn/exam.h"
#include "core/learn/inspection.h"
#include "core/learn/loop.h"
#include "core/learn/tensor/products.h"

namespace tailscope {
namespace {

/// Gradients of confident rows shrink into denormal numbers, on which some processors take a
/// hundred times as long. This rounds them to 0, on this thread and while it lives.
struct DenormalsAsZero {
    DenormalsAsZero() { at::globalContext().setFlushDenormal(true); }
    DenormalsAsZero(const DenormalsAsZero&) = delete;
    DenormalsAsZero& operator=(const DenormalsAsZero&) = delete;
    ~DenormalsAsZero() { at::globalContext().setFlushDenormal(false); }
};

/// Says how many test rows are wrong whatever the model learns.
void noteUnseenLabels(const LabelSpace& labels, const Dataset& dataset, const Rows& test,
                      std::vector<std::string>& notes) {
    const auto isUnseen = [&](std::size_t row) {
        const Example& gold = dataset.examples[row];
        if (gold.segment == Segment::Original) return false;
        const bool knowsIntent = gold.intent == dataset.traits.outOfScope ||
                                 std::ranges::binary_search(labels.intents, gold.intent);
        return !knowsIntent || std::ranges::any_of(gold.slots, [&labels](const Slot& slot) {
            return !std::ranges::binary_search(labels.slotTypes, slot.label);
        });
    };
    if (const auto unseen = std::ranges::count_if(test, isUnseen); unseen > 0) {
        notes.push_back(std::format("Counted as wrong: {} with a label that training never saw.",
                                    counted(unseen, "test row")));
    }
}

std::filesystem::path checkpointOf(const TrainingOptions& options, const std::string& model) {
    return options.checkpoints.empty() ? "" : options.checkpoints / (model + ".safetensors");
}

TrainingResult trainAll(const RunSpec& spec, const Dataset& dataset, const TrainingOptions& options,
                        const Task& task) {
    task.advance("Reading the training rows", 0);
    const Plan plan = planRun(dataset, spec);
    // A setting that does not fit the model is refused before its weights are downloaded.
    if (isPretrained(spec.encoder))
        frozenLayersOf(spec.tune, shapeOf(spec.encoder, task), spec.encoder);
    const double share = 1.0 / static_cast<double>(plan.folds.size() + 1);

    Model model(spec, dataset, plan.main.train, task);
    const LoopResult fitted =
        fit(model, spec, dataset, plan.main,
            {checkpointOf(options, "main"),
             !plan.folds.empty() || model.method().masks() != nullptr, options.onCurvePoint},
            task.part(0, share));
    TrainingResult result{.crossValidated = !plan.folds.empty(),
                          .untestedLabels = plan.untestedLabels,
                          .notes = plan.notes,
                          .curve = fitted.curve,
                          .trainSeconds = fitted.trainSeconds,
                          .resolved = spec};
    result.resolved.epochs = fitted.recipe.epochs;
    result.resolved.batchSize = fitted.recipe.batchSize;
    result.resolved.learningRate = fitted.recipe.learningRate;
    if (!plan.main.dev.empty()) {
        result.predictions[Split::Dev] = Exam(model, dataset, plan.main.dev, task).predict(task);
    }
    std::vector<Prediction>& tested = result.predictions[Split::Test];
    const Exam exam(model, dataset, plan.main.test, task);
    tested = exam.predict(task);
    if (exam.cutShort() > 0) {
        result.notes.push_back(std::format(
            "Too long for the encoder to read to the end, so that later slots are missed: {}.",
            counted(exam.cutShort(), "test row")));
    }
    noteUnseenLabels(model.labels(), dataset, plan.main.test, result.notes);

    if (dataset.hasSegments() && spec.symbol.empty())
        result.analysis = inspect(model, dataset, plan.main, task);

    int number = 0;
    for (const Parts& fold : plan.folds) {
        ++number;
        Model ofFold(spec, dataset, fold.train, task);
        const Task part = task.part(number * share, (number + 1) * share,
                                    std::format("Fold {} of {}: ", number, plan.folds.size()));
        const LoopOptions foldOptions{checkpointOf(options, std::format("fold{}", number)), true};
        result.trainSeconds += fit(ofFold, spec, dataset, fold, foldOptions, part).trainSeconds;
        std::ranges::move(Exam(ofFold, dataset, fold.test, task).predict(task),
                          std::back_inserter(tested));
    }
    if (!options.weights.empty()) model.save(options.weights);
    return result;
}

}  // namespace

TrainingResult train(const RunSpec& asked, const Dataset& dataset, const TrainingOptions& options,
                     const Task& task) {
    validate(asked);
    const RunSpec spec = settleEncoder(asked);
    useThreads(spec.threads);
    keepFreedMemory();
    const DenormalsAsZero denormalsAsZero;
    try {
        return trainAll(spec, dataset, options, task);
    } catch (const c10::Error& error) {
        throw Error(std::format("Training failed: {}", error.what_without_backtrace()));
    } catch (const std::bad_alloc&) {
        throw Error("Training ran out of memory. Close other programs, or lower the batch size.");
    }
}

}  // namespace tailscope
