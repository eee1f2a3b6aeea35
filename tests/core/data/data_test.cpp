#include "core/data/health.h"
#include "core/data/profile.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

TEST(DatasetRef, TakesAVersionAfterTheAtSign) {
    EXPECT_EQ(DatasetRef::parse("snips@12"), (DatasetRef{"snips", 12}));
    EXPECT_EQ(DatasetRef::parse("snips").version, 0);
    for (const char* bad : {"snips@", "snips@0", "snips@two", "snips@1x"}) {
        EXPECT_THAT([bad] { DatasetRef::parse(bad); }, refusedWith("names no version"));
    }
}

TEST(Ids, FollowTheTextAndNotTheLabelOrThePosition) {
    const auto first =
        datasetOf({example("hi", "greet"), example("hi", "greet"), example("bye", "bye")});
    const auto second = datasetOf({example("bye", "leave"), example("hi", "greet")});
    EXPECT_NE(first->examples[0].id, first->examples[1].id);
    EXPECT_EQ(first->examples[0].id, second->examples[1].id);
    EXPECT_EQ(first->examples[2].id, second->examples[0].id);
}

TEST(Ids, MayNotRepeat) {
    std::vector<Example> rows{{.id = "a", .text = "x"}, {.id = "a", .text = "y"}};
    EXPECT_THAT([&] { assignIds(rows); }, refusedWith("id 'a'"));
}

TEST(ContentHash, ChangesWithAnyLabel) {
    const auto hashOf = [](std::string_view text, const char* intent) {
        return datasetOf({example(text, intent)})->hash;
    };
    EXPECT_EQ(hashOf("to [Oslo](city)", "fly"), hashOf("to [Oslo](city)", "fly"));
    EXPECT_NE(hashOf("to [Oslo](city)", "fly"), hashOf("to [Oslo](town)", "fly"));
    EXPECT_NE(hashOf("to [Oslo](city)", "fly"), hashOf("to [Oslo](city)", "sail"));
}

TEST(Profile, SumsCountsAndLeavesOriginalOutOfTotals) {
    std::vector rows{example("Hi", "greet", Split::Test, 3),
                     example(" hi ", "greet", Split::Test, 2), example("bye", "bye", Split::Test)};
    rows[2].segment = Segment::Original;
    const SplitProfile test = profileOf(*datasetOf(rows)).splits.at(Split::Test);
    EXPECT_EQ(test.total.examples, 5);
    EXPECT_EQ(test.total.distinct, 1);
    EXPECT_EQ(test.segments.at(Segment::Original).examples, 1);
}

TEST(Health, FindsEachKindWithItsRows) {
    const auto dataset = datasetOf({example("hi", "greet"), example("HI", "bye"),
                                    example("hi", "greet", Split::Test),
                                    example("pay", "pay", Split::Test), example("what", "")});
    std::map<std::string, Rows> found;
    for (const HealthIssue& finding : checkHealth(*dataset)) found[finding.kind] = finding.rows;
    EXPECT_THAT(found["leakage"], ElementsAre(2));
    EXPECT_THAT(found["conflicting_labels"], ElementsAre(0, 1, 2));
    EXPECT_THAT(found["rare_labels"], ElementsAre(1, 0));
    EXPECT_THAT(found["unseen_labels"], ElementsAre(3));
    EXPECT_THAT(found["unlabelled"], ElementsAre(4));
}

TEST(Health, AnswersToDifferentQuestionsDoNotConflict) {
    std::vector rows{example("yes", "confirm_order"), example("yes", "confirm_delete")};
    rows[1].context = {{"agent", "Delete it?"}};
    EXPECT_TRUE(findConflicts(*datasetOf(rows), {0, 1}).empty());
}

}  // namespace
}  // namespace tailscope::test
