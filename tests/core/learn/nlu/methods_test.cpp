// The mathematics of the segment methods.

#include <cmath>

#include "core/learn/inspect/inspection.h"
#include "core/learn/inspect/probe.h"
#include "core/learn/nlu/methods/critics.h"
#include "core/learn/nlu/methods/masks.h"
#include "core/learn/train/loop.h"
#include "core/learn/train/training.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

/// Only its widths matter.
class FourUnits : public Encoder {
public:
    [[nodiscard]] std::int64_t sentenceWidth() const override { return 4; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return 4; }
    Encoding encode(const Inputs& /*inputs*/, const Packing& /*packing*/,
                    Random* /*random*/) const override {
        return {};
    }
};

/// A batch of two head rows and two tail rows, of two tokens each. It lacks the body.
class Mathematics : public ::testing::Test {
protected:
    Parameters parameters{1};
    std::vector<std::unique_ptr<Vocabulary>> none;
    LabelSpace labels{{"a"}, {"x"}, {{"head"}, {"body"}, {"tail"}}};
    MethodContext context{
        parameters, none, labels,
        hyperparametersOf({.method = "combined", .hyperparameters = {{"transport-weight", 1}}})};
    Input input{.tokens = std::vector<Span>(2)};
    Target head{.segment = 0};
    Target tail{.segment = 2};
    Batch batch{{&input, &input, &input, &input}, {&head, &tail, &head, &tail}};
    Packing packing{batch.inputs};
    Parameters inputs{2};
    Encoding encoding{inputs.add("sentences", {4, 4}, -1, 1), inputs.add("tokens", {8, 4}, -1, 1)};
    Step step{Random(1), 1};
};

TEST_F(Mathematics, SoftIouMatchesValuesWorkedByHand) {
    const auto of = [](const std::vector<float>& one, const std::vector<float>& other) {
        return softIou(tensorOf(one), tensorOf(other)).item<double>();
    };
    EXPECT_NEAR(of({1, 1, 0}, {0, 1, 1}), 1.0 / 3, 1e-6);
    EXPECT_NEAR(of({0.5, 0.25}, {0.5, 1}), 0.5 / 1.75, 1e-6);
    EXPECT_NEAR(of({0, 0}, {0, 0}), 1, 1e-6);
    EXPECT_NEAR(meanCosineDistance(tensorOf<float>({1, 0, 0, 2, -3, 0}).view({3, 2})),
                (1 + 2 + 1) / 3.0, 1e-6);
}

TEST_F(Mathematics, MasksAreBinaryAndOnlyTheBatchsSegmentsGetGradients) {
    const Masks masks(context, FourUnits(), SlotMask::OfToken);
    const Masked masked = masks.sample(encoding, batch, packing, step.random);
    EXPECT_TRUE((masked.encoding.tokens.eq(0) | masked.encoding.tokens.eq(encoding.tokens))
                    .all()
                    .item<bool>());

    // From w = 0, the slot masks are their biases.
    const auto overlap = [this](const char* name) {
        const Tensor on = parameters.dense().at(name).sigmoid();
        return softIou(on[0], on[2]).item<double>();
    };
    EXPECT_NEAR(masked.penalty.item<double>(),
                0.1 * (overlap("masks.intents") + overlap("masks.slots.bias")), 1e-6);

    (masked.encoding.sentences.sum() + masked.encoding.tokens.sum()).backward();
    for (const auto& [name, weights] : parameters.dense()) {
        EXPECT_TRUE(weights.grad()[0].ne(0).all().item<bool>()) << name;
        EXPECT_TRUE(weights.grad()[1].eq(0).all().item<bool>()) << name;
    }
    const Tensor on = masks.intentLogits()[0].sigmoid();
    EXPECT_TRUE(at::allclose(masks.intentLogits().grad()[0],
                             (encoding.sentences[0] + encoding.sentences[2]) * on * (1 - on)));
}

TEST_F(Mathematics, DmgDrawsOneSlotMaskForAllOfARowsTokens) {
    const Masks masks(context, FourUnits(), SlotMask::OfSegment);
    const Tensor off =
        masks.sample(encoding, batch, packing, step.random).encoding.tokens.eq(0).view({4, 2, 4});
    EXPECT_TRUE(off.any().item<bool>());
    EXPECT_TRUE(off.select(1, 0).equal(off.select(1, 1)));
}

