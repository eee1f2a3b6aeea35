#include <cmath>
#include <set>

#include "core/learn/nlu/predictor.h"
#include "core/learn/parser/parser_model.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/train/estimate.h"
#include "core/learn/train/learner.h"
#include "core/program/printer.h"
#include "core/program/reader.h"
#include "tests/core/learn/toy_data.h"
#include "tests/support/support.h"
#include "tests/support/toy_model.h"
#include "tests/support/toy_programs.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::HasSubstr;

class Parsers : public ::testing::TestWithParam<const char*> {
protected:
    static RunSpec spec(int epochs) {
        return {.encoder = "tiny", .epochs = epochs, .threads = 1, .parser = GetParam()};
    }

    static std::vector<std::pair<std::string, double>> answersOf(const TrainingResult& result) {
        std::vector<std::pair<std::string, double>> answers;
        for (const Prediction& each : result.predictions.at(Split::Test))
            answers.emplace_back(each.program, each.confidence.value_or(-1));
        return answers;
    }

    [[nodiscard]] std::vector<Example> rowsOf(Split split) const {
        std::vector<Example> rows;
        for (const std::size_t row : toy->rowsOf(split)) rows.push_back(toy->examples[row]);
        return rows;
    }

    [[nodiscard]] int rightOf(const Parser& parser, Split split) const {
        const std::vector<Example> rows = rowsOf(split);
        const auto parses = parser.parse(rows, parser.settings());
        int right = 0;
        for (std::size_t at = 0; at < rows.size(); ++at)
            right += canonical(parses[at][0].program) == canonical(rows[at].program) ? 1 : 0;
        return right;
    }

    /// Trains, and checks that the saved model answers as the run did.
    Parser trained(const RunSpec& asked) {
        const auto answers = answersOf(train(asked, *toy, {.weights = weights}));
        Parser parser(weights, 1);
        const auto parses = parser.parse(rowsOf(Split::Test), parser.settings());
        for (std::size_t at = 0; at < answers.size(); ++at) {
            EXPECT_EQ(parses[at][0].program, answers[at].first);
            EXPECT_NEAR(parses[at][0].confidence, answers[at].second, 1e-3);
        }
        return parser;
    }

    DatasetPtr toy = datasetOf(toyTurns());
    TemporaryFolder folder;
    std::filesystem::path weights = folder / "model.safetensors";
};

INSTANTIATE_TEST_SUITE_P(Both, Parsers, ::testing::Values("lstm", "graph"),
                         [](const auto& test) { return test.param; });

TEST_P(Parsers, FitAHundredProgramsAndCopyNamesThatTheyNeverSaw) {
    const Parser parser = trained(spec(spec(0).parser == "graph" ? 120 : 40));
    EXPECT_EQ(rightOf(parser, Split::Train), 100);
    EXPECT_GE(rightOf(parser, Split::Test), 18);
    EXPECT_THAT([&] { Predictor{weights}; }, refusedWith("is a parser"));
}

// Training sees a whole program at once; the search sees one step, and a cache of the others.
TEST_P(Parsers, TheSearchGivesEachRunnerUpTheProbabilityThatTrainingDoes) {
    const Parser parser = trained(spec(15));
    const ParserModel model{ModelFile(weights)};
    const Example& turn = toy->examples[0];
    const std::vector<Parse> parses = parser.parse({turn}, {.wanted = 3}).front();
    ASSERT_EQ(parses.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(parses, std::greater(), &Parse::confidence));
    const at::NoGradGuard noGradients;
    for (const Parse& parse : parses) {
        const parsing::TrainingExample example(turn, readProgram(parse.program),
                                               model.grammar().notation());
        const std::vector<ParserInput> inputs = model.lexicon().read({example.source}, {});
        EXPECT_NEAR(-model.losses({inputs.data()}, {&example.tree}, {}).item<double>(),
                    std::log(parse.confidence), 1e-3)
            << parse.program;
    }
}

TEST_P(Parsers, EvenAnUntrainedOneIsWellFormedUnderItsConstraints) {
    RunSpec barely = spec(1);
    barely.learningRate = 1e-9;
    const Parser parser = trained(barely);
    const auto malformed = [&](bool isConstrained) {
        return std::ranges::count_if(
            parser.parse(rowsOf(Split::Test), {.beam = 1, .isConstrained = isConstrained}),
            [](const std::vector<Parse>& parses) { return !tryReadProgram(parses[0].program); });
    };
    EXPECT_EQ(malformed(true), 0);
    // A graph has no brackets to get wrong.
    if (barely.parser == "lstm") {
        EXPECT_GT(malformed(false), 0);
    }
}

