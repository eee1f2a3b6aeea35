#include "core/metrics/comparison.h"

#include "core/metrics/paired_tests.h"
#include "tests/metrics/outcomes.h"

namespace tailscope::test {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Difference overall(const Evaluations& a, const Evaluations& b) {
    return compare(a, b).segments.at(Segment::None);
}

TEST(PairedTests, MatchClosedForms) {
    EXPECT_DOUBLE_EQ(exactMcNemar(0, 0), 1);
    EXPECT_DOUBLE_EQ(exactMcNemar(6, 0), 2.0 / 64);
    EXPECT_DOUBLE_EQ(exactMcNemar(1, 5), 2.0 * 7 / 64);
    // Of the 8 signings of 5, 1 and 1, two reach 7.
    EXPECT_DOUBLE_EQ(signFlipTest({5, 1, 0, 1}), 0.25);
    EXPECT_THAT(holm({0.04, 0.01, 0.03}),
                ElementsAre(DoubleEq(0.06), DoubleEq(0.03), DoubleEq(0.06)));
}

TEST(PairedTests, SignFlipsOfUnitsAreMcNemar) {
    std::vector<double> differences(60, 1);
    differences.resize(100, -1);
    EXPECT_NEAR(signFlipTest(differences), exactMcNemar(60, 40), 0.005);
}

TEST(Comparison, CountsRowsAndJudges) {
    const auto rows = numberedRows(100);
    const Difference difference = overall({wrongOn(rows, 0, 20)}, {wrongOn(rows, 18, 22)});
    EXPECT_EQ(difference.fixed.size(), 18U);
    EXPECT_THAT(difference.broken, ElementsAre(20, 21));
    EXPECT_NEAR(difference.delta->value, 0.16, 1e-12);
    EXPECT_EQ(difference.verdict, Verdict::Better);
    EXPECT_THAT(describe(difference),
                HasSubstr("16.0 points better than A, which is more than noise"));
}

TEST(Comparison, FourUtterancesOfSixtyNineAreNoise) {
    const auto rows = numberedRows(69);
    EXPECT_EQ(overall({wrongOn(rows, 0, 14)}, {wrongOn(rows, 0, 10)}).verdict, Verdict::Noise);
}

TEST(Comparison, RepeatsOfAnUtteranceAreOnePieceOfEvidence) {
    const auto rows = numberedRows(30, 500);
    EXPECT_DOUBLE_EQ(*overall({wrongOn(rows, 0, 2)}, {wrongOn(rows, 0, 0)}).pValue, 0.5);
}

TEST(Comparison, UnderTwentyUtterancesAreTooFew) {
    const auto rows = numberedRows(19);
    EXPECT_EQ(overall({wrongOn(rows, 0, 19)}, {wrongOn(rows, 0, 0)}).verdict, Verdict::TooFew);
}

TEST(Comparison, OneLuckySeedIsNoise) {
    const auto rows = numberedRows(500);
    const auto usual = wrongOn(rows, 0, 100);
    const Difference difference =
        overall({usual, usual, usual}, {usual, usual, wrongOn(rows, 0, 0)});
    EXPECT_LT(*difference.pValue, 0.01);
    EXPECT_EQ(difference.verdict, Verdict::Noise);
    EXPECT_THAT(describe(difference), ::testing::EndsWith("noise (its interval includes 0)."));
}

TEST(Comparison, AcrossVersionsUsesSharedIdsAndTheNewerLabels) {
    const auto older = datasetOf({example("a", "mistake"), example("b", "x"), example("c", "x")});
    Dataset edited = *older;
    edited.ref.version = 2;
    edited.examples[0].intent = "x";
    edited.examples.pop_back();
    const auto newer = std::make_shared<const Dataset>(edited);
    const Comparison comparison = compare({wrongOn(newer, 0, 0)}, {wrongOn(older, 0, 0)});
    EXPECT_EQ(comparison.onlyInB, 1);
    EXPECT_EQ(comparison.relabelled, 1);
    EXPECT_THAT(comparison.segments.at(Segment::None).broken, ElementsAre(0));
}

TEST(Comparison, NeedsSharedRows) {
    const auto other = wrongOn(datasetOf({example("other", "x")}), 0, 0);
    EXPECT_THAT([&] { compare({wrongOn(numberedRows(3), 0, 0)}, {other}); },
                refusedWith("no rows in common"));
}

TEST(TailGap, SaysWhetherTheGapIsNoise) {
    const auto gapOf = [](std::int64_t distinct, Estimate tail) {
        return tailGap(
            {{Segment::Head, {.distinct = distinct, .semanticAccuracy = {{0.95, 0.9, 0.98}}}},
             {Segment::Tail, {.distinct = 100, .semanticAccuracy = tail}}});
    };
    EXPECT_EQ(gapOf(50, {0.7, 0.6, 0.8}).verdict, Verdict::Worse);
    EXPECT_EQ(gapOf(50, {0.9, 0.8, 0.95}).verdict, Verdict::Noise);
    EXPECT_THAT(gapOf(11, {0.7, 0.6, 0.8}).sentence, HasSubstr("head has 11 distinct utterances"));
}

}  // namespace
}  // namespace tailscope::test
