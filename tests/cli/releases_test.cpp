#include <sstream>

#include "core/base/files.h"
#include "core/base/process.h"
#include "tests/cli/cli.h"

// What each release stored must open, and say the same. tests/fixtures/make.sh packs a release.

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;

/// Later versions may add keys. Processors round differently.
void expectAllOf(const nlohmann::json& then, const nlohmann::json& now) {
    const nlohmann::json leaves = then.flatten();
    for (const auto& leaf : leaves.items()) {
        const nlohmann::json::json_pointer place(leaf.key());
        ASSERT_TRUE(now.contains(place)) << leaf.key();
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
    json({"train", "bot", "--epochs", "1"});
    EXPECT_EQ(json({"runs"}).size(), 4U);
}

INSTANTIATE_TEST_SUITE_P(Fixtures, Release, ::testing::Values("0.1.0"));

}  // namespace
}  // namespace tailscope::test
