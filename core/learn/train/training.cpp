#include "core/learn/train/training.h"

#include <fmt/format.h>

#include "core/analysis/metrics/confidence.h"
#include "core/base/failure.h"
#include "core/base/wording.h"
#include "core/data/language.h"
#include "core/data/vectors.h"
#include "core/learn/few_shot/few_shot_training.h"
#include "core/learn/nlu/label_space.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/spec/tune_choice.h"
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

Fitted fitModel(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts,
                const LoopOptions& options, const Task& task) {
    if (isFewShot(spec.tune)) return fitFewShot(spec, dataset, parts, options, task);
    const auto makeLearner =
        spec.task() == TaskKind::Intents ? makeJointLearner : makeParserLearner;
    auto learner = makeLearner(spec, dataset, parts, task.part(0, 0));
    LoopResult loop = fit(*learner, spec, dataset, parts.train, options, task);
    return {std::move(learner), std::move(loop)};
}

/// A row with a label that training never saw cannot be predicted correctly.
std::int64_t rowsWithUnseenLabels(const Dataset& dataset, const SplitRows& parts) {
    const LabelSpace labels = LabelSpace::of(dataset, parts.train);
    return std::ranges::count_if(parts.test, [&](std::size_t row) {
        const Example& gold = dataset.examples[row];
        if (gold.segment == Segment::Original) return false;
        const bool knowsIntent = gold.intent == dataset.traits.outOfScope ||
                                 std::ranges::binary_search(labels.intents, gold.intent);
        return !knowsIntent || std::ranges::any_of(gold.slots, [&labels](const Slot& slot) {
            return !std::ranges::binary_search(labels.slotTypes, slot.label);
        });
    });
}

void noteOnIntents(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts,
                   std::vector<std::string>& notes) {
    if (const std::int64_t unseen = rowsWithUnseenLabels(dataset, parts); unseen > 0) {
        notes.push_back(fmt::format("Counted as wrong: {} with a label that training never saw.",
                                    counted(unseen, "test row")));
    }
    if (const TuneChoice usual = chooseTune(spec, dataset);
        usual.tune == spec.tune && !usual.reason.empty())
        notes.push_back(usual.reason);
    const EncoderPreset& multilingual = multilingualPreset();
    const auto isEnglishOnly = [&](const EncoderPreset& each) {
        return each.choice.name == spec.encoder && each.choice.name != multilingual.choice.name;
    };
    if (std::ranges::any_of(encoderPresets(), isEnglishOnly) && !looksEnglish(dataset))
        notes.push_back(adviseMultilingual());
}

/// Out-of-scope dev rows show what to decline better than any stand-in does.
void chooseThreshold(const Dataset& dataset, const SplitRows& parts, TrainingResult& result) {
    constexpr std::int64_t fewestOutOfScope = 10;
    const auto isOutOfScope = [&dataset](std::size_t row) {
        return dataset.examples[row].intent == dataset.traits.outOfScope;
    };
    if (std::ranges::count_if(parts.dev, isOutOfScope) >= fewestOutOfScope) {
        const DatasetPtr borrowed(DatasetPtr(), &dataset);
        const SuggestedThreshold best =
            suggestThreshold(*evaluate(borrowed, result.predictions[Split::Dev]),
                             *evaluate(borrowed, result.predictions[Split::Test]));
        if (best.threshold) {
            result.threshold = best.threshold;
            result.notes.emplace_back("The threshold is the most accurate one on the dev rows.");
            return;
        }
    }
    if (result.threshold) result.notes.emplace_back(heldOutIntentsNote);
    result.threshold = result.threshold.value_or(defaultThreshold);
}

TrainingResult trainAll(const RunSpec& spec, const Dataset& dataset, const TrainingOptions& options,
                        const Task& task) {
    task.advance("Reading the training rows", 0);
    const SplitPlan plan = planSplits(dataset, spec);
    if (spec.encoder == vectorsEncoder) checkVectors(dataset);
    // A setting that does not fit the model is refused before its weights are downloaded.
    checkEncoder(spec.encoder, spec.tune, task);
    const double share = 1.0 / static_cast<double>(plan.folds.size() + 1);

    const auto [model, loop] =
        fitModel(spec, dataset, plan.main,
                 {checkpointOf(options, "main"), !plan.folds.empty(), options.onCurvePoint},
                 task.part(0, share));
    TrainingResult result{.crossValidated = !plan.folds.empty(),
                          .untestedLabels = plan.untestedLabels,
                          .notes = plan.notes,
                          .curve = loop.curve,
                          .trainSeconds = loop.trainSeconds,
                          .recipe = loop.recipe};
    if (spec.remedy == recommendedRemedy)
        result.notes.push_back(describe(planOversampling(spec, dataset, plan.main.train)));

    const Task after = task.part(share, share);
    if (!plan.main.dev.empty()) result.predictions[Split::Dev] = model->predict(Split::Dev, after);
    std::vector<Prediction>& tested = result.predictions[Split::Test];
    tested = model->predict(Split::Test, after);
    if (spec.task() == TaskKind::Intents) noteOnIntents(spec, dataset, plan.main, result.notes);
    model->describe(result, after);

    int number = 0;
    for (const SplitRows& fold : plan.folds) {
        ++number;
        const Task part = task.part(number * share, (number + 1) * share,
                                    fmt::format("Fold {} of {}: ", number, plan.folds.size()));
        const Fitted ofFold =
            fitModel(spec, dataset, fold,
                     {checkpointOf(options, fmt::format("fold{}", number)), true}, part);
        result.trainSeconds += ofFold.loop.trainSeconds;
        std::ranges::move(ofFold.model->predict(Split::Test, part.part(1, 1)),
                          std::back_inserter(tested));
    }
    if (spec.task() == TaskKind::Intents && !dataset.traits.outOfScope.empty())
        chooseThreshold(dataset, plan.main, result);
    if (!options.weights.empty()) ModelFile::write(options.weights, model->contents());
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