TEST_P(Parsers, EndTheSameAfterAStop) {
    const auto whole = answersOf(train(spec(3), *toy));
    std::stop_source stop;
    const Task task{stop.get_token(), [&stop](const Progress& progress) {
                        if (progress.fraction > 0.4) stop.request_stop();
                    }};
    const TrainingOptions options{.checkpoints = folder / "checkpoints"};
    EXPECT_THROW(train(spec(3), *toy, options, task), Stopped);
    EXPECT_EQ(answersOf(train(spec(3), *toy, options)), whole);
}

TEST_P(Parsers, KeepTheirWordVectorsInTheModel) {
    RunSpec asked = spec(2);
    asked.vectors = folder.write("glove.txt", "boss 1 0 2\nchief 1 0 2\nzebra -2 1 0\n").string();
    const Parser parser = trained(asked);
    std::filesystem::remove(asked.vectors);
    const ParserModel model{ModelFile(weights)};
    EXPECT_THAT(model.lexicon().read({{{}, "Chief zebra ape"}}, {})[0].vectors,
                ElementsAre(0, 2, 3, 0));
    EXPECT_EQ(model.lexicon().vectors().size(1), 3);
    EXPECT_THAT([&] { train(asked, *toy); }, refusedWith("no file of word vectors"));
}

TEST_P(Parsers, ReadThroughAPretrainedEncoderFrozenOrTuned) {
    RunSpec asked = spec(1);
    asked.encoder = writeToyBert(folder / "bert").string();
    std::vector<std::uintmax_t> sizes;
    for (const char* tune : {"", "top:1", "all"}) {
        asked.tune = tune;
        trained(asked);
        sizes.push_back(std::filesystem::file_size(weights));
    }
    EXPECT_TRUE(sizes[0] < sizes[1] && sizes[1] < sizes[2]);
    asked.tune = "top:8";
    EXPECT_THAT([&] { train(asked, *toy); }, refusedWith("top:3 or less"));
}

TEST_P(Parsers, TakeEveryRemedyForAFunction) {
    RunSpec asked = spec(1);
    asked.symbol = "FindManager";
    asked.keep = 4;
    asked.size = 34;
    asked.triggers = {"boss"};
    asked.upsampleFactor = 4;
    asked.baseSize = 10;
    asked.beam = 1;
    std::set<std::vector<std::pair<std::string, double>>> outcomes;
    for (const Choice& remedy : remedyChoices()) {
        asked.remedy = remedy.name;
        EXPECT_TRUE(outcomes.insert(answersOf(train(asked, *toy))).second) << remedy.name;
    }
}

TEST_P(Parsers, AreEstimatedToTakeLongerAtThePapersSize) {
    TimeEstimator estimator(*toy);
    RunSpec printed = spec(5);
    printed.preset = "paper";
    EXPECT_GT(estimator.secondsOf(printed), 2 * estimator.secondsOf(spec(5)));
}

TEST(ParserSettings, DroHasTwoGroupsOfPrograms) {
    const DatasetPtr toy = datasetOf(toyTurns());
    const Rows rows{0, 1, 2, 3};  // The first and the third find a manager.
    EXPECT_THAT(
        makeLossWeighting({.parser = "lstm", .symbol = "FindManager", .remedy = "dro"}, *toy, rows)
            ->weigh(rows, std::vector{1.0F, 2.0F, 4.0F, 2.0F}),
        ElementsAre(FloatEq(0.5), 0, FloatEq(0.5), 0));
}

TEST(ParserSettings, FollowTheDataAndRefuseWhatIsAnotherModels) {
    const DatasetPtr toy = datasetOf(toyTurns());
    EXPECT_EQ(resolveModel({}, *toy).parser, "lstm");
    const RunSpec graph = resolveModel({.parser = "graph"}, *toy);
    EXPECT_EQ(graph.encoder + ' ' + graph.tune, "sentence-transformers/all-MiniLM-L6-v2 frozen");
    EXPECT_THAT([&] { resolveModel({.method = "dmg"}, *toy); },
                refusedWith("for intents and slots"));
    const DatasetPtr intents = datasetOf({example("hi", "greet")});
    EXPECT_THAT([&] { resolveModel({.beam = 2}, *intents); }, refusedWith("--parser"));
    EXPECT_THAT([&] { train({.parser = "lstm"}, *intents); },
                refusedWith("no training rows with a program"));
}

TEST(ParserSettings, AMalformedTrainingProgramIsLeftOutWithANote) {
    std::vector<Example> rows = toyTurns();
    rows[0].program = "(Yield";
    EXPECT_THAT(planSplits(*datasetOf(rows), {.parser = "lstm"}).notes,
                Contains(HasSubstr("1 training row whose program does not parse")));
}

}  // namespace
}  // namespace tailscope::test
