#include "core/analysis/metrics/scores.h"

#include <cmath>

#include "core/analysis/metrics/labels.h"
#include "core/analysis/metrics/matching.h"
#include "tests/core/analysis/metrics/outcomes.h"

namespace tailscope::test {
namespace {

Scores scoreAll(const Evaluations& runs, Weighting weighting = Weighting::Traffic) {
    return score(runs, inSegment(Segment::None), weighting);
}

TEST(Scores, MatchValuesWorkedByHand) {
    const auto gold = datasetOf(
        {example("[a](x) [b](y)", "one", Split::Test, 3), example("[c](x) d", "two", Split::Test)});
    const auto run = answering(gold, {example("[a](x) b", "one"), example("[c](x) [d](x)", "one")});
    const Scores scores = scoreAll({run});
    EXPECT_EQ(scores.n, 4);
    EXPECT_EQ(scores.distinct, 2);
    EXPECT_DOUBLE_EQ(scores.intentAccuracy->value, 0.75);
    EXPECT_DOUBLE_EQ(scores.semanticAccuracy->value, 0);
    // x: 4 gold, 5 predicted, 4 right. y: 3 gold, none predicted.
    EXPECT_DOUBLE_EQ(scores.slotF1->value, 4.0 / 7 * 8 / 9);
    EXPECT_DOUBLE_EQ(scores.slotF1Micro->value, 8.0 / 12);
    EXPECT_DOUBLE_EQ(scoreAll({run}, Weighting::Distinct).intentAccuracy->value, 0.5);

    const auto intents = scoreLabels({run}, LabelKind::Intent, inSegment(Segment::None));
    EXPECT_EQ(intents[0].label, "two");
    EXPECT_EQ(intents[0].precision, std::nullopt);
    EXPECT_DOUBLE_EQ(intents[1].precision->value, 0.75);
    const Confusion confusion = intentConfusion(*run, inSegment(Segment::None));
    EXPECT_EQ(confusion.labels[confusion.cells[1].gold], "two");
    EXPECT_EQ(confusion.labels[confusion.cells[1].predicted], "one");
}

TEST(Scores, AConfusionOfSeedsIsTheirMean) {
    const auto gold = datasetOf({example("a", "one", Split::Test, 4)});
    const auto right = answering(gold, {example("a", "one")});
    const auto wrong = answering(gold, {example("a", "two")});
    const Confusion confusion =
        intentConfusion({right, wrong, right, right}, inSegment(Segment::None));
    EXPECT_THAT(confusion.cells,
                ::testing::ElementsAre(::testing::Field(&ConfusionCell::weight, 3),
                                       ::testing::Field(&ConfusionCell::weight, 1)));
}

TEST(Scores, WithoutSlotsOrRowsAreUndefined) {
    const auto run = wrongOn(numberedRows(4), 0, 1);
    EXPECT_EQ(scoreAll({run}).slotF1, std::nullopt);
    EXPECT_EQ(scoreAll({run}).semanticAccuracy, scoreAll({run}).intentAccuracy);
    EXPECT_EQ(score({run}, inSegment(Segment::Tail)).intentAccuracy, std::nullopt);
}

TEST(Scores, OutOfScopeIsReportedApart) {
    Dataset gold = *datasetOf({example("a", "pay"), example("b", "pay"), example("c", "other")});
    gold.traits.outOfScope = "other";
    const Scores scores =
        scoreAll({answering(std::make_shared<Dataset>(gold),
                            {example("", "pay"), example("", "other"), example("", "other")})});
    EXPECT_DOUBLE_EQ(scores.inScopeAccuracy->value, 0.5);
    EXPECT_DOUBLE_EQ(scores.outOfScopeRecall->value, 1);
    EXPECT_DOUBLE_EQ(scores.outOfScopePrecision->value, 0.5);
}

TEST(Intervals, AgreeWithTheNormalApproximation) {
    const Estimate accuracy = *scoreAll({wrongOn(numberedRows(1000), 0, 200)}).intentAccuracy;
    const double reach = 1.96 * std::sqrt(0.8 * 0.2 / 1000);
    EXPECT_NEAR(accuracy.low, 0.8 - reach, 0.003);
    EXPECT_NEAR(accuracy.high, 0.8 + reach, 0.003);
}

TEST(Intervals, DoNotNarrowWhenUtterancesRepeat) {
    EXPECT_EQ(scoreAll({wrongOn(numberedRows(50, 1024), 0, 10)}).intentAccuracy,
              scoreAll({wrongOn(numberedRows(50), 0, 10)}).intentAccuracy);
}

TEST(Intervals, KeepTheirWidthAtTheEnds) {
    // Wilson's bound for 11 of 11 is n / (n + z^2).
    EXPECT_NEAR(scoreAll({wrongOn(numberedRows(11, 7), 0, 0)}).intentAccuracy->low, 11 / 14.8415,
                1e-4);
    EXPECT_NEAR(scoreAll({wrongOn(numberedRows(11, 7), 0, 11)}).intentAccuracy->high,
                3.8415 / 14.8415, 1e-4);
}

TEST(Intervals, WidenWhenSeedsDisagree) {
    const auto rows = numberedRows(1000);
    const Estimate accuracy =
        *scoreAll({wrongOn(rows, 0, 100), wrongOn(rows, 0, 500)}).intentAccuracy;
    EXPECT_DOUBLE_EQ(accuracy.value, 0.7);
    EXPECT_LT(accuracy.low, 0.52);
    EXPECT_GT(accuracy.high, 0.88);
}

TEST(Matching, GoesByIdThenByTextAndOrder) {
    const auto gold = datasetOf(
        {example("yes", "a"), example("yes", "b"), example("no", "c"), example("maybe", "d")});
    EXPECT_THAT(matchAnswers(*gold, {0, 1, 2, 3},
                             {example("YES", "first"),
                              {.id = gold->examples[2].id, .intent = "by id"},
                              example("yes ", "second"),
                              example("other", "e")}),
                ::testing::ElementsAre(0, 2, 1, std::nullopt));
}

TEST(Matching, AnIdWithAnotherTextIsNoMatch) {
    const auto gold = datasetOf(
        {{.id = "1", .text = "hi"}, {.id = "2", .text = "bye"}, {.id = "3", .text = "no"}});
    EXPECT_THAT(
        matchAnswers(*gold, {0, 1, 2}, {{.id = "1", .text = "bye"}, {.id = "3", .text = "hi"}}),
        ::testing::ElementsAre(1, 0, std::nullopt));
}

TEST(Matching, ExactTextMatchesBeforeFoldedText) {
    const auto gold = datasetOf({example("call US", "country"), example("call us", "contact")});
    EXPECT_THAT(matchAnswers(*gold, {0, 1}, {example("call us", "a"), example("call US", "b")}),
                ::testing::ElementsAre(1, 0));
}

TEST(Matching, MovesSpansToTheGoldText) {
    const Example gold = example("  fly   to [São Paulo](city)", "fly");
    for (const char* answer : {"FLY TO [SÃO  PAULO](city)", "fly to [Sa\u0303o Paulo](city)"})
        EXPECT_EQ(moveSlots(example(answer, "fly"), gold.text), gold.slots) << answer;
    EXPECT_EQ(moveSlots({.slots = {{"city", {11, 20}}}}, gold.text), gold.slots);
}

}  // namespace
}  // namespace tailscope::test
