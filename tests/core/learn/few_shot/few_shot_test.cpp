#include <fmt/format.h>

#include "core/analysis/metrics/confidence.h"
#include "core/base/files.h"
#include "core/base/random.h"
#include "core/base/ranges.h"
#include "core/data/language.h"
#include "core/learn/few_shot/calibration.h"
#include "core/learn/few_shot/kernel_machine.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/plan.h"
#include "tests/core/learn/toy_data.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// Each text has two of its intent's six words, among words that all intents share.
std::vector<Example> wordyRows(int intents, int each, Split split, Random& random,
                               double mislabelled = 0) {
    const auto word = [](std::size_t number) {
        return fmt::format("{:06x}", Random::mix(number) >> 40);
    };
    std::vector<Example> rows;
    for (int row = 0; row < intents * each; ++row) {
        const std::size_t intent = row % intents;
        const std::string text = fmt::format(
            "{} {} {} {}", word(100 + 6 * intent + random.below(6)), word(random.below(100)),
            word(100 + 6 * intent + random.below(6)), word(random.below(100)));
        rows.push_back(example(
            text,
            fmt::format("i{}", random.uniform() < mislabelled ? random.below(intents) : intent),
            split));
    }
    return rows;
}

DatasetPtr wordyData(int intents, int each, int tested, double mislabelled = 0) {
    Random random(1);
    std::vector<Example> rows = wordyRows(intents, each, Split::Train, random, mislabelled);
    std::ranges::move(wordyRows(intents, tested, Split::Test, random, mislabelled),
                      std::back_inserter(rows));
    return datasetOf(rows);
}

double intentAccuracyOf(const DatasetPtr& data, const TrainingResult& result,
                        Split split = Split::Test) {
    return score({evaluate(data, result.predictions.at(split))}, inSegment(Segment::None))
        .intentAccuracy->value;
}

TEST(KernelMachine, MeetsTheOptimalityConditionsOfTheSquaredHinge) {
    const Tensor points = at::arange(40 * 3).mul(1.7).sin().view({40, 3});
    const Tensor kernel = at::cdist(points, points).square().mul(-4).exp();
    const Tensor isOwn = at::one_hot(points.argmax(1), 3).to(at::kFloat);
    const KernelMachine machine(kernel.clone(), isOwn, at::full({40}, 0.1));  // A ridge of 1.
    const Tensor scores = kernel.mm(machine.coefficients());
    const Tensor violations = at::where(isOwn > 0, (1 - scores).relu(), -scores.relu());
    EXPECT_LT((machine.coefficients() - violations).abs().max().item<float>(), 0.01);
}

TEST(KernelMachine, HeldOutScoresEqualThoseOfARefit) {
    // With a kernel that is never negative and a large ridge, no score passes its target by much.
    const Tensor points = at::arange(30 * 4).mul(2.3).sin().view({30, 4});
    const Tensor kernel = at::cdist(points, points).square().neg().exp();
    const Tensor isOwn = at::one_hot(points.argmax(1), 4).to(at::kFloat);
    const Tensor weights = at::full({30}, 0.01);
    const KernelMachine whole(kernel.clone(), isOwn, weights);
    for (const std::int64_t out : {1, 5}) {
        const Tensor rest = kernel.slice(1, out);
        const KernelMachine refit(rest.slice(0, out).clone(), isOwn.slice(0, out),
                                  weights.slice(0, out));
        const Tensor wanted = rest.slice(0, 0, out).mm(refit.coefficients());
        EXPECT_TRUE(whole.leaveOut(at::arange(out)).allclose(wanted, 0, 0.01));
        EXPECT_TRUE(out > 1 || whole.leaveOneOut()[0].allclose(wanted[0], 0, 0.01));
    }
}

TEST(FewShot, IsTheDefaultForSmallDataAndSaysSo) {
    const DatasetPtr data = wordyData(12, 10, 10);
    const TrainingResult result = test::train({}, *data);
    EXPECT_THAT(result.notes,
                Contains("For 120 utterances of 12 intents, the default is the few-shot learner."));
    EXPECT_GT(intentAccuracyOf(data, result), 0.93);
    EXPECT_EQ(result.predictions.at(Split::Dev).size(), 120U);
    EXPECT_EQ(result.curve.back().examples, 120);
    EXPECT_DOUBLE_EQ(result.curve.back().devAccuracy.at(Segment::None),
                     intentAccuracyOf(data, result, Split::Dev));
    EXPECT_LT(result.curve.front().devAccuracy.at(Segment::None), 0.6);
}

