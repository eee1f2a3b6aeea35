#include <fmt/format.h>

#include "core/analysis/metrics/spans.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/learn/inspect/inspection.h"
#include "core/learn/nlu/eval_set.h"
#include "core/learn/nlu/new_values.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/train/learner.h"

namespace tailscope {
namespace {

/// Trains a joint intent and slot model.
class JointLearner : public Learner {
public:
    JointLearner(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts,
                 const Task& task)
        : spec_(spec),
          dataset_(dataset),
          parts_(parts),
          model_(spec, dataset, parts.train, task),
          hasMasks_(model_.method().masks() != nullptr),
          dev_(model_, dataset, parts.dev, task) {
        std::tie(inputs_, targets_) = model_.readLabelled(dataset, parts.train, task);
        if (spec.remedy == recommendedRemedy)
            apply(planOversampling(spec, dataset, parts.train), task);
        if (newValueShare_ > 0 && model_.labels().hasSlots()) gatherValues();
    }

    Parameters& parameters() override { return model_.parameters(); }

    Loss loss(std::span<const std::size_t> rows, Step& step) override {
        Batch batch;
        Dataset variants;
        std::vector<std::size_t> places;
        for (std::size_t row : rows) {
            const Example& example = dataset_.examples[parts_.train[row]];
            if (const auto first = firstCopies_.find(row);
                first != firstCopies_.end() && step.random.uniform() < NoisyCopies::shareOfDraws) {
                row = parts_.train.size() + first->second + step.random.below(copiesOfEach_);
            } else if (!newValues_.empty()) {
                // A stream for each row, so that what one row holds changes no other's variant.
                Random own(step.random.next());
                if (!example.slots.empty() && own.uniform() < newValueShare_) {
                    places.push_back(batch.inputs.size());
                    const NewValues& values =
                        newValues_[newValues_.size() > 1 ? targets_[row].segment : 0];
                    variants.examples.push_back(values.variantOf(example, own));
                }
            }
            batch.inputs.push_back(&inputs_[row]);
            batch.targets.push_back(&targets_[row]);
        }
        const auto [inputs, targets] =
            model_.readLabelled(variants, variants.rowsOf(Split::Train), {});
        for (std::size_t at = 0; at < places.size(); ++at) {
            batch.inputs[places[at]] = &inputs[at];
            batch.targets[places[at]] = &targets[at];
        }
        return model_.method().loss(batch, step);
    }

    TensorMap trainingState() override { return model_.method().trainingState(); }

    /// Limits dev evaluation to about a tenth of the training time.
    [[nodiscard]] std::int64_t devCost() const override {
        return (isPretrained(model_.encoder()) ? 4 : 2) * std::ssize(dev_);
    }

    [[nodiscard]] std::map<Segment, double> devAccuracy(const Task& task) const override {
        const std::vector<Prediction> predictions = dev_.predict(task);
        return shareRight(dataset_, parts_.dev, [&](std::size_t at, const Example& gold) {
            const Prediction answer =
                decisionOf(predictions[at], thresholdFor(dataset_), dataset_.traits.outOfScope);
            return answer.intent == gold.intent && sameSpans(gold.slots, answer.slots);
        });
    }

    [[nodiscard]] bool isSlowToFinish() const override { return hasMasks_; }

    std::vector<Prediction> predict(Split split, const Task& task) override {
        if (split == Split::Dev) return dev_.predict(task);
        const EvalSet evalSet(model_, dataset_, parts_.test, task);
        cutShort_ = evalSet.cutShort();
        return evalSet.predict(task);
    }

    void describe(TrainingResult& result, const Task& task) override {
        if (cutShort_ > 0) {
            result.notes.push_back(fmt::format(
                "Too long for the encoder to read to the end, so that later slots are missed: {}.",
                counted(cutShort_, "test row")));
        }
        if ((dataset_.hasSegments() || !spec_.domains.empty()) && spec_.symbol.empty())
            result.analysis = inspect(model_, dataset_, parts_, spec_.domains, task);
    }

    [[nodiscard]] ModelContents contents() const override { return model_.contents(); }

private:
    void gatherValues() {
        const bool isApart = methodNamed(spec_.method).vocabularyPerSegment;
        std::vector<Rows> groups(isApart ? model_.labels().domains.size() : 1);
        for (std::size_t at = 0; at < parts_.train.size(); ++at)
            groups[isApart ? targets_[at].segment : 0].push_back(parts_.train[at]);
        for (const Rows& rows : groups)
            newValues_.emplace_back(dataset_, rows, hyperparametersOf(spec_).at("word-mix"));
    }

    /// Adds the noisy copies after the vocabulary is built, so that their bigrams stay out of it.
    void apply(const OversamplingPlan& oversampling, const Task& task) {
        NoisyCopies noisy = noisyCopies(oversampling, dataset_, parts_.train);
        firstCopies_ = std::move(noisy.firstOf);
        copiesOfEach_ = noisy.each;
        auto [inputs, targets] =
            model_.readLabelled(noisy.copies, noisy.copies.rowsOf(Split::Train), task);
        std::ranges::move(inputs, std::back_inserter(inputs_));
        std::ranges::move(targets, std::back_inserter(targets_));
        const auto& biases = oversampling.logitBias;
        model_.setLogitBias(transformed(model_.labels().intents, [&](const std::string& intent) {
            return biases.contains(intent) ? biases.at(intent) : 0.0F;
        }));
    }

    const RunSpec& spec_;
    const Dataset& dataset_;
    const SplitRows& parts_;
    Model model_;
    bool hasMasks_;
    EvalSet dev_;
    double newValueShare_ = newValueShareOf(spec_);
    std::vector<NewValues> newValues_;  ///< One, or one for each segment's own model; else none.
    std::vector<Input> inputs_;         ///< The training rows, followed by any noisy copies.
    std::vector<Target> targets_;
    std::map<std::size_t, std::size_t> firstCopies_;
    std::size_t copiesOfEach_ = 0;
    std::int64_t cutShort_ = 0;  ///< The number of truncated test rows.
};

}  // namespace

std::unique_ptr<Learner> makeJointLearner(const RunSpec& spec, const Dataset& dataset,
                                          const SplitRows& parts, const Task& task) {
    return std::make_unique<JointLearner>(spec, dataset, parts, task);
}

}  // namespace tailscope
