// The fused layers against the plain ones. tests/reference checks both against Transformers.

#include "core/learn/nn/transformer/transformer.h"

#include "core/learn/nn/tensor/optimiser.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/nn/transformer/pieces.h"
#include "core/learn/nn/transformer/pretrained.h"
#include "tests/support/support.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

class Layers : public ::testing::Test {
protected:
    struct Options {
        Compute compute;
        bool shares = false;
        bool drops = false;
        bool stepsEarly = false;
        double nudge = 0;
    };

    Layers() {
        for (const int length : {7, 1, 19, 4}) batch.add(std::vector<std::int32_t>(length));
    }

    /// The loss, the gradients, and the weights after a step.
    [[nodiscard]] TensorMap step(const Options& options) const {
        std::vector<LayerWeights> layers = model.layers(0, 3);
        if (options.shares) layers[2] = layers[1];
        TransformerConfig config = model.config();
        if (!options.drops) config.dropout = config.attentionDropout = 0;
        Stack stack(config, layers, options.compute);
        Parameters parameters(1);
        stack.learn(parameters, "stack");
        const Tensor input = parameters.add("input", {31, config.width}, -1, 1);
        Optimiser optimiser(parameters, 0.01, 0.1);
        if (options.stepsEarly) optimiser.stepEarly(1);
        Random random(1);
        const Tensor rows = stack(input + options.nudge * direction, batch, &random,
                                  tensorOf<std::int64_t>({0, 7, 30, 9, 9}));
        TensorMap all{{"loss", (rows * direction.slice(0, 0, 5)).sum()}};
        all["loss"].backward();
        for (const auto& [name, weights] : parameters.dense()) {
            if (weights.grad().defined()) all[name] = weights.grad();
        }
        optimiser.step(1);
        all["after"] = layers[1].up.weight;
        return all;
    }

    TemporaryFolder folder;
    Pretrained model{writeToyBert(folder / "bert")};
    Sequences batch;
    Tensor direction = at::arange(31 * 24).sin().view({31, 24});
};

TEST_F(Layers, TheFusedOnesHaveThePlainOnesGradients) {
    for (const bool shares : {false, true}) {
        const TensorMap fused = step({.shares = shares});
        for (const auto& [name, wanted] : step({.compute = {.plain = true}, .shares = shares}))
            EXPECT_TRUE(at::allclose(fused.at(name), wanted, 1e-4, 1e-4)) << name;
    }
}

TEST_F(Layers, DropoutIsTheSameOnTheWayBack) {
    const auto loss = [this](double nudge) {
        return step({.drops = true, .nudge = nudge}).at("loss").item<double>();
    };
    const auto slope = (step({.drops = true}).at("input") * direction).sum().item<double>();
    EXPECT_NEAR((loss(0.003) - loss(-0.003)) / 0.006, slope, 0.002 * std::abs(slope));
    EXPECT_NE(loss(0), step({}).at("loss").item<double>());
}

TEST_F(Layers, AStepDuringTheBackwardPassIsTheSameStep) {
    for (const bool shares : {false, true}) {
        const TensorMap early = step({.shares = shares, .stepsEarly = true});
        const TensorMap late = step({.shares = shares});
        EXPECT_TRUE(early.at("after").equal(late.at("after")));
        EXPECT_TRUE(early.at("input").equal(late.at("input")));
        EXPECT_FALSE(early.contains("stack.layer1.up.weight"));
    }
}

TEST_F(Layers, HalfPrecisionStaysNearFull) {
    const Tensor full = step({}).at("stack.layer0.up.weight");
    const Tensor half = step({.compute = {.bf16 = true}}).at("stack.layer0.up.weight");
    const auto error = ((half - full).norm() / full.norm()).item<double>();
    EXPECT_GT(error, 0);
    EXPECT_LT(error, 0.03);
}

TEST(Products, ThreadsChangeNoBit) {
    const Tensor left = at::arange(301 * 130).sin().view({301, 130});
    const Tensor right = at::arange(301 * 200).cos().view({301, 200});
    const auto products = [&](int threads) {
        useThreads(threads);
        const Tensor wide = product(left.t(), right, right[0]);
        return at::cat({wide.flatten(), product(right.t(), left).flatten(),
                        product(right.slice(0, 0, 130).contiguous(), wide.t()).flatten()});
    };
    for (const int threads : {2, 3, 4}) {
        const Tensor shared = products(threads);
        EXPECT_TRUE(shared.equal(products(1))) << threads;
    }
}

/// Cuts at spaces alone, and numbers a piece by its length.
class WholeWords : public Tokenizer {
public:
    [[nodiscard]] std::vector<Piece> cut(std::string_view text) const override {
        std::vector<Piece> pieces;
        for (const Span word : splitOnSpace(text))
            pieces.push_back({static_cast<std::int32_t>(word.end - word.begin), word});
        return pieces;
    }
    [[nodiscard]] std::vector<std::int32_t> opening() const override { return {100}; }
    [[nodiscard]] std::vector<std::int32_t> closing() const override { return {101}; }
};

TEST(Pieces, EachTaggedTokenGetsAPieceOfItsOwn) {
    const Sentence sentence{"at 7am ok", {{0, 2}, {3, 4}, {4, 6}, {7, 9}}};
    const Input tagged = tokenizeInput(WholeWords(), sentence, 10, true);
    EXPECT_THAT(tagged.ids, ElementsAre(100, 2, 1, 2, 2, 101));
    EXPECT_THAT(tagged.firstPieces, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(tokenizeInput(WholeWords(), sentence, 10, false).ids,
                ElementsAre(100, 2, 3, 2, 101));

    const Input cut = tokenizeInput(WholeWords(), sentence, 4, true);
    EXPECT_TRUE(cut.isCutShort);
    EXPECT_THAT(cut.firstPieces, ElementsAre(1, 2, 3, 3));
}

}  // namespace
}  // namespace tailscope::test
