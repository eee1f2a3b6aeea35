#include "core/learn/nn/transformer/config.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace tailscope {
namespace {

using Config = nlohmann::json;

/// The families name one setting in several ways.
template <typename Value>
void take(const Config& json, std::initializer_list<const char*> keys, Value& value) {
    for (const char* key : keys) {
        if (json.contains(key) && !json[key].is_null()) json[key].get_to(value);
    }
}

kernels::Activation activationNamed(const std::string& name) {
    if (name == "gelu") return kernels::Activation::Gelu;
    if (name == "relu") return kernels::Activation::Relu;
    if (name == "gelu_new" || name == "gelu_fast" || name == "gelu_pytorch_tanh")
        return kernels::Activation::GeluTanh;
    throw InputError("its activation is " + name);
}

void refuseVariants(const Config& json, const ModelFamily& family) {
    const Config usual{{"position_embedding_type", family.isModern ? Config() : Config("absolute")},
                       {"inner_group_num", 1},
                       {"is_decoder", false},
                       {"scale_attn_weights", true},
                       {"scale_attn_by_inverse_layer_idx", false},
                       {"tie_word_embeddings", family.isCausal ? Config(true) : Config()}};
    for (const auto& [key, value] : usual.items()) {
        if (!value.is_null() && json.contains(key) && !json[key].is_null() && json[key] != value)
            throw InputError(fmt::format("its {} is {}", key, json[key].dump()));
    }
    if (json.contains("quantization_config")) throw InputError("it is quantised");
}

/// Transformers 4 and 5 write these settings under different keys.
std::vector<RotaryAttention> rotaryLayers(const Config& json, std::int64_t layers) {
    const std::int64_t period = std::max(1, json.value("global_attn_every_n_layers", 3));
    std::vector<RotaryAttention> all;
    for (std::int64_t layer = 0; layer < layers; ++layer) {
        const bool isGlobal = json.contains("layer_types")
                                  ? json["layer_types"].at(layer) == "full_attention"
                                  : layer % period == 0;
        double base = isGlobal ? 160'000 : 10'000;
        take(json, {isGlobal ? "global_rope_theta" : "local_rope_theta"}, base);
        if (json.contains("rope_parameters")) {
            const Config& own =
                json["rope_parameters"].at(isGlobal ? "full_attention" : "sliding_attention");
            if (own.value("rope_type", "default") != "default")
                throw InputError("its rotary positions are scaled");
            take(own, {"rope_theta"}, base);
        }
        all.push_back({base, isGlobal ? 0 : json.value("local_attention", 128) / 2});
    }
    return all;
}

TransformerConfig configFrom(const Config& json) {
    TransformerConfig config;
    take(json, {"model_type"}, config.family);
    const ModelFamily& family = familyNamed(config.family);
    refuseVariants(json, family);
    take(json, {"hidden_size", "dim", "n_embd"}, config.width);
    take(json, {"num_hidden_layers", "n_layers", "n_layer"}, config.layers);
    take(json, {"num_attention_heads", "n_heads", "n_head"}, config.heads);
    config.innerWidth = 4 * std::min<std::int64_t>(config.width, 1 << 20);
    take(json, {"hidden_dim", "intermediate_size", "n_inner"}, config.innerWidth);
    take(json, {"max_position_embeddings", "n_positions"}, config.longest);
    take(json, {"layer_norm_eps", "layer_norm_epsilon", "norm_eps"}, config.epsilon);
    take(json, {"dropout", "hidden_dropout_prob"}, config.dropout);
    take(json, {"attention_dropout", "attention_probs_dropout_prob"}, config.attentionDropout);
    take(json, {"bos_token_id"}, config.startPiece);
    config.distinctLayers = config.layers;
    if (family.sharesLayers) config.distinctLayers = json.value("num_hidden_groups", 1);
    if (family.positionsFollowPadding) config.firstPosition = json.value("pad_token_id", 1) + 1;
    config.longest -= config.firstPosition;
    if (family.isModern) {
        // The memory of attention grows with the square of the length, and utterances are short.
        config.longest = std::min<std::int64_t>(config.longest, 512);
        config.dropout = json.value("mlp_dropout", 0.0);
        config.attentionDropout = json.value("attention_dropout", 0.0);
        config.rotary = rotaryLayers(json, std::min<std::int64_t>(config.layers, 1024));
    }
    std::string activation = "gelu";
    take(json, {"activation", "hidden_act", "activation_function", "hidden_activation"},
         activation);
    config.activation = activationNamed(activation);

    const auto isRate = [](double rate) { return rate >= 0 && rate < 0.99; };
    if (std::min({config.width, config.heads, config.innerWidth, config.distinctLayers}) < 1 ||
        config.width % config.heads != 0 || config.layers < config.distinctLayers ||
        config.longest < 4 || config.firstPosition < 0 || !isRate(config.dropout) ||
        !isRate(config.attentionDropout))
        throw InputError("the sizes in its config.json are missing or do not fit together");
    return config;
}

}  // namespace

TransformerConfig TransformerConfig::read(const std::filesystem::path& file,
                                          const std::string& model) {
    const std::string text = readFile(file);
    try {
        return configFrom(Config::parse(text));
    } catch (const InputError& error) {
        throw InputError(
            fmt::format("The model {} is not supported: {}. Choose a {} model, such as "
                        "sentence-transformers/all-MiniLM-L6-v2.",
                        model, error.what(), describeEncoderFamilies()));
    } catch (const Config::exception&) {
        throw InputError(
            fmt::format("{} is damaged: it is not a model's JSON. Delete it, and get "
                        "the model again.",
                        file.string()));
    }
}

}  // namespace tailscope
