#include "core/learn/few_shot/few_shot_training.h"

#include "core/base/ranges.h"
#include "core/base/stopwatch.h"
#include "core/learn/few_shot/contrastive.h"
#include "core/learn/few_shot/few_shot_model.h"
#include "core/learn/few_shot/learning_curve.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {
namespace {

class FewShotRun : public Trained {
public:
    FewShotRun(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts)
        : spec_(spec), taggerSpec_(spec), dataset_(dataset), parts_(parts) {
        // The remedies that repeat rows raise their weights instead.
        std::vector<double> repeats(parts.train.size(), 1);
        if (spec.remedy != recommendedRemedy) repeatKeptRows(spec, dataset, parts.train, repeats);
        examples_ = LabelledTexts::ofIntents(dataset, parts.train, repeats);
        taggerSpec_.tune = isPretrained(spec.encoder) ? "frozen" : "all";
        if (!isPretrained(spec.encoder)) taggerSpec_.threads = 1;
    }

    LoopResult train(const LoopOptions& options, const Task& task) {
        const bool hasSlots = std::ranges::any_of(parts_.train, [this](std::size_t row) {
            return !dataset_.examples[row].slots.empty();
        });
        const bool isTuned = spec_.tune == contrastiveTune;
        const double intentShare = hasSlots && !isTuned ? 0.3 : 0.95;
        const double frozenShare = isTuned ? 0.15 : intentShare;
        const Stopwatch watch;
        const Tensor embeddings = fitFrozen(options, task.part(0, frozenShare));
        result_.trainSeconds = watch.seconds();
        if (isTuned) tune(embeddings, options, task.part(frozenShare, intentShare));
        if (hasSlots) trainTagger(options, task.part(intentShare, 1));
        if (spec_.remedy == recommendedRemedy) boostIntents();
        return result_;
    }

    std::vector<Prediction> predict(Split split, const Task& task) override {
        const Rows& rows = split == Split::Dev ? parts_.dev : parts_.test;
        const auto texts =
            transformed(rows, [this](std::size_t row) { return dataset_.examples[row].text; });
        const auto guesses = model_->predict(model_->featuresOf(texts, task), task, 1);
        std::vector<Prediction> predictions =
            tagger_ ? tagger_->predict(split, task) : std::vector<Prediction>(rows.size());
        for (std::size_t at = 0; at < rows.size(); ++at)
            fill(predictions[at], rows[at], guesses[at][0]);
        return predictions;
    }

    void describe(TrainingResult& result, const Task& task) override {
        if (tagger_) tagger_->describe(result, task);
        if (!dataset_.traits.outOfScope.empty()) result.threshold = model_->calibration.threshold;
        // The tuned encoder has seen every training row, so none can be held out from it.
        if (!parts_.dev.empty() || result.crossValidated || spec_.tune == contrastiveTune ||
            !spec_.symbol.empty())
            return;
        for (const std::size_t row : parts_.train) {
            Prediction& prediction = result.predictions[Split::Dev].emplace_back();
            prediction.intentOnly = tagger_ != nullptr;
            const std::int64_t example = examples_.exampleOf(dataset_.examples[row].text);
            fill(prediction, row, model_->guessesFrom(heldOut_.examples, example, 1)[0]);
        }
        result.notes.emplace_back(
            "The data has no dev split, so dev is the training rows, each predicted by a model "
            "that lacks it.");
    }

    [[nodiscard]] ModelContents contents() const override {
        ModelContents contents = tagger_
                                     ? tagger_->contents()
                                     : ModelContents{.encoder = EncoderSettings::of(taggerSpec_)};
        model_->addTo(contents);
        return contents;
    }

private:
    void fill(Prediction& prediction, std::size_t row, const IntentGuess& guess) const {
        prediction.id = dataset_.examples[row].id;
        prediction.intent = guess.intent;
        prediction.confidence = guess.confidence;
    }

    void draw(const CurvePoint& point, const LoopOptions& options) {
        result_.curve.push_back(point);
        if (options.onCurvePoint) options.onCurvePoint(point);
    }

