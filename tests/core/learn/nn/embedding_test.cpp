#include <cstdlib>

#include "core/base/files.h"
#include "core/learn/few_shot/text_features.h"
#include "core/learn/nn/transformer/pieces.h"
#include "core/learn/nn/transformer/transformer.h"
#include "core/learn/train/model_folders.h"
#include "tests/support/support.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

class SentenceEmbeddings : public ::testing::Test {
protected:
    [[nodiscard]] Tensor embed(const std::string& text) const {
        return sentenceEmbeddings(bert, {&text, 1}, {})[0];
    }

    [[nodiscard]] Tensor statesOf(const std::string& text) const {
        const Pretrained model(bert);
        const TransformerConfig& config = model.config();
        Sequences batch;
        batch.add(tokenizeInput(model.tokenizer(), {text}, config.longest, false).ids);
        return Stack(config, model.layers(0, config.layers), {})(
            Embeddings(config, model.embeddings(), at::kCPU)(batch, nullptr), batch, nullptr);
    }

    static bool pointAlike(const Tensor& unit, const Tensor& other) {
        return unit.allclose(other / other.norm(), 0, 1e-3);
    }

    [[nodiscard]] std::size_t cachedFiles() const {
        return std::ranges::count_if(
            std::filesystem::recursive_directory_iterator(folder / "cache"),
            [](const auto& entry) { return entry.is_regular_file(); });
    }

    TemporaryFolder folder;
    std::filesystem::path bert = writeToyBert(folder / "bert");
};

TEST_F(SentenceEmbeddings, FollowTheModelsOwnPoolingAndPrompt) {
    const Tensor states = statesOf("play songs");
    EXPECT_TRUE(pointAlike(embed("play songs"), states.mean(0)));
    writeFile(bert / "1_Pooling/config.json",
              R"({"pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false})");
    EXPECT_TRUE(pointAlike(embed("play songs"), states[0]));
    writeFile(bert / "1_Pooling/config.json", R"({"pooling_mode": "max"})");
    EXPECT_TRUE(pointAlike(embed("play songs"), states.amax(0)));

    writeFile(bert / "1_Pooling/config.json", R"({"include_prompt": false})");
    writeFile(bert / "config_sentence_transformers.json",
              R"({"prompts": {"query": "now ", "own": "can you "}, "default_prompt_name": "own"})");
    EXPECT_TRUE(
        pointAlike(embed("play songs"), statesOf("can you play songs").slice(0, 3).mean(0)));
    copyModel(bert, folder / "copy");
    EXPECT_EQ(Pretrained(folder / "copy").pooling().skipped, 3);

    writeFile(bert / "1_Pooling/config.json", "{");
    EXPECT_THAT([&] { std::ignore = embed("play"); }, refusedWith("damaged 1_Pooling/config.json"));
}

TEST_F(SentenceEmbeddings, AreCachedOnceAndWithinTheLimit) {
    const Tensor first = embed("play songs");
    EXPECT_TRUE(embed("play songs").equal(first));
    EXPECT_EQ(cachedFiles(), 1U);
    const std::filesystem::path copy = folder / copyNameOf(bert);
    copyModel(bert, copy);
    bert = copy;
    EXPECT_TRUE(embed("play songs").equal(first));
    EXPECT_EQ(cachedFiles(), 1U);

    setenv("TAILSCOPE_FEATURES_MB", "0", 1);
    EXPECT_NEAR(embed("book a flight").norm().item<float>(), 1, 1e-5);
    EXPECT_EQ(cachedFiles(), 0U);
    unsetenv("TAILSCOPE_FEATURES_MB");
}

}  // namespace
}  // namespace tailscope::test
