#include "core/program/difference.h"

#include "core/base/wording.h"
#include "core/program/printer.h"
#include "core/program/reader.h"
#include "tests/core/program/random_programs.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

std::string told(std::string_view gold, std::string_view predicted) {
    std::vector<std::string> sentences;
    for (const Mistake& mistake : mistakesOf(gold, predicted))
        sentences.push_back(describe(mistake));
    return joined(sentences, " ");
}

TEST(Difference, NamesEachKindOfMistake) {
    EXPECT_EQ(told("(Foo :a 1 :b \" x \")", "(Foo :b \"x\" :a 1.0)"), "");
    EXPECT_EQ(told("(f (Today))", "(f (Tomorrow))"), "Wrong function: Tomorrow in place of Today.");
    EXPECT_EQ(told("(f 3L)", "(f 4L)"), "Wrong literal: 4L in place of 3L.");
    EXPECT_EQ(told("(f (A) (B) (C))", "(f (A) (C))"), "Missing argument: B.");
    EXPECT_EQ(told("(Foo :a 1)", "(Foo :a 1 :b (B))"), "Extra argument: B.");
    EXPECT_EQ(told("(& (A 1) (B 2))", "(& (B 2) (A 1))"), "Wrong order: the arguments of &.");
    EXPECT_EQ(told("(^(Event) f)", "(^(Date) f)"), "Wrong type on f.");
    EXPECT_EQ(told("(let (x0 (A)) (f x0 x0))", "(f (A) (A))"),
              "Wrong sharing: A is one node on one side only.");
    EXPECT_EQ(told("(f)", "(f"), "Malformed. Column 1: this ( is never closed.");
    EXPECT_EQ(told("(f)", "()"), "Missing argument: f.");
}

TEST(Difference, SeesAConjunctThatIsLeftOutOrAdded) {
    const char* both = "(Find (& (subject (like \"lunch\")) (start (Tomorrow))))";
    const char* one = "(Find (subject (like \"lunch\")))";
    EXPECT_EQ(told(both, one), "Missing argument: start.");
    EXPECT_EQ(told(one, both), "Extra argument: start.");

    const Program gold = readProgram(both);
    const ProgramDifference difference = differenceOf(gold, readProgram(one));
    std::vector<std::string> marked;
    for (NodeId id = 0; id < gold.size(); ++id) {
        if (difference.gold[id].mistake) marked.push_back(gold.node(id).name);
    }
    EXPECT_THAT(marked, ::testing::ElementsAre("Tomorrow", "start", "&"));
}

TEST(Difference, CountsAnotherProgramAsOneMistake) {
    EXPECT_EQ(told("(Yield (Find (Today) 3L))", "(FenceScope)"),
              "Wrong function: FenceScope in place of Yield.");
}

TEST(Difference, IsEmptyExactlyWhenTheCanonicalFormsAreEqual) {
    int equal = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        const int depth = static_cast<int>(seed % 5);
        const Program gold = readProgram(ProgramWriter(seed).expression(depth));
        // One level less of the same draws starts alike, and then parts.
        const Program predicted = readProgram(ProgramWriter(seed).expression(depth + 1));
        const bool same = canonical(gold) == canonical(predicted);
        equal += same ? 1 : 0;
        ASSERT_EQ(differenceOf(gold, predicted).mistakes.empty(), same) << print(gold) << '\n'
                                                                        << print(predicted);
        ASSERT_TRUE(mistakesOf(print(gold), canonical(gold)).empty()) << print(gold);
    }
    EXPECT_GT(equal, 100);
    EXPECT_LT(equal, 2000);
}

TEST(Difference, DoesNotUnfoldSharing) {
    EXPECT_EQ(told(heavilyShared(400, "(A)"), heavilyShared(400, "(B)")),
              "Wrong function: B in place of A.");
    std::string wide = "(f";
    for (int at = 0; at < 20'000; ++at) wide += " (g 1L)";
    EXPECT_EQ(told(wide + " 1L)", wide + " 2L)"), "Wrong literal: 2L in place of 1L.");
}

}  // namespace
}  // namespace tailscope::test
