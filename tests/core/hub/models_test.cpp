#include <future>

#include "tests/core/hub/models_fixture.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using Models = LocalHub;

TEST_F(Models, FillsTheStandardCacheWithWhatIsNeeded) {
    EXPECT_FALSE(findModel(model));
    EXPECT_EQ(bytesToFetch(model), 22 + 2 + 50'000);
    std::vector<double> fractions;
    const fs::path folder = fetchModel(model, {.onProgress = [&](const Progress& progress) {
                                           fractions.push_back(progress.fraction.value_or(0));
                                       }});
    EXPECT_EQ(folder, cached / "snapshots" / commit);
    expectWhole(folder);
    EXPECT_EQ(readFile(cached / "refs/main"), commit);
    EXPECT_EQ(fs::read_symlink(folder / "config.json"), fs::path("../../blobs") / configHash);
    EXPECT_EQ(std::distance(fs::directory_iterator(cached / "blobs"), {}), 3);
    EXPECT_THAT(modelFilesIn(folder),
                ElementsAre("config.json", "model.safetensors", "tokenizer.json"));
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_DOUBLE_EQ(fractions.back(), 1);
}

TEST_F(Models, UsesACachedModelWithoutTheNetwork) {
    const fs::path folder = fetchModel(model);
    const std::size_t asked = server.requests().size();
    EXPECT_EQ(fetchModel(model), folder);
    EXPECT_EQ(findModel(std::string(model) + "@" + commit), folder);
    EXPECT_EQ(fetchModelConfig(model), folder / "config.json");
    EXPECT_EQ(bytesToFetch(model), 0);
    EXPECT_EQ(server.requests().size(), asked);
}

/// The cache as the Transformers library leaves it, which never asks for a pooling file.
class CachedByTransformers : public LocalHub {
protected:
    CachedByTransformers() {
        fs::remove_all(cached / ".no_exist");
        files["1_Pooling/config.json"] = R"({"pooling_mode": "cls"})";
    }

    const fs::path folder = fetchModel(model);
};

TEST_F(CachedByTransformers, AModelGainsItsPoolingAndNothingElse) {
    EXPECT_TRUE(isSentenceModel(model));
    EXPECT_EQ(readFile(fetchModel(model) / "1_Pooling/config.json"), R"({"pooling_mode": "cls"})");
    EXPECT_EQ(ranges().size(), 1);
}

TEST_F(CachedByTransformers, ANewerCommitIsNotTaken) {
    tamper([](const HttpRequest&, HttpReply& reply) {
        reply.headers["X-Repo-Commit"] = std::string(40, 'f');
    });
    EXPECT_EQ(fetchModel(model), folder);
    EXPECT_EQ(findModel(model), folder);
    EXPECT_THAT(server.requests().back(), ::testing::HasSubstr(commit));
}

TEST_F(CachedByTransformers, AHubThatFailsIsAskedOnce) {
    tamper([](const HttpRequest&, HttpReply& reply) { reply = {.status = 403}; });
    const std::size_t asked = server.requests().size();
    expectWhole(fetchModel(model));
    expectWhole(fetchModel(model));
    EXPECT_EQ(server.requests().size(), asked + 1);
}

TEST_F(Models, FetchesTheConfigAlone) {
    setVariable("HF_HUB_CACHE", (home / "elsewhere").string());
    const fs::path file = fetchModelConfig(model);
    EXPECT_EQ(file, home / "elsewhere/models--acme--small/snapshots" / commit / "config.json");
    EXPECT_EQ(readFile(file), config);
    EXPECT_FALSE(findModel(model));
    EXPECT_EQ(bytesToFetch(model), 2 + 50'000);
}

TEST_F(Models, FetchesOlderTokenizersAndShards) {
    files = {
        {"config.json", config},
        {"vocab.json", "{}"},
        {"merges.txt", "a b"},
        {"model.safetensors.index.json",
         R"({"weight_map": {"a": "1.safetensors", "b": "2.safetensors", "c": "1.safetensors"}})"},
        {"1.safetensors", "one"},
        {"2.safetensors", "two"}};
    EXPECT_THAT(modelFilesIn(fetchModel(model)),
                ElementsAre("1.safetensors", "2.safetensors", "config.json", "merges.txt",
                            "model.safetensors.index.json", "vocab.json"));
    fs::remove(cached / "snapshots" / commit / "2.safetensors");
    EXPECT_FALSE(findModel(model));
    EXPECT_EQ(readFile(fetchModel(model) / "2.safetensors"), "two");
}

TEST_F(Models, RefusesAShardOutsideTheFolder) {
    files.erase("model.safetensors");
    files["model.safetensors.index.json"] = R"({"weight_map": {"a": "../1.safetensors"}})";
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("names '../1.safetensors', which is not"));
}

TEST_F(Models, TakesAFolderAsItIs) {
    const TemporaryFolder folder;
    const std::string name = folder.path().string();
    for (const auto& [file, problem] :
         {std::pair("config.json", "has no config.json"), std::pair("vocab.txt", "no tokenizer"),
          std::pair("pytorch_model.bin", "no weights"),
          std::pair("model.safetensors", "only as pytorch_model.bin")}) {
        EXPECT_THAT([&] { fetchModel(name); }, refusedWith(problem));
        folder.write(file, "x");
    }
    EXPECT_EQ(fetchModel(name), folder.path());
    EXPECT_THAT([&] { fetchModel(name + "/config.json"); }, refusedWith("is a file"));
    EXPECT_TRUE(server.requests().empty());
}

TEST_F(Models, ExplainsANameThatIsNoModelWithoutAsking) {
    EXPECT_THAT([] { fetchModel("tiyn"); }, refusedWith("Did you mean 'tiny'?"));
    EXPECT_THAT([] { fetchModel("roberta-base"); }, refusedWith("'FacebookAI/roberta-base'?"));
    for (const char* name : {"./mine", "/no/such", "a/b/c", "a/b@../c", "a/b@", "a/b c"}) {
        EXPECT_THAT([&] { fetchModel(name); }, refusedWith("There is no folder"));
        EXPECT_FALSE(findModel(name));
    }
    EXPECT_TRUE(server.requests().empty());
}

TEST_F(Models, ExplainsWhatIsNotFound) {
    EXPECT_THAT([] { fetchModel("acme/smal"); }, refusedWith("acme/smal was not found"));
    EXPECT_THAT([] { fetchModel("acme/small@refs/pr/1"); }, refusedWith("revision 'refs/pr/1'"));
    EXPECT_EQ(server.requests().back(), "/acme/small/resolve/refs%2Fpr%2F1/config.json");
    files.erase("model.safetensors");
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("only as pytorch_model.bin"));
    EXPECT_FALSE(fs::exists(home / "hub"));
}

TEST_F(Models, StaysOffTheNetworkWhenOffline) {
    setVariable("HF_HUB_OFFLINE", "True");
    EXPECT_THAT([] { fetchModel(model); }, refusedWith("HF_HUB_OFFLINE forbids"));
    EXPECT_TRUE(server.requests().empty());
    setVariable("HF_HUB_OFFLINE", "0");
    fetchModel(model);
    setVariable("HF_HUB_OFFLINE", "1");
    expectWhole(fetchModel(model));
}

TEST_F(Models, DownloadsOnceForTwoThreads) {
    auto other = std::async(std::launch::async, [] { return fetchModel(model); });
    expectWhole(fetchModel(model));
    expectWhole(other.get());
    EXPECT_EQ(ranges().size(), 1);
}

TEST_F(Models, ExplainsACacheThatCannotBeWritten) {
    setVariable("HF_HUB_CACHE", home.write("a-file", "").string());
    EXPECT_THAT([] { fetchModel(model); },
                ::testing::ThrowsMessage<Error>(::testing::HasSubstr("Set HF_HOME")));
}

}  // namespace
}  // namespace tailscope::test
