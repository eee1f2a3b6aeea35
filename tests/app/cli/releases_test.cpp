#include <sstream>

#include "core/base/files.h"
#include "core/base/process.h"
#include "tests/app/cli/cli.h"

// What each release stored must open, and say the same. tests/fixtures/make.sh packs a release.

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;

/// Later versions may add keys, and work out intervals and p in better ways. Processors round
/// differently, and the map is drawn anew.
void expectAllOf(const nlohmann::json& then, const nlohmann::json& now) {
    const nlohmann::json leaves = then.flatten();
    for (const auto& leaf : leaves.items()) {
        const nlohmann::json::json_pointer place(leaf.key());
        ASSERT_TRUE(now.contains(place)) << leaf.key();
        if (leaf.key().find("_interval/") != std::string::npos ||
            leaf.key().ends_with("/p_value") || leaf.key().starts_with("/map/") ||
            leaf.value() == "too few to judge")
            continue;
        if (leaf.value().is_number_float()) {
            EXPECT_NEAR(now[place], leaf.value(), 1e-3) << leaf.key();
        } else {
            EXPECT_EQ(now[place], then[place]) << leaf.key();
        }
    }
}

class Release : public Cli, public ::testing::WithParamInterface<const char*> {};

TEST_P(Release, ItsWorkspaceAndModelOpenWhole) {
    const fs::path archive = sourcePath("tests/fixtures") / (std::string(GetParam()) + ".tar.gz");
    ASSERT_EQ(run({"--version"}, "tar -xzf " + forShell(archive) + " &&").status, 0);
    std::istringstream lines(readFile(folder / "answers.jsonl"));
    int commands = 0;
    for (std::string line; std::getline(lines, line); ++commands) {
        const auto record = nlohmann::json::parse(line);
        SCOPED_TRACE(record["command"].dump());
        expectAllOf(record["answer"], json(record["command"].get<std::vector<std::string>>()));
    }
    EXPECT_GE(commands, 12);
    const std::size_t runs = json({"runs"}).size();
    json({"train", "bot", "--epochs", "1"});
    EXPECT_EQ(json({"runs"}).size(), runs + 1);
    json({"export", "bot@1", "--format", "jsonl", "--output", "rows.jsonl"});
    EXPECT_THAT(json({"import", "rows.jsonl", "--name", "bot", "--update"})["carried_over"].dump(),
                ::testing::HasSubstr("harbour fm"));
}

// Release 0.1.0 scored four answers with --threshold 0.6: two right, of which one at 0.4; one
// wrong; and one at 0.2 to an out-of-scope row. It stored that label in place of both guesses under
// it.
TEST_F(Cli, AThresholdOfFormatOneBecomesTheRuns) {
    fs::copy_file(sourcePath("tests/fixtures/0.1.0-threshold.tailscope.gz"),
                  folder / "workspace.tailscope.gz");
    ASSERT_EQ(run({"--version"}, "gunzip workspace.tailscope.gz &&").status, 0);
    const auto shown = json({"show", "latest"});
    EXPECT_EQ(shown["threshold"], 0.6);
    const auto& scores = shown["metrics"]["test"]["all"];
    EXPECT_EQ(scores["intent_accuracy"], 0.5);
    EXPECT_EQ(scores["out_of_scope_recall"], 1);
    EXPECT_EQ(scores["in_scope_top1"], nullptr);
    EXPECT_THAT(run({"predictions", "latest"}).output,
                ::testing::Not(::testing::HasSubstr("other")));
}

INSTANTIATE_TEST_SUITE_P(Fixtures, Release, ::testing::Values("0.1.0", "0.2.0"));

}  // namespace
}  // namespace tailscope::test
