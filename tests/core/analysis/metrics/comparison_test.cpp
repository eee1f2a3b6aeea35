#include "core/analysis/metrics/comparison.h"

#include <cmath>

#include "core/analysis/metrics/paired_tests.h"
#include "tests/core/analysis/metrics/outcomes.h"

namespace tailscope::test {
namespace {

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
    EXPECT_NEAR(pairedTest({{5, 1}, {1, 1}, {1, 0}, {1, 1}}, false).p, 0.25, 1e-12);
}

TEST(PairedTests, EqualWeightsGiveMcNemarWithNoFloor) {
    std::vector<UtteranceChange> changes(60, {3, 1});
    EXPECT_NEAR(pairedTest(changes, false).p / std::pow(2, -59), 1, 1e-9);
    changes.resize(100, {3, -1});
    EXPECT_NEAR(pairedTest(changes, false).p, exactMcNemar(60, 40), 1e-12);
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

TEST(Comparison, SixUtterancesCanTell) {
    const auto lostAll = [](std::size_t size) {
        const auto rows = numberedRows(size);
        return overall({wrongOn(rows, 0, 0)}, {wrongOn(rows, 0, size)}).verdict;
    };
    EXPECT_EQ(lostAll(5), Verdict::TooFew);
    EXPECT_EQ(lostAll(6), Verdict::Worse);
}

TEST(Comparison, CopiesOfARowAreOnePieceOfEvidence) {
    std::vector<Example> rows(8, example("yes", "right", Split::Test));
    for (int row = 0; row < 40; ++row)
        rows.push_back(example(std::to_string(row), "right", Split::Test));
    const auto dataset = datasetOf(rows);
    EXPECT_DOUBLE_EQ(*overall({wrongOn(dataset, 0, 0)}, {wrongOn(dataset, 0, 8)}).pValue, 1);
}

TEST(Comparison, OneLuckySeedIsNoise) {
    const auto rows = numberedRows(500);
    const auto usual = wrongOn(rows, 0, 100);
    const Difference difference =
        overall({usual, usual, usual}, {usual, usual, wrongOn(rows, 0, 0)});
    EXPECT_GT(*difference.pValue, 0.05);
    EXPECT_EQ(difference.verdict, Verdict::Noise);
    EXPECT_LT(difference.delta->low, 0);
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
    EXPECT_THAT(gapOf(11, {0.7, 0.6, 0.8}).sentence, HasSubstr("25.0 points is more than noise"));
}

}  // namespace
}  // namespace tailscope::test
