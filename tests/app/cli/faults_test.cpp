// The machine fails, and not the input. Mounts are made in a namespace of the test's own.

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/process.h"
#include "tests/app/cli/cli.h"
#include "tests/app/cli/toy_file.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Faults : public Cli {
protected:
    Faults() { json({"import", writeToyFile(folder), "--name", "toy"}); }

    /// Both streams of a shell script, in which `t` is the program and `disk` is an empty mount.
    std::string onDisk(const char* size, const std::string& script) {
        fs::create_directory(folder / "disk");
        const std::string start = fmt::format(
            "exec 2>&1; cd {}; t() {{ {} -w disk/w.tailscope \"$@\"; echo \"status $?\"; }}\n"
            "mount -t tmpfs -o size={} tmpfs disk && cp workspace.tailscope disk/w.tailscope\n",
            forShell(folder.path()), forShell(programPath("tailscope")), size);
        return runProgram({"unshare", "-rm", "bash", "-c", start + script}).output;
    }

    static bool canMount() { return runProgram({"unshare", "-rm", "true"}).status == 0; }
};

TEST_F(Faults, AFullDiskIsNamedAndNothingIsLost) {
    if (!canMount()) GTEST_SKIP() << "This test needs user namespaces.";
    std::string rows = "text,intent\n";
    for (int row = 0; row < 20'000; ++row) rows += fmt::format("one more utterance {},fly\n", row);
    folder.write("large.csv", rows);
    const std::string output = onDisk("300k", R"(
        t import large.csv --name large
        t train toy --epochs 1
        cat /dev/zero >disk/filler 2>/dev/null
        t import toy.jsonl --name second
        rm disk/filler; mount -o remount,size=9m disk; echo freed
        t info toy; t train toy --epochs 1)");
    const std::string whileFull = output.substr(0, output.find("freed"));
    EXPECT_THAT(whileFull,
                AllOf(HasSubstr("The disk is full"), HasSubstr("No space left on device"),
                      Not(HasSubstr("status 0")), Not(HasSubstr("failed:"))));
    EXPECT_THAT(output.substr(whileFull.size()),
                AllOf(HasSubstr("toy@1: 3 intents"), Not(HasSubstr("error"))));
}

TEST_F(Faults, AReadOnlyFolderCanBeReadAndSaysWhyItCannotBeWritten) {
    if (!canMount()) GTEST_SKIP() << "This test needs user namespaces.";
    const std::string output = onDisk("9m", R"(
        t train toy --epochs 1 >/dev/null; mount -o remount,ro disk
        t predict latest 'play songs by rome'; t show latest; echo writing
        t import toy.jsonl --name second; t train toy --epochs 2; t delete run latest)");
    const std::string reading = output.substr(0, output.find("writing"));
    EXPECT_THAT(reading, AllOf(HasSubstr("status 0"), Not(HasSubstr("error"))));
    EXPECT_THAT(output.substr(reading.size()),
                AllOf(HasSubstr("is read-only. Copy it"), HasSubstr("Read-only file system"),
                      Not(HasSubstr("status 0"))));
}

TEST_F(Faults, DamagedOrMissingWeightsLeaveTheScoresAndCanBeTrainedAgain) {
    const std::vector<std::string> train{"train", "toy", "--epochs", "1"};
    const std::string id = json(train)["run"];
    const fs::path weights = folder / ("workspace.tailscope.models/" + id + ".safetensors");
    const std::string whole = readFile(weights);
    for (const std::string& bytes :
         {whole.substr(0, whole.size() / 2), std::string(), std::string(999, 'x')}) {
        writeFile(weights, bytes);
        const Result result = run({"predict", id, "hi"});
        EXPECT_NE(result.status, 0);
        EXPECT_THAT(result.errors, HasSubstr("damaged"));
        json({"show", id});
        json(train);
        EXPECT_EQ(readFile(weights), whole);
    }
    fs::remove(weights);
    EXPECT_THAT(refusal({"predict", id, "hi"}), HasSubstr("has no weights"));
}

TEST_F(Faults, ALossThatIsNoNumberFailsTheRunAndStoresNothing) {
    const fs::path weights = writeToyBert(folder / "bert") / "model.safetensors";
    std::string bytes = readFile(weights);
    // A float whose bits are all set is not a number.
    std::fill(bytes.end() - std::ssize(bytes) / 2, bytes.end(), '\xff');
    writeFile(weights, bytes);
    const Result result =
        run({"train", "toy", "--encoder", weights.parent_path(), "--tune", "all"});
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("the loss is not a number at step 1"));
    EXPECT_THAT(run({"train", "toy", "--encoder", weights.parent_path()}).errors,
                HasSubstr("weights are damaged"));
    EXPECT_EQ(json({"runs"}).size(), 0U);
    json({"train", "toy", "--epochs", "1"});
}

TEST_F(Faults, TooLittleMemoryIsNamed) {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "The sanitizer cannot start under a limit on memory.";
#endif
    std::string rows = "text,intent\n";
    for (int row = 0; row < 8192; ++row) {
        for (int word = 0; word < 60; ++word) rows += fmt::format("w{} ", (row + word) % 97);
        rows += fmt::format(",intent{}\n", row % 3);
    }
    json({"import", folder.write("long.csv", rows), "--name", "long"});
    const Result result =
        run({"train", "long", "--epochs", "1", "--batch-size", "8192"}, "ulimit -d 300000;");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.errors, HasSubstr("too little memory"));
    json({"train", "toy", "--epochs", "1"});
}

TEST_F(Faults, TwoProgramsTrainOneRunOnceWhileAThirdWrites) {
    const std::string program = forShell(programPath("tailscope"));
    const Finished finished = runProgram(
        {"bash", "-c",
         fmt::format(
             "cd {1}; t() {{ {0} -w workspace.tailscope --json \"$@\" || echo failed >&2; }}\n"
             "t train toy --epochs 40 >a.json & t train toy --epochs 40 >b.json &\n"
             "for name in x y z; do t import toy.jsonl --name $name; done; wait",
             program, forShell(folder.path()))});
    EXPECT_THAT(finished.errors, Not(HasSubstr("failed")));
    // Even its seconds are the same.
    EXPECT_EQ(readFile(folder / "a.json"), readFile(folder / "b.json"));
    EXPECT_EQ(json({"runs"}).size(), 1U);
    json({"info", "z"});
}

}  // namespace
}  // namespace tailscope::test