    /// Fits and calibrates the model on the encoder as it is, and returns the embeddings.
    Tensor fitFrozen(const LoopOptions& options, const Task& task) {
        std::shared_ptr<SentenceEncoder> encoder;
        std::int64_t tunedLayers = 0;
        if (isPretrained(spec_.encoder)) {
            const TransformerConfig config = transformerConfigOf(spec_.encoder, task);
            tunedLayers = config.layers - frozenLayersOf(spec_.tune, config, spec_.encoder).value();
            const Compute compute{deviceNamed(spec_.device), spec_.precision == "bf16"};
            encoder = std::make_shared<SentenceEncoder>(spec_.encoder, compute, tunedLayers, true,
                                                        task.part(0, 0));
        }
        const double encoded = encoder ? 0.8 : 0;
        const Tensor embeddings =
            encoder ? encoder->embed(examples_.texts, task.part(0, encoded)) : Tensor();
        FeatureSpace space(examples_.texts, embeddings, task);
        const TextFeatures features = space.of(examples_.texts, embeddings, task);

        const LearningCurve curve(examples_, features);
        if (!parts_.isFold) {
            for (const std::int64_t size : curve.sizes()) draw(curve.at(size, task), options);
        }
        KernelClassifier classifier(features, examples_.labels, examples_.labelCount(),
                                    examples_.weights, task.part(encoded, 1), &heldOut_);
        draw(curve.atEnd(heldOut_.examples), options);
        model_ = {
            examples_.labelNames,
            encoder,
            tunedLayers,
            std::move(space),
            std::move(classifier),
            Calibration::fit(heldOut_, examples_, dataset_.traits.outOfScope, encoder != nullptr),
            examples_.labelNamed(dataset_.traits.outOfScope)};
        return embeddings;
    }

    /// Keeps the calibration, since no training row is new to the tuned encoder.
    void tune(const Tensor& before, const LoopOptions& options, const Task& task) {
        const LoopOptions own{options.checkpoint, true,
                              [&](const CurvePoint& point) { draw(point, options); }};
        const LoopResult loop =
            tuneContrastively(*model_->encoder, examples_, before, spec_, own, task.part(0, 0.9));
        result_.recipe = loop.recipe;
        result_.trainSeconds += loop.trainSeconds;
        const Tensor embeddings = model_->encoder->embed(examples_.texts, task.part(0.9, 1));
        model_->space = FeatureSpace(examples_.texts, embeddings, task);
        model_->classifier =
            KernelClassifier(model_->space.of(examples_.texts, embeddings, task), examples_.labels,
                             examples_.labelCount(), examples_.weights, task.part(1, 1));
    }

    void trainTagger(const LoopOptions& options, const Task& task) {
        LoopOptions own{options.checkpoint, options.checkpointWhenDone};
        if (!own.checkpoint.empty()) own.checkpoint.replace_extension("tagger.safetensors");
        const bool isTheOnlyLoop = result_.recipe.epochs == 0;
        if (isTheOnlyLoop) {
            own.onCurvePoint = [&](const CurvePoint& point) {
                draw({point.epoch, point.loss}, options);
            };
        } else {
            taggerSpec_.epochs = taggerSpec_.batchSize = std::nullopt;
            taggerSpec_.learningRate.reset();
        }
        useThreads(taggerSpec_.threads);
        tagger_ = makeJointLearner(taggerSpec_, dataset_, parts_, task.part(0, 0));
        const LoopResult loop = fit(*tagger_, taggerSpec_, dataset_, parts_.train, own, task);
        useThreads(spec_.threads);
        if (isTheOnlyLoop) result_.recipe = loop.recipe;
        result_.trainSeconds += loop.trainSeconds;
    }

    /// A confidence's logit is about `slope` times the log of the score, so a bias is a factor.
    void boostIntents() {
        const auto biases = planOversampling(spec_, dataset_, parts_.train).logitBias;
        model_->boosts = transformed(model_->intents, [&](const std::string& intent) {
            const double bias = biases.contains(intent) ? biases.at(intent) : 0;
            return static_cast<float>(std::exp(bias / model_->calibration.slope));
        });
    }

    const RunSpec& spec_;
    RunSpec taggerSpec_;
    const Dataset& dataset_;
    const SplitRows& parts_;
    LabelledTexts examples_;
    KernelClassifier::HeldOut heldOut_;
    std::optional<FewShotModel> model_;
    std::unique_ptr<Learner> tagger_;
    LoopResult result_;
};

}  // namespace

Fitted fitFewShot(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts,
                  const LoopOptions& options, const Task& task) {
    auto run = std::make_unique<FewShotRun>(spec, dataset, parts);
    LoopResult loop = run->train(options, task);
    return {std::move(run), std::move(loop)};
}

}  // namespace tailscope
