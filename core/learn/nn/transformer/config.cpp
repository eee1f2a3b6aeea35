#include "core/learn/nn/transformer/config.h"

#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace tailscope {
namespace {

using Config = nlohmann::json;

/// The families name one setting in several ways.
template <typename Value>
void take(const Config& config, std::initializer_list<const char*> keys, Value& value) {
    for (const char* key : keys) {
        if (config.contains(key) && !config[key].is_null()) config[key].get_to(value);
    }
}

kernels::Activation activationNamed(const std::string& name) {
    if (name == "gelu") return kernels::Activation::Gelu;
    if (name == "relu") return kernels::Activation::Relu;
    if (name == "gelu_new" || name == "gelu_fast" || name == "gelu_pytorch_tanh")
        return kernels::Activation::GeluTanh;
    throw InputError("its activation is " + name);
}

void refuseVariants(const Config& config, const std::string& family) {
    const std::set<std::string> families{"albert", "bert",    "distilbert",
                                         "gpt2",   "roberta", "xlm-roberta"};
    if (!families.contains(family))
        throw InputError(family.empty() ? "it has no model_type" : "it is of the type " + family);
    const Config usual{{"position_embedding_type", "absolute"},
                       {"inner_group_num", 1},
                       {"is_decoder", false},
                       {"scale_attn_weights", true},
                       {"scale_attn_by_inverse_layer_idx", false},
                       {"tie_word_embeddings", family == "gpt2" ? Config(true) : Config()}};
    for (const auto& [key, value] : usual.items()) {
        if (!value.is_null() && config.contains(key) && !config[key].is_null() &&
            config[key] != value)
            throw InputError(fmt::format("its {} is {}", key, config[key].dump()));
    }
    if (config.contains("quantization_config")) throw InputError("it is quantised");
}

Shape shapeFrom(const Config& config) {
    Shape shape;
    take(config, {"model_type"}, shape.family);
    refuseVariants(config, shape.family);
    take(config, {"hidden_size", "dim", "n_embd"}, shape.width);
    take(config, {"num_hidden_layers", "n_layers", "n_layer"}, shape.layers);
    take(config, {"num_attention_heads", "n_heads", "n_head"}, shape.heads);
    shape.innerWidth = 4 * std::min<std::int64_t>(shape.width, 1 << 20);
    take(config, {"hidden_dim", "intermediate_size", "n_inner"}, shape.innerWidth);
    take(config, {"max_position_embeddings", "n_positions"}, shape.longest);
    take(config, {"layer_norm_eps", "layer_norm_epsilon"}, shape.epsilon);
    take(config, {"dropout", "hidden_dropout_prob"}, shape.dropout);
    take(config, {"attention_dropout", "attention_probs_dropout_prob"}, shape.attentionDropout);
    take(config, {"bos_token_id"}, shape.startPiece);
    shape.distinctLayers = shape.layers;
    if (shape.family == "albert") shape.distinctLayers = config.value("num_hidden_groups", 1);
    if (shape.family.ends_with("roberta"))
        shape.firstPosition = config.value("pad_token_id", 1) + 1;
    shape.longest -= shape.firstPosition;
    std::string activation = "gelu";
    take(config, {"activation", "hidden_act", "activation_function"}, activation);
    shape.activation = activationNamed(activation);

    const auto isRate = [](double rate) { return rate >= 0 && rate < 0.99; };
    if (std::min({shape.width, shape.heads, shape.innerWidth, shape.distinctLayers}) < 1 ||
        shape.width % shape.heads != 0 || shape.layers < shape.distinctLayers ||
        shape.longest < 4 || shape.firstPosition < 0 || !isRate(shape.dropout) ||
        !isRate(shape.attentionDropout))
        throw InputError("the sizes in its config.json are missing or do not fit together");
    return shape;
}

}  // namespace

Shape Shape::read(const std::filesystem::path& config, const std::string& model) {
    const std::string text = readFile(config);
    try {
        return shapeFrom(Config::parse(text));
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("The model {} is not supported: {}. Choose a BERT, DistilBERT, RoBERTa, "
                        "XLM-R or ALBERT "
                        "model, such as sentence-transformers/all-MiniLM-L6-v2.",
                        model, error.what()));
    } catch (const Config::exception&) {
        throw InputError(
            fmt::format("{} is damaged: it is not a model's JSON. Delete it, and get "
                        "the model again.",
                        config.string()));
    }
}

}  // namespace tailscope
