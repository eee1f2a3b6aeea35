// The parsers' attention and LSTM, forward and backward, against LibTorch's own operations.

#include "core/learn/nn/tensor/attention.h"
#include "core/learn/nn/tensor/lstm.h"
#include "core/learn/nn/tensor/parameters.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

class SequenceLayers : public ::testing::Test {
protected:
    Tensor random(at::IntArrayRef shape) {
        return parameters.add(std::to_string(++made), shape, -1, 1);
    }

    void expectAlike(const Tensor& ours, const Tensor& theirs, const std::vector<Tensor>& inputs) {
        EXPECT_TRUE(at::allclose(ours, theirs, 1e-4, 1e-5));
        const Tensor weights = random(ours.sizes()).detach();
        const auto gradients = [&](const Tensor& result) {
            (result * weights).sum().backward();
            std::vector<Tensor> all;
            all.reserve(inputs.size());
            for (const Tensor& input : inputs)
                all.push_back(std::exchange(input.mutable_grad(), {}).flatten());
            return at::cat(all);
        };
        const Tensor expected = gradients(theirs);
        EXPECT_TRUE(at::allclose(gradients(ours), expected, 1e-3, 1e-4));
    }

    /// One sequence of 4 heads, each 9 wide.
    static Tensor plainAttention(const Tensor& queries, const Tensor& pairs, bool isCausal) {
        const auto byHead = [](const Tensor& rows) {
            return rows.reshape({-1, 4, 9}).transpose(0, 1);
        };
        return at::scaled_dot_product_attention(byHead(queries), byHead(pairs.slice(1, 0, 36)),
                                                byHead(pairs.slice(1, 36)), {}, 0, isCausal)
            .transpose(0, 1)
            .flatten(1);
    }

    static Tensor plainLstm(const Tensor& gates, const Tensor& weights) {
        Tensor output = at::zeros({1, weights.size(0)});
        Tensor memory = output;
        std::vector<Tensor> outputs;
        for (const Tensor& row : gates.split(1)) {
            std::tie(output, memory) =
                at::lstm_cell(row, {output, memory}, at::eye(row.size(1)), weights.t());
            outputs.push_back(output);
        }
        return at::cat(outputs);
    }

    Parameters parameters{1};
    int made = 0;
};

TEST_F(SequenceLayers, AttentionToASourceIsEachSequencesOwn) {
    const Tensor queries = random({10, 36});
    const Tensor pairs = random({24, 72});
    expectAlike(attend(queries, pairs, {{0, 3, 0, 19}, {3, 7, 19, 5}}, {4}),
                at::cat({plainAttention(queries.slice(0, 0, 3), pairs.slice(0, 0, 19), false),
                         plainAttention(queries.slice(0, 3), pairs.slice(0, 19), false)}),
                {queries, pairs});
}

TEST_F(SequenceLayers, CausalAttentionSeesNothingAhead) {
    const Tensor queries = random({21, 36});
    const Tensor pairs = random({21, 72});
    const Tensor whole = plainAttention(queries, pairs, true);
    EXPECT_TRUE(at::allclose(attend(queries.slice(0, 20), pairs, {{0, 1, 0, 21}}, {4, true}),
                             whole.slice(0, 20), 1e-4, 1e-5));
    expectAlike(attend(queries, pairs, {{0, 21, 0, 21}}, {4, true}), whole, {queries, pairs});
}

TEST_F(SequenceLayers, TheLstmRunsOverPackedRowsInEitherDirection) {
    for (const bool isBackwards : {false, true}) {
        const Tensor gates = random({9, 4 * 19});
        const Tensor weights = random({19, 4 * 19});
        std::vector<Tensor> plain;
        for (const Tensor& own : gates.split_with_sizes({3, 1, 5}))
            plain.push_back(isBackwards ? plainLstm(own.flip(0), weights).flip(0)
                                        : plainLstm(own, weights));
        const TimeMajorOrder timeline({0, 3, 4, 9}, isBackwards);
        expectAlike(lstmForward(gates.index_select(0, timeline.order), weights, timeline)
                        .index_select(0, timeline.places),
                    at::cat(plain), {gates, weights});
    }
}

TEST_F(SequenceLayers, OneStepAtATimeGivesTheSame) {
    const at::NoGradGuard noGradients;
    const Tensor gates = random({4, 4 * 19});
    const Tensor weights = random({19, 4 * 19});
    Tensor state;
    for (const Tensor& row : gates.split(1)) state = lstmStep(row.clone(), weights, state);
    EXPECT_TRUE(at::allclose(state[0].slice(0, 0, 19), plainLstm(gates, weights)[3], 1e-4, 1e-5));
}

}  // namespace
}  // namespace tailscope::test