TEST_F(Mathematics, RandomMasksKeepTheShareThatIsOn) {
    Masks masks(context, FourUnits(), SlotMask::OfToken);
    const Encoding ones{at::ones({1, 4})};
    const Tensor learned = masks.soften(ones).sentences;
    EXPECT_TRUE(at::allclose(learned[0], masks.intentLogits().sigmoid().mean(0)));
    masks.shuffle(1);
    EXPECT_FALSE(at::allclose(masks.soften(ones).sentences, learned));
    EXPECT_TRUE(at::allclose(masks.soften(ones).sentences.sum(), learned.sum()));
}

TEST_F(Mathematics, LambdaRisesFromZeroAsTanh) {
    for (const double progress : {0.0, 0.1, 0.5, 1.0})
        EXPECT_NEAR(transportWeight(progress), std::tanh(5 * progress), 1e-12);
}

TEST_F(Mathematics, TheLinearCriticFindsTheDistanceBetweenTheMeans) {
    labels.slotTypes.clear();
    context.hyperparameters["critic-steps"] = 4000;
    Critics critics(context, FourUnits());
    const Tensor rows = encoding.sentences;
    const Tensor penalty = critics.penalty({rows}, batch, packing, step);
    const auto apartOf = [](const Tensor& all) {
        const Tensor units = all / all.norm(2, 1, true);
        return ((units[0] + units[2] - units[1] - units[3]) / 2).detach();
    };
    const Tensor apart = apartOf(rows);
    const auto norm = critics.state().at("critic.sentences").norm().item<double>();
    EXPECT_NEAR(penalty.item<double>() / transportWeight(1) / norm, apart.norm().item<double>(),
                1e-3);
    // The optimum of d * n - 10 * (n - 1)^2.
    EXPECT_NEAR(norm, 1 + apart.norm().item<double>() / 20, 1e-2);

    EXPECT_FALSE(rows.grad().defined()) << "The critic must learn on detached features.";
    penalty.backward();
    EXPECT_LT(apartOf(rows - 0.01 * rows.grad()).norm().item<double>(), apart.norm().item<double>())
        << "Descending must draw the segments together.";
}

TEST_F(Mathematics, TheSlotCriticAscendsAndOneSegmentIsNoPair) {
    encoding.sentences = at::zeros({4, 4});
    Critics critics(context, FourUnits());
    const auto first = critics.penalty(encoding, batch, packing, step).item<double>();
    for (int taken = 0; taken < 300; ++taken) critics.penalty(encoding, batch, packing, step);
    EXPECT_GT(critics.penalty(encoding, batch, packing, step).item<double>(), first + 0.2);

    batch.targets.assign(4, &tail);
    EXPECT_EQ(critics.penalty(encoding, batch, packing, step).item<double>(), 0);
    EXPECT_EQ(Masks(context, FourUnits(), SlotMask::OfToken)
                  .sample(encoding, batch, packing, step.random)
                  .penalty.item<double>(),
              0);
}

TEST_F(Mathematics, TheProbeMemorisesByRowAndNotByUtterance) {
    std::vector<int> segments;
    for (const int segment : {0, 1, 2}) segments.insert(segments.end(), 20, segment);
    const std::vector<std::int64_t> counts(60, 10);
    const Tensor noise = inputs.add("noise", {60, 100}, -1, 1).detach();
    const Probe onNoise = *probeSegments(noise, segments, counts);
    EXPECT_EQ(onNoise.n, 600);
    EXPECT_GT(onNoise.byRow, 0.95);
    EXPECT_NEAR(onNoise.byUtterance, onNoise.chance, 0.15);

    const Tensor told = at::eye(3).repeat_interleave(20, 0) + 0.1 * noise.narrow(1, 0, 3);
    EXPECT_EQ(probeSegments(told, segments, counts)->byUtterance, 1);
}

Dataset segmentedToy(bool withSlots = true) {
    std::vector<Example> rows = toyRows(Split::Test, withSlots);
    for (std::size_t row = 0; row < rows.size(); ++row)
        rows[row].segment = allSegments.at(row / 18 % 3);
    return *datasetOf(rows);
}

