#include <map>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/task.h"
#include "core/base/wording.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(Files, OneThatIsWrittenAgainKeepsItsPermissions) {
    const TemporaryFolder folder;
    const auto path = folder.write("private", "old");
    const auto mine = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
    std::filesystem::permissions(path, mine);
    writeFile(path, "new");
    EXPECT_EQ(std::filesystem::status(path).permissions(), mine);
}

TEST(Hash, Sha256MatchesTheStandardsExample) {
    EXPECT_EQ(sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

TEST(Random, MixesAsSplitMix64Does) {
    // The reference generator's first output from state 0.
    EXPECT_EQ(Random::mix(0x9e3779b97f4a7c15), 0xe220a8397b1dcdaf);
}

TEST(Random, ShufflesToEachOrderAboutEquallyOften) {
    std::map<std::vector<int>, int> seen;
    for (std::uint64_t stream = 0; stream < 6000; ++stream) {
        std::vector items{0, 1, 2};
        Random(1, stream).shuffle(items);
        ++seen[items];
    }
    ASSERT_EQ(seen.size(), 6U);
    for (const auto& [order, times] : seen) EXPECT_NEAR(times, 1000, 120);
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const TemporaryFolder folder;
    const auto path = folder.write("file", "old");
    EXPECT_THROW(writeFile(path,
                           [](std::ostream& stream) {
                               stream << "half";
                               throw Stopped();
                           }),
                 Stopped);
    EXPECT_EQ(readFile(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, AMissingFileIsNamed) {
    EXPECT_THAT([] { readFile("absent.csv"); }, refusedWith("absent.csv: No such file"));
}

TEST(Wording, NumbersReadAsPeopleWriteThem) {
    EXPECT_EQ(withCommas(-1234567), "-1,234,567");
    EXPECT_EQ(withCommas(-123), "-123");
    EXPECT_EQ(counted(1, "row"), "1 row");
    EXPECT_EQ(counted(1000, "entry", "entries"), "1,000 entries");
    EXPECT_EQ(percent(std::nullopt), "n/a");
    EXPECT_EQ(duration(59.7), "1 min 0 s");
    EXPECT_EQ(listed({"a", "b", "c", "d"}, "and", 2), "a, b and 2 more");
}

TEST(Wording, OnlyANearChoiceIsSuggested) {
    EXPECT_THAT(unknownChoice("key", "sedes", {"sizes", "seeds"}), HasSubstr("mean 'seeds'?"));
    EXPECT_THAT(unknownChoice("key", "colour", {"sizes", "seeds"}), Not(HasSubstr("mean")));
}

TEST(Task, APartReportsItsShareOfTheWhole) {
    std::vector<double> fractions;
    const Task task{
        .onProgress = [&](const Progress& each) { fractions.push_back(*each.fraction); }};
    task.part(0.5, 1).part(0, 0.5).advance("step", 0.5);
    EXPECT_THAT(fractions, ElementsAre(0.625));
}

}  // namespace
}  // namespace tailscope::test
