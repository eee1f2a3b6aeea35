#include "core/learn/nn/transformer/timing.h"

#include "core/base/stopwatch.h"
#include "core/learn/nn/tensor/optimiser.h"
#include "core/learn/nn/transformer/transformer.h"

namespace tailscope {

LayerTimes timeLayer(const TransformerConfig& config, const RunSpec& spec, int texts,
                     int subwordsPerText) {
    useThreads(spec.threads);
    const auto linear = [](std::int64_t inputs, std::int64_t outputs) {
        return Affine{at::full({inputs, outputs}, 1e-3), at::zeros({outputs})};
    };
    const auto norm = [&config] {
        return Affine{at::ones({config.width}), at::zeros({config.width})};
    };
    const at::Device device = deviceNamed(spec.device);
    Stack stack(config,
                {{linear(config.width, 3 * config.width), linear(config.width, config.width),
                  norm(), linear(config.width, (config.isModern() ? 2 : 1) * config.innerWidth),
                  linear(config.innerWidth, config.width), norm()}},
                {.device = device, .bf16 = spec.precision == "bf16"});
    Parameters parameters(1);
    stack.learn(parameters, "timed");
    Optimiser optimiser(parameters, 1e-5, 0);
    Sequences batch;
    while (batch.texts() < texts) batch.add(std::vector<std::int32_t>(subwordsPerText));
    const auto pieces = std::ssize(batch.ids);
    const Tensor input = at::arange(pieces * config.width).sin().view({pieces, -1});

    Random random(1);
    LayerTimes times{1, 1};
    for (int step = 0; step < 3; ++step) {
        const Stopwatch learning;
        stack(input, batch, &random).mul(input.to(device)).sum().backward();
        optimiser.step(1);
        times.toLearn = std::min(times.toLearn, learning.seconds() / static_cast<double>(pieces));
        const at::NoGradGuard noGradients;
        const Stopwatch reading;
        std::ignore = stack(input, batch, nullptr).cpu();
        times.toRead = std::min(times.toRead, reading.seconds() / static_cast<double>(pieces));
    }
    return times;
}

}  // namespace tailscope
