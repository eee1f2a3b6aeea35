#include "core/workbench/runs/seed_groups.h"

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

tailscope::Run seedOf(const std::string& id, const std::string& method, const std::string& group) {
    return {.id = id, .title = "tiny, " + method + ", seed 1", .method = method, .group = group};
}

TEST(SeedGroups, KeepTheirOrderAndSortTheirRuns) {
    const std::vector<SeedGroup> groups =
        groupBySeed({seedOf("c", "ot", "2"), seedOf("b", "dmg", "1"), seedOf("a", "ot", "2")});
    ASSERT_EQ(groups.size(), 2U);
    EXPECT_EQ(groups[0].first().id, "a");
    EXPECT_EQ(groups[0].title(), "tiny, ot");
    EXPECT_TRUE(groups[0].contains("c"));
    const SeedGroup imported{{{.title = "mine, seed 2.csv", .method = importedMethod}}};
    EXPECT_EQ(imported.title(), "mine, seed 2.csv");
}

TEST(SeedGroups, AMethodsOnlyGroupOutlastsAnothersSecond) {
    std::vector runs{seedOf("a", "dmg", "1"), seedOf("b", "ot", "2"), seedOf("c", "aggregate", "3"),
                     seedOf("d", "aggregate", "4")};
    EXPECT_EQ(keepNewestGroups(runs, seedOf("a", "dmg", "1"), 3), 1U);
    EXPECT_EQ(std::ranges::count(runs, "c", &tailscope::Run::id), 0);
}

}  // namespace
}  // namespace tailscope::test