TEST(Methods, EachPerSegmentModelSeesItsOwnRowsAlone) {
    const auto weightsAfter = [](const Dataset& dataset) {
        const RunSpec spec{.method = "per-segment", .epochs = 2};
        const SplitRows parts{dataset.rowsOf(Split::Train)};
        const auto learner = makeJointLearner(spec, dataset, parts, {});
        fit(*learner, spec, dataset, parts.train, {}, {});
        return learner->parameters().weights();
    };
    Dataset altered = segmentedToy();
    for (Example& row : altered.examples) {
        if (row.segment == Segment::Tail)
            row = {row.id, "other " + row.text, "play", {}, row.split, row.segment};
    }
    const TensorMap after = weightsAfter(altered);
    for (const auto& [name, weights] : weightsAfter(segmentedToy()))
        EXPECT_EQ(weights.equal(after.at(name)), !name.starts_with("tail.")) << name;
}

class EveryMethod : public ::testing::TestWithParam<const char*> {
protected:
    RunSpec spec{.method = GetParam(), .epochs = 8};
    Dataset dataset = segmentedToy();
    TemporaryFolder folder;
};

TEST_P(EveryMethod, LearnsWithoutReadingTestSegmentsAndResumesAndIsSaved) {
    const TrainingResult whole = train(spec, dataset, {.weights = folder / "model"});
    const std::vector<Prediction>& tested = whole.predictions.at(Split::Test);
    const Evaluations evaluation{evaluate(std::make_shared<Dataset>(dataset), tested)};
    EXPECT_GE(score(evaluation, inSegment(Segment::None)).intentAccuracy->value, 0.95);
    EXPECT_EQ(whole.analysis.masks.has_value(),
              spec.method.starts_with("dmg") || spec.method == "combined");
    if (whole.analysis.masks) {
        EXPECT_GT(whole.analysis.masks->meanDrift, 0.01);
    }

    const Rows test = dataset.rowsOf(Split::Test);
    const Reading reading = Predictor(folder / "model").read({dataset.examples[test[0]].text})[0];
    EXPECT_NEAR(reading.intents[0].confidence, *tested[0].confidence, 1e-5);

    for (const std::size_t row : test) dataset.examples[row].segment = Segment::Head;
    std::stop_source stop;
    const Task halfway{stop.get_token(), [&stop](const Progress& progress) {
                           if (progress.fraction > 0.5) stop.request_stop();
                       }};
    EXPECT_THROW(train(spec, dataset, {folder.path()}, halfway), Stopped);
    EXPECT_EQ(train(spec, dataset, {folder.path()}).predictions.at(Split::Test), tested);
}

TEST_P(EveryMethod, TakesBatchesThatLackSegmentsAndThePaperPreset) {
    spec.preset = "paper";
    spec.epochs = 1;
    spec.batchSize = 2;
    const TrainingResult result = train(spec, segmentedToy(false));
    EXPECT_TRUE(std::isfinite(result.curve.back().loss));
    EXPECT_EQ(result.recipe.learningRate, 5e-5);
}

INSTANTIATE_TEST_SUITE_P(Methods, EveryMethod,
                         ::testing::Values("aggregate", "per-segment", "multihead", "dmg", "dmg++",
                                           "ot", "combined"));

TEST(Methods, NeedSegments) {
    EXPECT_THAT([] { train({.method = "ot"}, *datasetOf(toyRows())); },
                refusedWith("Run `enrich` first"));
}

TEST(Methods, ThePaperPresetDecaysByTheEpochAndTakesTwoBatchesAStep) {
    const Dataset dataset = segmentedToy();
    const Recipe recipe =
        scheduleFor({.preset = "paper"}, dataset, dataset.rowsOf(Split::Train)).recipe;
    EXPECT_EQ(recipe.steps(), 10 * 3);  // 180 rows, 64 to a step.
    EXPECT_DOUBLE_EQ(recipe.shareAt(2), 1);
    EXPECT_DOUBLE_EQ(recipe.shareAt(6), 0.96 * 0.96);
    EXPECT_EQ(hyperparametersOf({.method = "ot", .preset = "paper"}).at("critic-steps"), 5);
}

}  // namespace
}  // namespace tailscope::test
