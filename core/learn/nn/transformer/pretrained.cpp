#include "core/learn/nn/transformer/pretrained.h"

#include <bit>
#include <fmt/format.h>

#include "core/hub/models.h"

namespace tailscope {

Pretrained::Pretrained(const std::string& name, const Task& task)
    : config_(TransformerConfig::read(fetchModelConfig(name, task), name)),
      names_(&familyNamed(config_.family).names),
      folder_(fetchModel(name, task)),
      tokenizer_(Tokenizer::load(folder_)),
      pooling_(Pooling::read(folder_, *tokenizer_)) {
    openWeights();
}

void Pretrained::openWeights() {
    for (const std::string& file : modelFilesIn(folder_)) {
        if (!file.ends_with(".safetensors")) continue;
        try {
            const auto reader = std::make_shared<const TensorReader>(folder_ / file);
            for (const std::string& name : reader->names()) readers_[name] = reader;
        } catch (const Error& error) {
            throw InputError(fmt::format("{} Delete it, and get the model again.", error.what()));
        }
    }
    for (const auto& [name, reader] : readers_) {
        if (!name.ends_with(names_->words)) continue;
        prefix_ = name.substr(0, name.size() - std::string_view(names_->words).size());
        return;
    }
    throw damaged(fmt::format("it has no tensor {}", names_->words));
}

InputError Pretrained::damaged(const std::string& why) const {
    return InputError(fmt::format(
        "The model in {} is damaged: {}. Its weights and its config.json must be of one model; get "
        "them again.",
        folder_.string(), why));
}

Tensor Pretrained::read(const std::string& name, at::IntArrayRef sizes) const {
    const auto found = readers_.find(storedName(name));
    if (found == readers_.end()) throw damaged("it has no tensor " + name);
    Tensor tensor = found->second->read(found->first);
    const auto fits = [](std::int64_t wanted, std::int64_t size) {
        return wanted == size || wanted < 0;
    };
    if (!tensor.is_floating_point() || !std::ranges::equal(sizes, tensor.sizes(), fits))
        throw damaged(name + " has another size than config.json says");
    return tensor;
}

Affine Pretrained::linear(const std::string& name, std::int64_t inputs,
                          std::int64_t outputs) const {
    const Tensor weight = config_.isCausal() ? read(name + ".weight", {inputs, outputs})
                                             : read(name + ".weight", {outputs, inputs}).t();
    return {weight.to(at::kFloat).contiguous(), bias(name + ".bias", outputs)};
}

Tensor Pretrained::bias(const std::string& name, std::int64_t width) const {
    if (config_.isModern() && !readers_.contains(storedName(name))) return at::zeros({width});
    return read(name, {width}).to(at::kFloat);
}

// As in T5, a distance has its own bucket up to 8, and then shares one of 8 that grow
// geometrically up to 128. Keys after the query use a second set of 16.
Tensor Pretrained::distanceBias() const {
    if (names_->distanceBias == nullptr) return {};
    std::vector<std::int64_t> buckets;
    for (std::int64_t offset = 1 - config_.longest; offset < config_.longest; ++offset) {
        std::int64_t bucket = std::abs(offset);
        if (bucket >= 8)
            bucket = std::min(
                15,
                1 + static_cast<int>(std::bit_width(static_cast<std::uint64_t>(bucket * bucket))));
        buckets.push_back(bucket + (offset > 0 ? 16 : 0));
    }
    return read(names_->distanceBias, {32, config_.heads})
        .to(at::kFloat)
        .index_select(0, tensorOf(buckets))
        .t()
        .contiguous();
}

Affine Pretrained::norm(const std::string& name, std::int64_t width) const {
    const bool isOld = readers_.contains(prefix_ + name + ".gamma");
    return {read(name + (isOld ? ".gamma" : ".weight"), {width}).to(at::kFloat),
            bias(name + (isOld ? ".beta" : ".bias"), width)};
}

EmbeddingWeights Pretrained::embeddings() const {
    EmbeddingWeights all{read(names_->words, {-1, names_->widen == nullptr ? config_.width : -1})};
    const std::int64_t width = all.words.size(1);
    if (names_->positions != nullptr) {
        all.positions = read(names_->positions, {config_.firstPosition + config_.longest, width})
                            .slice(0, config_.firstPosition)
                            .to(at::kFloat);
    }
    if (names_->types != nullptr)
        all.positions = all.positions + read(names_->types, {-1, width})[0].to(at::kFloat);
    all.norm = norm(names_->norm, width);
    if (names_->widen != nullptr) all.widen = linear(names_->widen, width, config_.width);
    return all;
}

LayerWeights Pretrained::layer(std::int64_t number) const {
    const std::string name = fmt::vformat(names_->layer, fmt::make_format_args(number));
    const std::int64_t width = config_.width;
    std::vector<Tensor> weights;
    std::vector<Tensor> biases;
    for (const char* part : names_->queries) {
        const Affine each = linear(name + part, width, 3 * width / std::ssize(names_->queries));
        weights.push_back(each.weight);
        biases.push_back(each.bias);
    }
    const bool isModern = config_.isModern();
    const bool hasFinalNorm = names_->finalNorm != nullptr && number + 1 == config_.layers;
    // The first member names its type, or GCC would destroy it twice if a later read throws.
    return {Affine{at::cat(weights, 1), at::cat(biases)},
            linear(name + names_->mix, width, width),
            isModern && number == 0 ? Affine() : norm(name + names_->firstNorm, width),
            linear(name + names_->up, width, (isModern ? 2 : 1) * config_.innerWidth),
            linear(name + names_->down, config_.innerWidth, width),
            norm(name + names_->secondNorm, width),
            hasFinalNorm ? norm(names_->finalNorm, width) : Affine(),
            distanceBias(),
            isModern ? config_.rotary.at(number) : RotaryAttention()};
}

std::vector<LayerWeights> Pretrained::layers(std::int64_t first, std::int64_t end) const {
    const auto stored = [this](std::int64_t at) {
        return at * config_.distinctLayers / config_.layers;
    };
    std::vector<LayerWeights> all;
    for (std::int64_t at = first; at < end; ++at)
        all.push_back(at > first && stored(at) == stored(at - 1) ? all.back() : layer(stored(at)));
    return all;
}

}  // namespace tailscope
