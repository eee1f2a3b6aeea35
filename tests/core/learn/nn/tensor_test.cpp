// The hand-written parts of the network, against LibTorch's own operations.

#include "core/learn/nlu/methods/heads.h"
#include "core/learn/nn/tensor/optimiser.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

class Tensors : public ::testing::Test {
protected:
    Tensor random(at::IntArrayRef shape) {
        return parameters.add(std::to_string(++made), shape, -1, 1);
    }

    Parameters parameters{1};
    int made = 0;
    Input three{.tokens = std::vector<Span>(3)};
    Input two{.tokens = std::vector<Span>(2)};
    Packing packing{{&three, &two}};
};

TEST_F(Tensors, WindowsMakeAConvolutionOfEachSentence) {
    const Tensor tokens = random({5, 4});
    const Tensor weight = random({12, 6});
    const auto convolve = [&](const Tensor& sentence) {
        return at::conv1d(sentence.t(), weight.view({3, 4, 6}).permute({2, 1, 0}), {}, 1,
                          at::IntArrayRef{2}, 2)
            .t();
    };
    EXPECT_TRUE(at::allclose(
        packing.windows(tokens, 2).mm(weight),
        at::cat({convolve(tokens.narrow(0, 0, 3)), convolve(tokens.narrow(0, 3, 2))}), 1e-4, 1e-5));
}

TEST_F(Tensors, MaximaAreEachSentencesOwn) {
    const Tensor tokens = random({5, 19});
    EXPECT_TRUE(packing.maxima(tokens).equal(
        at::stack({tokens.narrow(0, 0, 3).amax(0), tokens.narrow(0, 3, 2).amax(0)})));
}

TEST_F(Tensors, DropoutKeepsTheMean) {
    Random generator(1);
    const Tensor dropped = dropout(at::ones({100'001}), 0.25, &generator);
    EXPECT_NEAR(dropped.mean().item<double>(), 1, 0.01);
    EXPECT_NEAR(dropped.eq(0).to(at::kFloat).mean().item<double>(), 0.25, 0.01);
}

TEST_F(Tensors, TheJointLossHasTheGradientOfItsValue) {
    const Target first{1, {1, 2, 0}};
    const Target second{0, {0, 3}};
    const Batch batch{{&three, &two}, {&first, &second}};
    const Tensor intents = random({2, 2});
    const Tensor tags = random({5, 5});
    const auto loss = [&](const Tensor& logits) {
        return jointLosses({intents, logits}, batch, packing).dot(tensorOf<float>({1, 3}));
    };
    loss(tags).backward();
    const Tensor nudge = 0.01 * random({5, 5});
    EXPECT_NEAR((loss(tags + nudge) - loss(tags - nudge)).item<double>() / 2,
                (tags.grad() * nudge).sum().item<double>(), 2e-5);
}

TEST_F(Tensors, ATableStepsAlongTheDenseGradientOfItsRowsAlone) {
    SparseTable& table = parameters.addTable("table", {4, 5}, 1, 1);
    const Tensor before = table.weights().clone();
    const Tensor picks = tensorOf<float>({2, 0, 0.5, 0, 1, 0, 0, 0}).view({2, 4});
    const Tensor sums = table.sum({{{0, 2}, {2, 0.5}, {0, 1}}, {2, 3}});
    EXPECT_TRUE(at::allclose(sums, picks.mm(before)));

    const Tensor upstream = random({2, 5}).detach();
    sums.backward(upstream);
    table.step(0.1);
    const Tensor gradient = picks.t().mm(upstream);
    const Tensor expected =
        before - 0.1 * gradient / (gradient.square().mean(1, true) + 1e-3).sqrt();
    EXPECT_TRUE(at::allclose(table.weights(), expected, 1e-3, 1e-4));
}

TEST_F(Tensors, AdamsFirstStepIsTheRateAgainstTheSign) {
    const Tensor weights = random({3, 3});
    const Tensor before = weights.detach().clone();
    Optimiser optimiser(parameters, 0.2, 0.5);
    weights.square().sum().backward();
    optimiser.step(0.5);
    EXPECT_TRUE(at::allclose(weights, before * 0.95 - 0.1 * before.sign(), 1e-4, 1e-5));
}

}  // namespace
}  // namespace tailscope::test
