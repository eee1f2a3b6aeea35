// For states.py. Usage: reference_states MODEL TEXTS OUTPUT [gradients]

#include <fstream>
#include <iostream>

#include "core/learn/inspect/language.h"
#include "core/learn/nn/transformer/pieces.h"
#include "core/learn/nn/transformer/plain_layer.h"
#include "core/learn/nn/transformer/pretrained.h"
#include "core/learn/nn/transformer/transformer.h"

namespace tailscope {
namespace {

/// Of the sum of the last states times the sine of their place, with no dropout.
void addGradients(const Pretrained& model, const Sequences& batch, TensorFile& output) {
    const TransformerConfig& shape = model.config();
    Parameters parameters(1);
    Embeddings embeddings(shape, model.embeddings(), at::kCPU);
    const Tensor ids = std::get<0>(at::_unique(tensorOf(batch.ids)));
    embeddings.learn(parameters, "model", elementsOf<const std::int64_t>(ids));
    Stack stack(shape, model.layers(0, shape.layers), {});
    stack.learn(parameters, "model");
    const Tensor states = stack(embeddings(batch, nullptr), batch, nullptr);
    (states * at::arange(states.numel()).sin().view_as(states)).sum().backward();
    for (const auto& [name, weights] : parameters.dense()) output.tensors[name] = weights.grad();
    SparseTable& words = parameters.tables().at("model.words");
    words.step(-0.1);  // Its first step is the gradient over its root mean square.
    output.tensors["words"] = words.weights() * words.squares().sqrt().unsqueeze(1);
}

void run(const std::vector<std::string>& arguments) {
    const Pretrained model(arguments.at(0));
    const TransformerConfig& shape = model.config();
    std::vector<std::string> texts;
    Sequences batch;
    std::ifstream lines(arguments.at(1));
    for (std::string text; std::getline(lines, text);) {
        batch.add(tokenizeInput(model.tokenizer(), {text}, shape.longest, false).ids);
        texts.push_back(text);
    }
    TensorFile output{{{"ids", tensorOf(batch.ids)}, {"starts", tensorOf(batch.starts)}}};
    const Embeddings embeddings(shape, model.embeddings(), at::kCPU);
    const std::vector<LayerWeights> layers = model.layers(0, shape.layers);
    for (const bool plain : {false, true}) {
        const Tensor rows =
            Stack(shape, layers, {.plain = plain})(embeddings(batch, nullptr), batch, nullptr);
        output.tensors[plain ? "plain" : "default"] =
            shape.isCausal() ? layerNorm(rows, embeddings.weights().norm, shape) : rows;
    }
    if (shape.isCausal()) {
        std::vector<double> sums;
        for (const Likelihood& each : likelihoodsOf(arguments.at(0), texts))
            sums.push_back(each.logProbability);
        output.tensors["likelihoods"] = tensorOf(sums);
    }
    if (arguments.size() > 3) addGradients(model, batch, output);
    output.write(arguments.at(2));
}

}  // namespace
}  // namespace tailscope

int main(int count, char** words) try {
    tailscope::run({words + 1, words + count});
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
