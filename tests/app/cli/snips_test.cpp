#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Ge;
using ::testing::Le;

TEST_F(Cli, ScoresAndComparisonEqualSeqevalAndSciPy) {
    TAILSCOPE_NEEDS_CORPORA();
    const auto expected = nlohmann::json::parse(readFile(expectedAnswers() / "snips-scores.json"));
    json({"fetch", "snips"});
    std::vector<std::string> compare{"compare"};
    for (const std::string model : {"a", "b"}) {
        const auto scored = json({"score", "snips", "--predictions",
                                  expectedAnswers() / ("snips-predictions-" + model)});
        for (const auto& [key, value] : expected[model].items()) {
            EXPECT_NEAR(scored["metrics"]["test"]["all"][key], value, 1e-12) << model << ' ' << key;
        }
        compare.push_back(scored["run"]);
    }
    const auto compared = json(compare);
    EXPECT_EQ(compared["fixed"], expected["a_to_b"]["fixed"]);
    EXPECT_EQ(compared["broken"], expected["a_to_b"]["broken"]);
    EXPECT_NEAR(compared["p_value"], expected["a_to_b"]["exact_mcnemar_p"], 1e-12);
}

TEST_F(Cli, EnrichedSnipsHasTheKnownSegmentsAndTrains) {
    TAILSCOPE_NEEDS_CORPORA();
    json({"fetch", "snips"});
    const auto splits = json({"enrich", "snips", "--name", "esv", "--words"})["splits"];
    const auto size = [&splits](const char* split, const char* segment, const char* what) {
        return splits[split]["segments"][segment][what].get<int>();
    };
    // The ranges of an independent implementation over four seeds, with room for a fifth.
    EXPECT_THAT(size("train", "head", "distinct"), AllOf(Ge(133), Le(147)));
    EXPECT_THAT(size("train", "body", "distinct"), AllOf(Ge(3920), Le(4070)));
    EXPECT_EQ(size("train", "tail", "distinct"), 1309);
    EXPECT_THAT(size("test", "head", "examples"), AllOf(Ge(70), Le(75)));
    EXPECT_THAT(size("test", "body", "distinct"), AllOf(Ge(240), Le(275)));
    EXPECT_EQ(size("test", "tail", "examples"), 70);
    EXPECT_EQ(splits["test"]["examples"], 700);

    const auto test = json({"train", "esv", "--epochs", "1"})["metrics"]["test"];
    EXPECT_EQ(test["all"]["n"], 700);
    EXPECT_EQ(test["original"]["n"], 700);
    for (const char* segment : {"head", "body", "tail", "original"}) {
        const auto& interval = test[segment]["semantic_accuracy_interval"];
        EXPECT_LT(interval[0], interval[1]) << segment;
        EXPECT_GT(test[segment]["intent_accuracy"], 0.8) << segment;
    }

    const auto kept = json({"enrich", "snips", "--name", "kept", "--words", "--no-resample"});
    EXPECT_EQ(kept["splits"]["train"]["rows"], 13'084);
    EXPECT_THAT(refusal({"enrich", "esv", "--name", "again", "--words"}),
                ::testing::HasSubstr("already resampled"));
}

}  // namespace
}  // namespace tailscope::test
