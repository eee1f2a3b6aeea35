#include "core/workbench/cluster/slurm.h"

#include "core/base/process.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::IsSupersetOf;

TEST(Slurm, SettingsBecomeFlagsOfSbatch) {
    SlurmSettings settings;
    for (const auto& [key, value] : {std::pair("partition", "gpu"),
                                     {"account", "nlu"},
                                     {"time", "1-02:00:00"},
                                     {"memory", "8G"},
                                     {"gpus", "a100:2"},
                                     {"throttle", "20"},
                                     {"options", "--qos=high"}}) {
        settings.set(key, value);
    }
    EXPECT_THAT(slurm::flagsOf({"grid", "/jobs/grid.sh", "%a.log", 450, {"7", "9"}}, settings),
                IsSupersetOf({"--partition=gpu", "--account=nlu", "--time=1-02:00:00", "--mem=8G",
                              "--gres=gpu:a100:2", "--array=0-449%20", "--qos=high", "--requeue",
                              "--dependency=afterany:7:9"}));
    for (const std::string& flag : slurm::flagsOf({"grid", "/jobs/grid.sh", "%a.log", 1}, {}))
        EXPECT_FALSE(flag.starts_with("--gres") || flag.starts_with("--dependency") ||
                     flag.ends_with('='))
            << flag;
}

TEST(Slurm, ABadSettingNamesItsMend) {
    SlurmSettings settings;
    EXPECT_THAT([&] { settings.set("time", "2 hours"); }, refusedWith("1:30:00"));
    EXPECT_THAT([&] { settings.set("throttle", "-1"); }, refusedWith("throttle"));
    EXPECT_THAT([&] { settings.set("partiton", "gpu"); }, refusedWith("'partition'"));
}

TEST(Process, GivesAnyWordToAShellAsItIs) {
    for (const std::string word : {"", "a b", "it's", "$HOME `x` \"y\" \\", "line\nbreak", "é*"})
        EXPECT_EQ(runProgram({"sh", "-c", "printf %s " + forShell(word)}).output, word);
}

TEST(Process, KeepsBothStreamsAndTheStatus) {
    const Finished finished =
        runProgram({"sh", "-c", "head -c 300000 /dev/zero; echo no >&2; exit 3"});
    EXPECT_EQ(finished.output.size(), 300'000U);
    EXPECT_EQ(finished.errors, "no\n");
    EXPECT_EQ(finished.status, 3);
    EXPECT_EQ(runProgram({"no-such-program"}).status, 127);
}

}  // namespace
}  // namespace tailscope::test
