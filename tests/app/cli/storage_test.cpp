#include <fmt/format.h>

#include "core/base/folder_lock.h"
#include "tests/app/cli/cli.h"
#include "tests/app/cli/toy_file.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;

class Storage : public Cli {
protected:
    Storage() { json({"import", writeToyFile(folder), "--name", "toy"}); }

    std::string train(const std::string& seed, const std::string& encoder = "tiny") {
        return json({"train", "toy", "--epochs", "1", "--seed", seed, "--encoder", encoder})["run"];
    }

    fs::path models = folder / "workspace.tailscope.models";
};

TEST_F(Storage, WeightsGoAndTheScoresStay) {
    const std::string id = train("1");
    const std::string other = train("2");
    const auto size = fs::file_size(models / (id + ".safetensors"));
    EXPECT_GE(json({"delete", "weights", id})["freed_bytes"], size);
    EXPECT_THAT(refusal({"predict", id, "hi"}), HasSubstr("Train it again"));
    EXPECT_EQ(json({"runs"}).size(), 2U);
    json({"predict", other, "hi"});
    EXPECT_EQ(train("1"), id);
    json({"predict", id, "hi"});
}

TEST_F(Storage, ALinkToAWorkspaceLeadsToItsModels) {
    const std::string id = train("1");
    fs::create_symlink("workspace.tailscope", folder / "link.tailscope");
    EXPECT_EQ(json({"-w", "link.tailscope", "predict", id, "hi"}), json({"predict", id, "hi"}));
    EXPECT_EQ(json({"-w", "link.tailscope", "storage"}), json({"storage"}));
}

TEST_F(Storage, AnEncoderGoesWithTheLastRunThatNeedsIt) {
    const std::string bert = writeToyBert(folder / "bert");
    const std::string first = train("1", bert);
    const std::string second = train("2", bert);
    EXPECT_THAT(refusal({"delete", "run", first, "nothing"}), HasSubstr("no run 'nothing'"));
    json({"delete", "run", first});
    json({"predict", second, "hi"});
    json({"delete", "run", "latest"});
    EXPECT_FALSE(fs::exists(models));
}

TEST_F(Storage, AVersionGoesWithItsOwnRowsAndTheOthersStayWhole) {
    const auto before = fs::file_size(folder / "workspace.tailscope");
    const std::string toy = run({"export", "toy", "--format", "jsonl"}).output;
    std::string rows = "text,intent\n";
    for (int row = 0; row < 5000; ++row) rows += fmt::format("one more utterance {},fly\n", row);
    json({"import", folder.write("more.csv", rows), "--name", "toy", "--append"});
    train("1");
    json({"import", "toy.jsonl", "--name", "toy", "--update"});

    EXPECT_THAT(refusal({"delete", "data", "toy@2"}), HasSubstr("--with-runs"));
    json({"delete", "data", "toy@2", "--with-runs"});
    EXPECT_LE(fs::file_size(folder / "workspace.tailscope"), before + 16384);
    EXPECT_THAT(refusal({"info", "toy@2"}), HasSubstr("There is no toy@2"));
    EXPECT_EQ(json({"diff", "toy"})["before"], "toy@1");
    json({"delete", "data", "toy@1"});
    EXPECT_EQ(run({"export", "toy", "--format", "jsonl"}).output, toy);
    json({"fetch", "sample"});
    json({"delete", "data", "sample@1"});
    json({"fetch", "sample"});
    EXPECT_EQ(json({"delete", "data", "toy"})["versions"], nlohmann::json({"toy@3"}));
}

TEST_F(Storage, FetchingAgainNeedsNoFirstVersion) {
    json({"fetch", "sample"});
    json({"enrich", "sample", "--name", "sample", "--counts"});
    EXPECT_THAT(run({"enrich", "sample@1", "--name", "sample", "--counts"}).errors,
                ::testing::HasSubstr("lacks what has changed up to sample@2"));
    json({"delete", "data", "sample@1"});
    EXPECT_EQ(json({"fetch", "sample"})["version"], 3);
}

TEST_F(Storage, TheFilesOfARunInTrainingAndOfTheUserAreLeftAlone) {
    const std::string busy = "workspace.tailscope.models/0123456789ab";
    const fs::path stopped =
        folder.write("workspace.tailscope.models/ba9876543210.checkpoints/main", "x");
    const std::vector kept{folder.write(busy + ".checkpoints/main", "x"),
                           folder.write(busy + ".safetensors", "x"),
                           folder.write("workspace.tailscope.models/notes.txt", "x")};
    const FolderLock lock(folder / (busy + ".checkpoints"), {});
    json({"delete", "run", train("1")});
    EXPECT_TRUE(fs::exists(stopped));
    json({"delete", "checkpoints"});
    EXPECT_FALSE(fs::exists(stopped));
    for (const fs::path& file : kept) EXPECT_TRUE(fs::exists(file)) << file;
}

}  // namespace
}  // namespace tailscope::test
