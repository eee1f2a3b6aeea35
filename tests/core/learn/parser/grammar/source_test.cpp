#include "core/learn/parser/grammar/source.h"

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using parsing::Role;
using parsing::Source;
using ::testing::ElementsAre;

std::vector<std::string> foldedWords(const Source& source) {
    std::vector<std::string> words;
    words.reserve(source.words.size());
    for (const parsing::SourceWord& word : source.words) words.push_back(word.folded);
    return words;
}

TEST(Source, ReadsTextThatWasCutIntoTokensAsItReadsTheOriginal) {
    const std::vector<std::string> original = foldedWords({{}, "I didn’t ask Bob's boss, OK?"});
    EXPECT_THAT(original, ElementsAre("__user", "i", "did", "n't", "ask", "bob", "'s", "boss", ",",
                                      "ok", "?"));
    EXPECT_EQ(foldedWords({{}, "I did n't ask Bob 's boss , OK ?"}), original);
}

TEST(Source, HasTheLastTwoTurnsOfContext) {
    const Source source({{"agent", "Hello"}, {"User", "Lunch"}, {"agent", "At noon?"}}, "Yes");
    EXPECT_THAT(foldedWords(source),
                ElementsAre("__earlier", "lunch", "__agent", "at", "noon", "?", "__user", "yes"));
    EXPECT_THAT(source.starts, ElementsAre(0, 2, 6, 8));
    EXPECT_EQ(source.words[1].role, Role::EarlierUser);
    EXPECT_EQ(source.words[7].role, Role::User);
}

TEST(Source, KnowsWhatStoodBetweenTwoWords) {
    const Source source({}, "the follow-up  call");
    EXPECT_EQ(source.gapBetween("follow", "-"), "");
    EXPECT_EQ(source.gapBetween("up", "call"), "  ");
    EXPECT_EQ(source.gapBetween("team", "lunch"), " ");
    EXPECT_EQ(source.gapBetween("Bob", "'s"), "");
}

TEST(Source, CutsAVeryLongTurnShortAndSaysSo) {
    std::string text;
    for (std::size_t at = 0; at <= Source::longestTurn; ++at) text += "word ";
    const Source source({}, text);
    EXPECT_TRUE(source.isCutShort);
    EXPECT_EQ(source.words.size(), Source::longestTurn + 1);
}

}  // namespace
}  // namespace tailscope::test
