#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/labels.h"
#include "core/analysis/metrics/matching.h"
#include "core/analysis/metrics/mistakes.h"
#include "core/data/health.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

Example turn(const std::string& id, const std::string& program, const std::string& extra = {}) {
    return {
        .id = id, .text = "turn " + id, .split = Split::Test, .program = program, .extra = extra};
}

class ProgramScores : public ::testing::Test {
protected:
    const std::string referred = R"({"refer_are_correct": true})";
    const DatasetPtr dataset =
        datasetOf({turn("a", "(Find (Today) 1)", referred),
                   turn("b", "(Find (Today))", R"({"refer_are_correct":false})"),
                   turn("c", "(Find (Today))", referred), turn("d", "(Stop)", referred),
                   turn("e", "(Stop", referred)});
    const EvaluationPtr run = evaluate(dataset, {{.id = "a", .program = "(Find Today 1.0)"},
                                                 {.id = "b", .program = "(Find (Today))"},
                                                 {.id = "c", .program = "(Find (Tomorrow))"},
                                                 {.id = "d", .missing = true},
                                                 {.id = "e", .program = "(Stop"}});
    const RowFilter all = inSegment(Segment::None);
};

TEST_F(ProgramScores, CountAMalformedOrMissingAnswerAsWrong) {
    const Scores scores = score({run}, all);
    EXPECT_DOUBLE_EQ(scores.exactMatch->value, 2.0 / 5);
    EXPECT_DOUBLE_EQ(scores.leaderboard->value, 1.0 / 5);
    EXPECT_DOUBLE_EQ(scores.malformed->value, 1.0 / 5);
    EXPECT_FALSE(scores.intentAccuracy);
}

TEST_F(ProgramScores, FindAFunctionOnlyInAnExactMatch) {
    const LabelScores find = scoreLabel({run}, LabelKind::Function, "Find", all);
    EXPECT_EQ(find.n, 3);
    EXPECT_DOUBLE_EQ(find.recall->value, 2.0 / 3);
    EXPECT_DOUBLE_EQ(find.precision->value, 2.0 / 3);
    EXPECT_DOUBLE_EQ(scoreLabel({run}, LabelKind::Function, "Today", all).precision->value, 1);
    EXPECT_TRUE(scoreLabels({run}, LabelKind::Intent, all).empty());
}

TEST_F(ProgramScores, CountErrorsByKindAndByFunction) {
    const MistakeSummary summary = countMistakes(*run, all);
    EXPECT_EQ(summary.wrong.n, 3);
    EXPECT_EQ(summary.unanswered.n, 1);
    EXPECT_EQ(summary.kinds.at(MistakeKind::Malformed).outcomes, std::vector<std::size_t>{4});
    ASSERT_EQ(summary.substitutions.size(), 1);
    EXPECT_EQ(summary.substitutions[0].gold, "Today");
    EXPECT_EQ(summary.substitutions[0].predicted, "Tomorrow");
}

TEST_F(ProgramScores, AreComparedByFunction) {
    std::vector<Prediction> golden;
    for (const Example& row : dataset->examples)
        golden.push_back({.id = row.id, .program = row.program});
    const Comparison comparison = compare({run}, {evaluate(dataset, golden)});
    EXPECT_EQ(comparison.segments.at(Segment::None).fixed.size(), 2);
    EXPECT_EQ(comparison.labels.at("Today").n, 3);
    EXPECT_EQ(comparison.labels.at("Today").fixed, std::vector<std::size_t>{2});
}

TEST_F(ProgramScores, HealthReportsTheGoldProgramThatDoesNotParse) {
    const std::vector<HealthIssue> findings = checkHealth(*dataset);
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0].kind, "malformed_programs");
    EXPECT_EQ(findings[0].rows, Rows{4});
}

TEST_F(ProgramScores, TakeNoAnswerFromTheSameWordsInAnotherDialogue) {
    EXPECT_THAT(matchAnswers(*dataset, {0, 1},
                             {turn("a", "(Find)"),
                              {.id = "elsewhere", .text = "turn b", .program = "(Find)"}}),
                ::testing::ElementsAre(0, std::nullopt));
}

}  // namespace
}  // namespace tailscope::test
