#include "core/analysis/metrics/confidence.h"

#include <fmt/format.h>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/analysis/metrics/slices.h"
#include "tests/core/analysis/metrics/outcomes.h"

namespace tailscope::test {
namespace {

struct Answers {
    int rows;
    std::string gold;
    std::string predicted;
    double confidence;
};

EvaluationPtr runOf(const std::vector<Answers>& groups, const std::string& outOfScope = {}) {
    std::vector<Example> rows;
    std::vector<Prediction> predictions;
    for (const Answers& group : groups) {
        for (int row = 0; row < group.rows; ++row) {
            rows.push_back(example(fmt::format("row {}", rows.size()), group.gold, Split::Test));
            predictions.push_back({.intent = group.predicted, .confidence = group.confidence});
        }
    }
    Dataset dataset = *datasetOf(rows);
    dataset.traits.outOfScope = outOfScope;
    for (std::size_t at = 0; at < rows.size(); ++at) predictions[at].id = dataset.examples[at].id;
    return evaluate(std::make_shared<Dataset>(dataset), predictions);
}

EvaluationPtr otherRows(const std::string& outOfScope = {}) {
    Dataset dataset =
        *datasetOf({example("one", "a", Split::Test), example("two", "none", Split::Test)});
    dataset.traits.outOfScope = outOfScope;
    return wrongOn(std::make_shared<Dataset>(dataset), 0, 0);
}

TEST(Confidence, CalibrationIsOfTheAnswersGiven) {
    // The 70 declines are right, and say nothing of the 30 answers at 0.8, of which 9 are right.
    const EvaluationPtr run = withThreshold(
        *runOf({{9, "a", "a", 0.8}, {21, "none", "a", 0.8}, {70, "none", "a", 0.2}}, "none"), 0.5);
    EXPECT_NEAR(reliabilityOf(*run, inSegment(Segment::None)).overconfidence.value_or(0), 0.5,
                1e-12);
}

TEST(Confidence, SuggestsNothingFromRowsThatCannotTell) {
    const EvaluationPtr inScope = runOf({{80, "a", "a", 0.9}, {20, "a", "b", 0.3}}, "none");
    EXPECT_FALSE(suggestThreshold(*inScope, *otherRows("none")).threshold);
    const EvaluationPtr mixed = runOf({{80, "a", "a", 0.9}, {20, "none", "a", 0.3}}, "none");
    EXPECT_FALSE(suggestThreshold(*mixed, *mixed).threshold);
}

TEST(Confidence, CalibrationErrorIsTheWeightedGap) {
    // 60 rows at 0.95 are 75% right, and 40 at 0.45 are 50% right.
    const Reliability found = reliabilityOf(*runOf({{45, "a", "a", 0.95},
                                                    {15, "a", "b", 0.95},
                                                    {20, "a", "a", 0.45},
                                                    {20, "a", "b", 0.45}}),
                                            inSegment(Segment::None));
    EXPECT_NEAR(found.error.value_or(0), 0.6 * 0.2 + 0.4 * 0.05, 1e-12);
    EXPECT_NEAR(found.overconfidence.value_or(0), 0.6 * 0.2 - 0.4 * 0.05, 1e-12);
}

TEST(Confidence, SuggestsTheLowestThresholdThatReachesTheTarget) {
    const EvaluationPtr scored = otherRows();
    const EvaluationPtr dev = runOf({{80, "a", "a", 0.9}, {2, "a", "b", 0.7}, {18, "a", "b", 0.3}});
    EXPECT_EQ(suggestThreshold(*dev, *scored, 0.95).threshold, 0.5);
    EXPECT_EQ(suggestThreshold(*dev, *scored, 0.99).threshold, 0.8);
    EXPECT_FALSE(suggestThreshold(*runOf({{100, "a", "b", 0.9}}), *scored).threshold);
}

TEST(Confidence, SuggestsTheThresholdThatTurnsAwayOutOfScopeRows) {
    const EvaluationPtr dev = runOf(
        {{70, "a", "a", 0.9}, {5, "a", "a", 0.4}, {20, "none", "a", 0.5}, {5, "none", "a", 0.95}},
        "none");
    EXPECT_EQ(suggestThreshold(*dev, *otherRows("none")).threshold, 0.7);
    const AtThreshold at = ThresholdSweep(*dev, inSegment(Segment::None)).at(0.7);
    const auto valueOf = [](const std::optional<Estimate>& each) {
        return each ? each->value : -1;
    };
    EXPECT_DOUBLE_EQ(valueOf(at.outOfScopeRecall), 20.0 / 25);
    EXPECT_DOUBLE_EQ(valueOf(at.outOfScopePrecision), 20.0 / 25);
    EXPECT_DOUBLE_EQ(valueOf(at.inScopeAccuracy), 70.0 / 75);
    EXPECT_DOUBLE_EQ(valueOf(at.overall), 0.9);
}

RC_GTEST_PROP(Confidence, TheSweepEqualsCountingRowByRow, ()) {
    using Draws = std::vector<std::pair<int, bool>>;
    const auto draws = *rc::gen::nonEmpty(rc::gen::container<Draws>(
        rc::gen::pair(rc::gen::inRange(0, 11), rc::gen::arbitrary<bool>())));
    const int threshold = *rc::gen::inRange(0, 11);
    std::vector<Answers> groups;
    int answered = 0;
    int right = 0;
    for (const auto& [tenths, isRight] : draws) {
        groups.push_back({1, "a", isRight ? "a" : "b", tenths / 10.0});
        answered += tenths >= threshold ? 1 : 0;
        right += tenths >= threshold && isRight ? 1 : 0;
    }
    const AtThreshold at =
        ThresholdSweep(*runOf(groups), inSegment(Segment::None)).at(threshold / 10.0);
    RC_ASSERT(at.answeredN == answered);
    RC_ASSERT(std::abs((at.accuracy ? at.accuracy->value * answered : 0) - right) < 1e-9);
}

TEST(Slices, ARowMustMeetEveryCondition) {
    std::vector<Example> rows{example("Fly to [Oslo](city)", "fly", Split::Test),
                              example("fly home now please", "fly", Split::Test, 3),
                              example("STRASSE closed", "road", Split::Test)};
    rows[1].extra = R"({"meta": {"Channel": "Web"}})";
    const EvaluationPtr run = answering(datasetOf(rows), rows);
    const auto sizeOf = [&run](const Slice& slice) {
        return scoreSlices({run}, {slice}).front().scores.n;
    };
    EXPECT_EQ(sizeOf({.text = "FLY"}), 4);
    EXPECT_EQ(sizeOf({.text = "straße"}), 1);
    EXPECT_EQ(sizeOf({.label = "fly", .maxWords = 3}), 1);
    EXPECT_EQ(sizeOf({.slotType = "city", .minWords = 4}), 0);
    EXPECT_EQ(sizeOf({.column = "meta.channel", .value = "web"}), 3);
    EXPECT_THAT([&run] { validate({.name = "x", .label = "flyy"}, *run->dataset); },
                refusedWith("fly"));
}

}  // namespace
}  // namespace tailscope::test
