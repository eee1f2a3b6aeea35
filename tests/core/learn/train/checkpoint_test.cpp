#include "core/learn/train/checkpoint.h"

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

class Checkpoints : public ::testing::Test {
protected:
    TemporaryFolder folder;
    TensorMap weights{{"a", at::full({3}, 1.F)}, {"b", at::full({2, 2}, 2.F)}};

    void spoil() const {
        for (const auto& [name, tensor] : weights) tensor.fill_(9);
    }
    [[nodiscard]] double sum() const {
        return (weights.at("a").sum() + weights.at("b").sum()).item<double>();
    }
};

TEST_F(Checkpoints, GiveTheBestWeightsBackFromDiskOrMemory) {
    for (const std::filesystem::path& path : {folder / "run", std::filesystem::path()}) {
        Checkpoint checkpoint(path);
        checkpoint.keepBest(weights);
        spoil();
        checkpoint.restoreBest(weights);
        EXPECT_EQ(sum(), 11);
    }
}

TEST_F(Checkpoints, KeepTheBestWeightsForTheNextProcess) {
    Checkpoint first(folder / "run");
    first.keepBest(weights);
    spoil();
    first.save({.step = 7, .keptBest = true}, weights);

    const Checkpoint second(folder / "run");
    weights.at("a").zero_();
    EXPECT_EQ(second.load(weights, weights, {}).step, 7);
    EXPECT_EQ(sum(), 63);
    second.restoreBest(weights);
    EXPECT_EQ(sum(), 11);
}

TEST_F(Checkpoints, AreNotResumedWithoutTheirBestWeights) {
    const Checkpoint checkpoint(folder / "run");
    checkpoint.save({.step = 7, .keptBest = true}, weights);
    spoil();
    std::string warning;
    const Task task{.onWarning = [&warning](const std::string& text) { warning = text; }};
    EXPECT_EQ(checkpoint.load(weights, weights, task).step, 0);
    EXPECT_EQ(sum(), 63);
    EXPECT_THAT(warning, ::testing::HasSubstr("starts from the beginning"));
}

}  // namespace
}  // namespace tailscope::test
