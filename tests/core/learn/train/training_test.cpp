#include "core/learn/train/training.h"

#include <fmt/format.h>
#include <future>

#include "core/analysis/metrics/scores.h"
#include "core/base/files.h"
#include "core/base/random.h"
#include "core/learn/nlu/predictor.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

double accuracyOf(const TrainingResult& result, const DatasetPtr& dataset) {
    return score({evaluate(dataset, result.predictions.at(Split::Test))}, inSegment(Segment::None))
        .semanticAccuracy->value;
}

class Training : public ::testing::Test {
protected:
    TemporaryFolder folder;
    DatasetPtr toy = datasetOf(toyRows());
    RunSpec brief{.epochs = 6};
};

TEST_F(Training, LearnsWithAndWithoutSlots) {
    for (const bool withSlots : {true, false}) {
        const auto dataset = datasetOf(toyRows(Split::Test, withSlots));
        EXPECT_GE(accuracyOf(train({.preset = "quick"}, *dataset), dataset), 0.95);
    }
}

TEST_F(Training, KeepsCopiesThatDifferInPunctuationInOneFold) {
    // The labels are random, so only a copy in another fold could tell them.
    Random random(1);
    std::vector<Example> rows;
    for (int row = 0; row < 100; ++row) {
        const std::string text =
            fmt::format("w{} w{} w{}", random.below(9999), random.below(9999), random.below(9999));
        const std::string intent = std::to_string(random.below(4));
        for (const char* mark : {"", "?", " !"}) rows.push_back(example(text + mark, intent));
    }
    const auto dataset = datasetOf(rows);
    EXPECT_LT(accuracyOf(train({.preset = "quick"}, *dataset), dataset), 0.45);
}

TEST_F(Training, CrossValidatesDataWithNoTestSet) {
    const auto dataset = datasetOf(toyRows(Split::Train, false));
    const TrainingResult result = train(brief, *dataset);
    EXPECT_TRUE(result.crossValidated);
    EXPECT_EQ(result.predictions.at(Split::Test).size(), 216U);
    EXPECT_GE(accuracyOf(result, dataset), 0.95);
    EXPECT_THAT(result.notes, Contains(HasSubstr("on training phrases, not traffic")));
}

TEST_F(Training, IsRepeatableBesideAnotherRun) {
    const TrainingResult alone = train(brief, *toy);
    auto other = std::async(std::launch::async, [this] {
        return train({.seed = 2, .epochs = 12, .threads = 2}, *toy);
    });
    auto again = std::async(std::launch::async, [this] { return train(brief, *toy); });
    EXPECT_EQ(again.get().predictions, alone.predictions);
    EXPECT_NE(other.get().predictions, alone.predictions);
}

TEST_F(Training, NeverReadsTestLabels) {
    Dataset altered = *toy;
    for (const std::size_t row : altered.rowsOf(Split::Test)) altered.examples[row].intent = "fly";
    EXPECT_EQ(train(brief, altered).predictions, train(brief, *toy).predictions);
}

TEST_F(Training, EndsTheSameHoweverOftenItIsStopped) {
    brief.folds = 2;
    const TrainingResult whole = train(brief, *toy);
    int stops = 0;
    for (double reached = 0;; ++stops) {
        std::stop_source stop;
        const Task task{stop.get_token(), [&, from = reached](const Progress& progress) {
                            reached = *progress.fraction;
                            if (reached > from + 0.13) stop.request_stop();
                        }};
        try {
            const TrainingResult resumed = train(brief, *toy, {.checkpoints = folder.path()}, task);
            EXPECT_EQ(resumed.predictions, whole.predictions);
            EXPECT_EQ(resumed.curve, whole.curve);
            break;
        } catch (const Stopped&) {
            ASSERT_LT(stops, 20) << "The run does not resume.";
        }
    }
    EXPECT_GE(stops, 5);
}

TEST_F(Training, StartsOverFromADamagedCheckpoint) {
    folder.write("main.safetensors", "not a checkpoint");
    std::vector<std::string> warnings;
    const Task task{.onWarning = [&](const std::string& each) { warnings.push_back(each); }};
    EXPECT_EQ(train(brief, *toy, {.checkpoints = folder.path()}, task).predictions,
              train(brief, *toy).predictions);
    EXPECT_THAT(warnings, Contains(HasSubstr("damaged")));
}

TEST_F(Training, ASavedModelPredictsAsItDid) {
    const TrainingResult result = train(brief, *toy, {.weights = folder / "model"});
    std::vector<std::string> texts;
    for (const std::size_t row : toy->rowsOf(Split::Test)) texts.push_back(toy->examples[row].text);
    const Predictor predictor(folder / "model");
    const std::vector<Reading> readings = predictor.read(texts);
    for (std::size_t at = 0; at < texts.size(); ++at) {
        const Prediction& stored = result.predictions.at(Split::Test)[at];
        EXPECT_EQ(readings[at].intents[0].intent, stored.intent);
        EXPECT_NEAR(readings[at].intents[0].confidence, *stored.confidence, 1e-6);
        EXPECT_EQ(readings[at].slots, stored.slots);
    }
    for (const Reading& odd : predictor.read({"", "👍", std::string(100'000, 'a')}))
        EXPECT_EQ(odd.intents.size(), 3U);

    const std::string bytes = readFile(folder / "model");
    for (const std::size_t kept : {std::size_t{3}, std::size_t{100}, bytes.size() - 1}) {
        const auto cut = folder.write("cut", bytes.substr(0, kept));
        EXPECT_THAT([&] { const Predictor damaged(cut); },
                    ThrowsMessage<Error>(HasSubstr("is damaged")));
    }
}

TEST_F(Training, RefusesWhatItCannotDo) {
    EXPECT_THAT([&] { train({.method = "agregate"}, *toy); }, refusedWith("aggregate"));
    EXPECT_THAT([&] { train({.epochs = 0}, *toy); }, refusedWith("epochs must be from 1"));
    EXPECT_THAT([] { test::train({}, *datasetOf({example("a", "x", Split::Test)})); },
                refusedWith("no training rows"));
    EXPECT_THAT([] { test::train({}, *datasetOf({example("a", "x"), example("b", "y")})); },
                refusedWith("too few"));
}

}  // namespace
}  // namespace tailscope::test