TEST(FewShot, IsChosenByTheSizeAndKindOfTheData) {
    const auto tuneFor = [](const RunSpec& spec, const DatasetPtr& data) {
        return resolveModel(spec, *data).tune;
    };
    const DatasetPtr small = wordyData(5, 10, 1);
    const DatasetPtr medium = wordyData(30, 100, 1);
    const DatasetPtr large = wordyData(30, 400, 1);
    const std::string balanced = balancedPreset().choice.name;
    const std::string best = encoderPresets()[2].choice.name;
    EXPECT_EQ(tuneFor({}, medium), "all");
    EXPECT_EQ(tuneFor({.epochs = 3}, small), "all");
    EXPECT_EQ(tuneFor({.remedy = "dro"}, small), "all");
    EXPECT_EQ(tuneFor({.encoder = balanced}, medium), "few-shot");
    EXPECT_EQ(tuneFor({.encoder = balanced}, large), "all");
    EXPECT_EQ(tuneFor({.encoder = balanced, .tune = "frozen"}, small), "frozen");
    EXPECT_EQ(tuneFor({.encoder = best}, small), "few-shot");
    EXPECT_EQ(tuneFor({.encoder = best}, wordyData(50, 10, 1)), "contrastive");
    EXPECT_EQ(tuneFor({.encoder = best}, medium), "few-shot");
    EXPECT_THAT([&] { tuneFor({.tune = "few-shot", .remedy = "dro"}, small); },
                refusedWith("cannot use the remedy dro"));
}

TEST(FewShot, NoModelGivesUpTrainingRows) {
    const DatasetPtr data = wordyData(12, 10, 1);
    for (const char* tune : {"few-shot", "all"})
        EXPECT_EQ(planSplits(*data, {.tune = tune}).main.train.size(), 120U);
}

TEST(FewShot, ConfidencesAreCalibrated) {
    const DatasetPtr data = wordyData(40, 15, 50, 0.2);
    const EvaluationPtr scored = evaluate(data, test::train({}, *data).predictions.at(Split::Test));
    const Reliability reliability = reliabilityOf(*scored, inSegment(Segment::None));
    EXPECT_LT(std::abs(*reliability.overconfidence), 0.05);
    EXPECT_LT(*reliability.error, 0.08);
}

TEST(FewShot, DeclinesIntentsThatItNeverSaw) {
    Dataset data = *wordyData(30, 10, 10);
    data.traits.outOfScope = "other";
    std::erase_if(data.examples, [](Example& row) {
        if (row.intent.size() == 2) row.intent = "other";
        return row.intent == "other" && row.split == Split::Train;
    });
    const TrainingResult result = test::train({}, data);
    EXPECT_THAT(result.notes, Contains(heldOutIntentsNote));
    const Scores scores = score({evaluate(std::make_shared<Dataset>(data),
                                          result.predictions.at(Split::Test), result.threshold)},
                                inSegment(Segment::None));
    EXPECT_GT(scores.outOfScopeRecall->value, 0.65);
    EXPECT_GT(scores.inScopeAccuracy->value, 0.85);
}

TEST(FewShot, LearnsALabelledOutOfScopeClassAndFollowsCounts) {
    Dataset data = *datasetOf(
        {example("tell me a joke", "other"), example("tell me a story", "other"),
         example("cancel", "stop", Split::Train, 9), example("Cancel!", "refund"),
         example("money back", "refund"), example("tell me a poem", "other", Split::Test),
         example("cancel", "stop", Split::Test)});
    data.traits.outOfScope = "other";
    const TrainingResult result = test::train({}, data);
    const auto tested = evaluate(std::make_shared<Dataset>(data),
                                 result.predictions.at(Split::Test), result.threshold);
    for (const Outcome& outcome : tested->outcomes) {
        EXPECT_TRUE(outcome.right);
        EXPECT_NE(outcome.guess().intent, "other") << "Declining is left to the threshold.";
    }
}

