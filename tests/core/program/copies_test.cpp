#include "core/program/copies.h"

#include <gmock/gmock.h>

#include "core/program/reader.h"

namespace tailscope {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// "TURN:WORDS" for each copy.
std::vector<std::string> copied(std::string_view program, const std::vector<std::string>& turns) {
    const std::vector<Copy> copies = findCopies(readProgram(program), turns);
    std::vector<std::string> words;
    words.reserve(copies.size());
    for (const Copy& copy : copies)
        words.push_back(std::to_string(copy.turn) + ':' +
                        std::string(copy.span.of(turns[copy.turn])));
    return words;
}

TEST(Copies, AStringMatchesWhateverItsCaseAndSpacing) {
    EXPECT_THAT(copied(R"((f " team lunch "))", {"Book Team  Lunch."}),
                ElementsAre("0:Team  Lunch"));
    EXPECT_THAT(copied(R"((f "did n't go"))", {"I didn’t go"}), ElementsAre("0:didn’t go"));
    EXPECT_THAT(copied(R"((f "didn't go"))", {"I did n't go"}), ElementsAre("0:did n't go"));
    EXPECT_THAT(copied(R"((f #(PersonName "zo\u00eb")))", {"Ask ZOË"}), ElementsAre("0:ZOË"));
}

TEST(Copies, OnlyWholeTokensMatch) {
    EXPECT_THAT(copied(R"((f "Ann" 1L "" " "))", {"The annual plan for Joann, at 11"}), IsEmpty());
}

TEST(Copies, ANumberMatchesItsDigitsOrItsWord) {
    EXPECT_THAT(copied("(f 9L 5.0 2 1.5)", {"at 9:05pm for two, 1.5 hours"}),
                ElementsAre("0:9", "0:05", "0:two", "0:1.5"));
}

TEST(Copies, AFunctionMatchesOnlyWithoutArguments) {
    EXPECT_THAT(copied("(Yield (Tomorrow) (NextWeek))", {"yield tomorrow or next week"}),
                ElementsAre("0:tomorrow", "0:next week"));
}

TEST(Copies, TheLatestTurnThatHasItWins) {
    EXPECT_THAT(copied(R"((f "lunch" "Kim"))", {"lunch with Kim", "When?", "lunch, a late lunch"}),
                ElementsAre("2:lunch", "2:lunch", "0:Kim"));
}

TEST(Copies, AWordLeadsBackToTheNodeThatCopiesLeast) {
    const std::vector<Copy> copies =
        findCopies(readProgram(R"((f "lunch with Kim" "Kim"))"), {"a lunch with Kim"});
    EXPECT_EQ(copierAt(copies, 0, 3), 0U);
    EXPECT_EQ(copierAt(copies, 0, 14), 1U);
    EXPECT_EQ(copierAt(copies, 0, 0), std::nullopt);
    EXPECT_EQ(copierAt(copies, 1, 3), std::nullopt);
}

}  // namespace
}  // namespace tailscope
