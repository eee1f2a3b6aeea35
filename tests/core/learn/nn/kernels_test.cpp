// Each kernel against LibTorch's own operations, on each instruction set that this processor has.

#include "core/learn/nn/kernels/kernels.h"

#include "core/learn/nn/tensor/int8_linear.h"
#include "core/learn/nn/tensor/parameters.h"
#include "core/learn/nn/transformer/plain_layer.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using kernels::Size;

class Kernel : public ::testing::TestWithParam<const kernels::Kernels*> {
protected:
    Tensor random(at::IntArrayRef shape, double spread = 1) {
        return parameters.add(std::to_string(++made), shape, -spread, spread);
    }

    static float* dataOf(const Tensor& tensor) { return tensor.data_ptr<float>(); }

    static ::testing::AssertionResult near(const Tensor& got, const Tensor& wanted,
                                           double most = 2e-5) {
        const auto error = (got - wanted).abs().max().item<double>();
        return error <= most ? ::testing::AssertionSuccess()
                             : ::testing::AssertionFailure() << "off by " << error;
    }

    const kernels::Kernels& use = *GetParam();
    Parameters parameters{1};
    int made = 0;
    Tensor scratch = at::empty({kernels::scratchSize + 10'000});
};

TEST_P(Kernel, MultipliesMatricesOfAnySizeAndLayout) {
    Random draw(1);
    const auto sizeOf = [&draw] {
        constexpr std::array<Size, 12> sizes{1, 2, 5, 6, 13, 16, 25, 64, 67, 192, 257, 531};
        return sizes.at(draw.below(sizes.size()));
    };
    for (int trial = 0; trial < 240; ++trial) {
        const auto matrix = [this](Size rows, Size columns, bool transposed) {
            return transposed ? random({columns, rows}).t() : random({rows, columns});
        };
        const Size rows = sizeOf();
        const Size columns = sizeOf();
        const Size depth = sizeOf();
        const bool leftTurns = trial % 2 == 1;
        const bool rightTurns = trial / 2 % 2 == 1;
        const bool adds = trial % 3 == 1;
        const Tensor left = matrix(rows, depth, leftTurns);
        const Tensor right = matrix(depth, columns, rightTurns);
        const bool halves = trial >= 120 && use.multiplyBf16 != nullptr;
        const auto rounded = [halves](const Tensor& each) {
            // The nudge takes a tie away from 0.
            return halves ? (each.detach().view(at::kInt).__or__(1))
                                .view(at::kFloat)
                                .to(at::kBFloat16)
                                .to(at::kFloat)
                          : each;
        };
        const Tensor bias = random({columns});
        const Tensor out = random({rows + 1, columns + 3}).detach();
        Tensor wanted = out.clone();
        const Tensor part = wanted.slice(0, 0, rows).slice(1, 0, columns);
        part.copy_(
            (rounded(left).mm(rounded(right)) + (adds ? part : bias * (trial % 3 / 2))).detach());
        (halves ? use.multiplyBf16 : use.multiply)(
            {rows,
             columns,
             depth,
             {dataOf(left), leftTurns ? rows : depth, leftTurns},
             {dataOf(right), rightTurns ? depth : columns, rightTurns},
             dataOf(out),
             columns + 3,
             trial % 3 == 2 ? dataOf(bias) : nullptr,
             adds},
            dataOf(scratch));
        ASSERT_TRUE(near(out, wanted, 1e-4))
            << rows << " " << columns << " " << depth << " " << trial;
    }
}

TEST_P(Kernel, GivesARowTheSameBitsInAnyBatch) {
    const Tensor left = random({50, 300});
    const Tensor right = random({300, 144});
    const auto firstRows = [&](Size rows) {
        const Tensor out = at::empty({rows, 144});
        use.multiply({rows, 144, 300, {dataOf(left), 300}, {dataOf(right), 144}, dataOf(out), 144},
                     dataOf(scratch));
        return out.slice(0, 0, 3);
    };
    EXPECT_TRUE(firstRows(3).equal(firstRows(50)));
}

TEST_P(Kernel, Activates) {
    using enum kernels::Activation;
    for (const kernels::Activation kind : {Gelu, GeluTanh, Relu}) {
        const Tensor input =
            at::cat({random({1001}, 6), tensorOf<float>({-200, 200})}).detach().requires_grad_();
        const Tensor wanted = activate(input, kind);
        wanted.sum().backward();
        const Tensor values = input.detach().clone();
        const Tensor slopes = at::empty_like(values);
        use.activate(kind, dataOf(values), dataOf(slopes), values.numel());
        EXPECT_TRUE(near(values, wanted, 2e-6));
        EXPECT_TRUE(near(slopes, input.grad(), 4e-6));
    }
}

TEST_P(Kernel, NormalisesASumWithDropoutForwardAndBack) {
    for (const Size width : {3, 37, 64}) {
        const Tensor residual = random({5, width});
        const Tensor branch = random({5, width});
        const Tensor gain = random({width});
        const Tensor shift = random({width});
        const Tensor upstream = random({5, width}).detach();
        const Tensor standardised = branch.detach().clone();
        const Tensor scales = at::empty({5});
        const kernels::Norm norm{width,         1e-5F,      dataOf(gain),
                                 dataOf(shift), {0.25F, 7}, dataOf(standardised),
                                 dataOf(scales)};
        const Tensor out = at::empty({5, width});
        use.normalise(norm, dataOf(residual), dataOf(out), 0, 2);
        use.normalise(norm, dataOf(residual), dataOf(out), 2, 5);
        const Tensor gradient = upstream.clone();
        const Tensor ofBranch = at::empty_like(out);
        use.normaliseBack(norm, dataOf(gradient), dataOf(ofBranch), 0, 5);
        const Tensor ofGain = at::zeros({width});
        use.addColumns(dataOf(upstream), dataOf(standardised), 5, width, width, dataOf(ofGain));

        const Tensor wanted =
            at::layer_norm(residual + branch * ofBranch.ne(0) / 0.75, {width}, gain, shift, 1e-5);
        wanted.backward(upstream);
        EXPECT_TRUE(near(out, wanted));
        EXPECT_TRUE(near(gradient, residual.grad()));
        EXPECT_TRUE(near(ofBranch, branch.grad()));
        EXPECT_TRUE(near(ofGain, gain.grad()));
    }
}

TEST_P(Kernel, AttendsWithDropoutForwardAndBack) {
    for (const auto& [tokens, width] : {std::pair<Size, Size>{1, 5}, {7, 13}, {19, 32}, {67, 70}}) {
        const Tensor rows = random({tokens, 3, width});
        const Tensor weights = at::empty({tokens, tokens});
        const auto headOf = [&](const Tensor& from) {
            return kernels::Head{tokens,
                                 tokens,
                                 width,
                                 width,
                                 {dataOf(from), 3 * width},
                                 {dataOf(from) + width, 3 * width},
                                 dataOf(weights),
                                 {0.25F, 9}};
        };
        const auto attend = [&](const Tensor& from) {
            Tensor out = at::empty({tokens, width});
            use.attend(headOf(from), dataOf(out), dataOf(scratch));
            return out;
        };
        // With the identity for its values, attention returns its weights after dropout.
        const Tensor probe = rows.detach().clone();
        probe.select(1, 2).copy_(at::eye(tokens, width));
        const Tensor kept = attend(probe).slice(1, 0, tokens).ne(0);
        if (tokens > 60) {
            EXPECT_NEAR(kept.to(at::kFloat).mean().item<double>(), 0.75, 0.03);
        }

        const Tensor scores = rows.select(1, 0).mm(rows.select(1, 1).t()) / std::sqrt(width);
        const Tensor wanted = (scores.softmax(1) * kept / 0.75).mm(rows.select(1, 2));
        EXPECT_TRUE(near(attend(rows), wanted));
        const Tensor upstream = random({tokens, width}).detach();
        wanted.backward(upstream);
        const Tensor gradient = at::empty(rows.sizes());
        use.attendBack(headOf(rows), dataOf(upstream), dataOf(gradient), dataOf(gradient) + width,
                       dataOf(scratch));
        EXPECT_TRUE(near(gradient, rows.grad()));
    }
}

TEST_P(Kernel, StepsAnLstmForwardAndBack) {
    for (const Size width : {1, 7, 16, 45}) {
        const Tensor gates = random({4, width}, 4);
        const Tensor before = random({width}, 2);
        const Tensor memory = gates[0].sigmoid() * gates[2].tanh() + gates[1].sigmoid() * before;
        const Tensor wanted = gates[3].sigmoid() * memory.tanh();

        const Tensor work = gates.detach().clone();
        const Tensor results = at::empty({2, width});
        const kernels::Cell cell{width, dataOf(work), dataOf(before), dataOf(results)};
        use.lstmCell(cell, dataOf(results[1]));
        EXPECT_TRUE(near(results, at::stack({memory, wanted})));

        const Tensor upstream = random({2, width}).detach();
        at::stack({memory, wanted}).backward(upstream);
        use.lstmCellBack(cell, dataOf(upstream[1]), dataOf(upstream));
        EXPECT_TRUE(near(work, gates.grad()));
        EXPECT_TRUE(near(upstream[0], before.grad()));
    }
}

TEST(Int8Kernels, MatchThePlainProductOfTheRoundedNumbers) {
    Parameters parameters(1);
    Random draw(1);
    constexpr std::array<Size, 11> sizes{1, 2, 5, 7, 16, 33, 64, 67, 121, 257, 384};
    for (int trial = 0; trial < 120; ++trial) {
        auto fresh = [&, made = 0](at::IntArrayRef shape) mutable {
            return parameters.add(std::to_string(100 * trial + ++made), shape, -1, 1).detach();
        };
        const Size depth = sizes.at(draw.below(sizes.size()));
        Tensor rows = fresh({sizes.at(draw.below(sizes.size())), depth});
        Tensor weight = fresh({depth, sizes.at(draw.below(sizes.size()))});
        const Tensor bias = fresh({weight.size(1)});
        // Extreme numbers everywhere would overflow a careless kernel, and zeros divide by zero.
        if (trial % 10 == 0)
            std::tie(rows, weight) = std::pair(at::ones_like(rows), at::ones_like(weight));
        rows[0] *= trial % 3;
        const Tensor scales = weight.abs().amax(0) / 127;
        const Tensor rounded = (weight / scales).round() * scales;
        for (const kernels::Int8Kernel* kernel : kernels::supportedInt8()) {
            Int8Linear linear(weight, bias, *kernel);
            const Tensor steps =
                (rows.amax(1, true).clamp_min(1e-30) - rows.amin(1, true).clamp_max(0)) /
                kernel->levels;
            const Tensor error =
                (linear(rows) - at::addmm(bias, (rows / steps).round() * steps, rounded)).abs();
            // A number that lies half way between two levels may round the other way.
            EXPECT_LT(error.median().item<double>(), 1e-4 * std::sqrt(depth))
                << kernel->name << trial;
            EXPECT_TRUE((error <= 3 * steps + 1e-3).all().item<bool>()) << kernel->name << trial;
            EXPECT_TRUE(linear(rows.slice(0, -1)).equal(linear(rows).slice(0, -1)))
                << kernel->name << trial;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Kernel, ::testing::ValuesIn(kernels::supported()),
                         [](const auto& each) { return each.param->name; });

}  // namespace
}  // namespace tailscope::test