TEST(FewShot, OddDataGivesAModel) {
    const TemporaryFolder folder;
    const Example tested = example("hello there", "greet", Split::Test);
    for (const std::vector<Example>& rows :
         {std::vector{example("hello there", "greet"), example("hi", "greet"), tested},
          {example("hello there", "greet"), example("bye", "leave"), tested},
          {example("hello there", "greet"), example("hello there", "leave"),
           example("hello there", "x"), tested}}) {
        test::train({}, *datasetOf(rows), {.weights = folder / "model"});
        const auto readings = Predictor(folder / "model").read({"hello there", "zzz qqq", ""});
        EXPECT_EQ(readings[0].intent, "greet");
        EXPECT_GT(readings[0].intents[0].confidence, 0.8);
        EXPECT_LT(readings[1].intents[0].confidence, 0.05);
    }
}

TEST(FewShot, AnIntentsNameIsAnExample) {
    for (const char* name : {"card_arrival", "CardArrival", "CARD-ARRIVAL"})
        EXPECT_EQ(labelAsText(name), "card arrival");
    const DatasetPtr data =
        datasetOf({example("where is it", "track_parcel"), example("it is a shame", "complain"),
                   example("is a parcel", "track_parcel", Split::Test)});
    EXPECT_EQ(intentAccuracyOf(data, test::train({}, *data)), 1);
}

TEST(FewShot, ASavedModelPredictsAsItDid) {
    const TemporaryFolder folder;
    const std::string bert = writeToyBert(folder / "bert");
    const std::vector<std::pair<RunSpec, DatasetPtr>> cases{
        {{}, datasetOf(toyRows())},
        {{.encoder = bert, .preset = "quick", .tune = "few-shot"}, datasetOf(toyRows())},
        {{.encoder = bert, .remedy = "recommended", .focus = "fly"},
         datasetOf(toyRows(Split::Test, false))},
        {{.tune = "few-shot"}, wordyData(100, 45, 2)}};  // Several blocks.
    for (const auto& [spec, data] : cases) {
        const TrainingResult result = train(spec, *data, {.weights = folder / "model"});
        EXPECT_GT(intentAccuracyOf(data, result), 0.95);
        const Rows tested = data->rowsOf(Split::Test);
        const auto readings =
            Predictor(folder / "model").read(transformed(tested, [&](std::size_t row) {
                return data->examples[row].text;
            }));
        for (std::size_t at = 0; at < tested.size(); ++at) {
            const Prediction& stored = result.predictions.at(Split::Test)[at];
            EXPECT_EQ(readings[at].intent, stored.intent);
            EXPECT_NEAR(readings[at].intents[0].confidence, *stored.confidence, 1e-4);
            EXPECT_EQ(readings[at].slots, stored.slots);
            EXPECT_EQ(stored.slots.empty(), !data->hasSlots());
        }
    }
}

TEST(FewShot, BlocksKeepHeldOutScoresHonest) {
    // The labels are random, so only a leak could tell them.
    const DatasetPtr data = wordyData(10, 450, 1, 1);
    EXPECT_LT(intentAccuracyOf(data, train({.tune = "few-shot"}, *data), Split::Dev), 0.13);
}

TEST(FewShot, ContrastiveTuningLowersItsLossAndResumes) {
    const TemporaryFolder folder;
    const RunSpec spec{.encoder = writeToyBert(folder / "bert"),
                       .learningRate = 3e-3,
                       .threads = 1,
                       .tune = "contrastive"};
    const DatasetPtr data = datasetOf(toyRows(Split::Test, false));
    const TrainingResult whole = train(spec, *data);
    EXPECT_LT(whole.curve.back().loss,
              std::ranges::find(whole.curve, 0, &CurvePoint::examples)->loss / 2);

    std::stop_source stop;
    const auto stopMidway = [&stop](const CurvePoint& point) {
        if (point.epoch > 2) stop.request_stop();
    };
    EXPECT_THROW(train(spec, *data, {.checkpoints = folder.path(), .onCurvePoint = stopMidway},
                       {stop.get_token()}),
                 Stopped);
    EXPECT_EQ(train(spec, *data, {.checkpoints = folder.path()}).predictions, whole.predictions);
}

TEST(Language, TellsEnglishFromOtherLanguages) {
    const auto looksSo = [](const char* text) {
        return looksEnglish(*datasetOf(std::vector(40, example(text, "x"))));
    };
    EXPECT_TRUE(looksSo("where is my parcel"));
    EXPECT_TRUE(looksSo("refund"));
    EXPECT_FALSE(looksSo("ich will in einer Stunde fahren"));
    EXPECT_FALSE(looksSo("明日の天気"));
}

}  // namespace
}  // namespace tailscope::test
