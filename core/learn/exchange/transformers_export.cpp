// Our heads are linear, while Transformers puts a layer and an activation before its classifier.
// That layer is set so that the activation works in its linear range, and the classifier undoes
// the change of scale. So the logits are the same.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/hub/models.h"
#include "core/learn/exchange/classifier.h"
#include "core/learn/nn/transformer/pretrained.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/train/model_file.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

void putNorm(TensorMap& tensors, const std::string& name, const Affine& affine) {
    if (!affine.weight.defined()) return;
    tensors[name + ".weight"] = affine.weight;
    tensors[name + ".bias"] = affine.bias;
}

void putLinear(TensorMap& tensors, const std::string& name, const Affine& affine) {
    if (affine.weight.defined()) putNorm(tensors, name, {affine.weight.t(), affine.bias});
}

class TransformersExport {
public:
    explicit TransformersExport(const ModelFile& file)
        : file_(file), model_(file.encoder().name), family_(familyNamed(model_.config().family)) {
        constexpr std::string_view mark = "layer0.up.weight";
        for (const std::string& name : file.tensors().names()) {
            if (name.ends_with(mark))
                tuned_ = file.tensors().under(name.substr(0, name.size() - mark.size()));
        }
        addEmbeddings();
        addLayers(frozenLayersOf(file.encoder().tune, model_.config(), {}).value_or(0));
    }

    void write(const fs::path& folder) const {
        const Json& about = file_.about();
        Affine intents = head("intents");
        if (const auto leanings = about.value("leanings", std::vector<float>()); !leanings.empty())
            intents.bias = intents.bias + tensorOf(leanings);
        writeClassifier(folder, intents, about.at("intents"), false);

        std::vector<std::string> tags{"O"};
        for (const std::string type : about.at("slot_types"))
            tags.insert(tags.end(), {"B-" + type, "I-" + type});
        if (tags.size() > 1) writeClassifier(folder / "slots", head("tags"), tags, true);
    }

private:
    [[nodiscard]] Affine head(const std::string& name) const {
        const TensorMap own = file_.tensors().under("heads." + name + '.');
        return {own.at("weight"), own.at("bias")};
    }

    void takeTuned(const std::string& name, Affine& affine) const {
        if (tuned_.contains(name + ".weight"))
            affine = {tuned_.at(name + ".weight"), tuned_.at(name + ".bias")};
    }

    void addEmbeddings() {
        const TensorNames& names = family_.names;
        EmbeddingWeights all = model_.embeddings();
        all.words = all.words.to(at::kFloat);
        if (tuned_.contains("words"))
            all.words = all.words.index_add(0, file_.tensors().read("vocabulary0.words"),
                                            tuned_.at("words"));
        encoder_[names.words] = all.words;
        if (tuned_.contains("positions")) all.positions = tuned_.at("positions");
        if (all.positions.defined())
            encoder_[names.positions] =
                at::constant_pad_nd(all.positions, {0, 0, model_.config().firstPosition, 0});
        if (names.types != nullptr) {
            const Tensor types = model_.read(names.types, {-1, -1}).to(at::kFloat);
            encoder_[names.types] =
                types - types[0];  // The positions have the first type's row in them.
        }
        if (names.distanceBias != nullptr)
            encoder_[names.distanceBias] = model_.read(names.distanceBias, {-1, -1}).to(at::kFloat);
        takeTuned("norm", all.norm);
        takeTuned("widen", all.widen);
        putNorm(encoder_, names.norm, all.norm);
        if (names.widen != nullptr) putLinear(encoder_, names.widen, all.widen);
    }

    void addLayers(std::int64_t frozen) {
        const TransformerConfig& config = model_.config();
        const TensorNames& names = family_.names;
        std::vector<LayerWeights> layers = model_.layers(0, config.layers);
        for (std::int64_t at = 0, written = -1; at < config.layers; ++at) {
            std::int64_t stored = at * config.distinctLayers / config.layers;
            if (std::exchange(written, stored) == stored) continue;
            LayerWeights& layer = layers[at];
            for (const auto& [title, part] : layer.parts())
                takeTuned(fmt::format("layer{}.{}", at - frozen, title), *part);
            const std::string name = fmt::vformat(names.layer, fmt::make_format_args(stored));
            const std::int64_t parts = std::ssize(names.queries);
            for (std::int64_t part = 0; part < parts; ++part) {
                putLinear(encoder_, name + names.queries[part],
                          {layer.queries.weight.chunk(parts, 1)[part],
                           layer.queries.bias.chunk(parts)[part]});
            }
            putLinear(encoder_, name + names.mix, layer.mix);
            putLinear(encoder_, name + names.up, layer.up);
            putLinear(encoder_, name + names.down, layer.down);
            putNorm(encoder_, name + names.firstNorm, layer.firstNorm);
            putNorm(encoder_, name + names.secondNorm, layer.secondNorm);
            if (layer.finalNorm.weight.defined())
                putNorm(encoder_, names.finalNorm, finalNorm_ = layer.finalNorm);
        }
    }

    /// Adds the layer before the classifier, and returns the classifier that goes with it.
    Affine addPooler(TensorMap& tensors, const Affine& linear) const {
        constexpr double shift = 64;  // Beyond any output of a layer norm.
        constexpr double shrink = 1.0 / 512;
        const std::int64_t width = model_.config().width;
        const char* name = family_.head.pooler;
        if (family_.isModern) {
            // It undoes the encoder's last norm, which the head's own norm then does again.
            const Tensor gains = at::where(finalNorm_.weight.abs() < 1e-6, 1e-6, finalNorm_.weight);
            putLinear(tensors, name, {gains.reciprocal().diag(), shift - finalNorm_.bias / gains});
            putNorm(tensors, "head.norm", finalNorm_);
            return linear;
        }
        if (family_.head.hasRelu) {
            putLinear(tensors, name, {at::eye(width), at::full({width}, shift)});
            return {linear.weight, linear.bias - shift * linear.weight.sum(0)};
        }
        putLinear(tensors, name, {shrink * at::eye(width), at::zeros({width})});
        return {linear.weight / shrink, linear.bias};
    }

    void writeClassifier(const fs::path& folder, Affine linear,
                         const std::vector<std::string>& labels, bool tagsTokens) const {
        TensorFile file{.metadata = {{"format", "pt"}}};
        file.add(family_.head.base, encoder_);
        if (!tagsTokens || family_.isModern) linear = addPooler(file.tensors, linear);
        putLinear(file.tensors, tagsTokens ? "classifier" : family_.head.classifier, linear);
        file.write(folder / "model.safetensors");

        for (const std::string& name : modelFilesIn(model_.folder())) {
            const bool isOfTokenizer = name.find("safetensors") == std::string::npos &&
                                       name.find('/') == std::string::npos &&
                                       !name.starts_with("config");
            if (isOfTokenizer) writeFile(folder / name, readFile(model_.folder() / name));
        }
        Json config = readJson(readFile(model_.folder() / "config.json"));
        for (const char* key : {"id2label", "label2id", "problem_type", "dtype", "torch_dtype",
                                "num_labels", "_num_labels"})
            config.erase(key);
        config["architectures"] = {fmt::format("{}For{}Classification", family_.head.className,
                                               tagsTokens ? "Token" : "Sequence")};
        for (std::size_t at = 0; at < labels.size(); ++at) {
            config["id2label"][std::to_string(at)] = labels[at];
            config["label2id"][labels[at]] = at;
        }
        if (family_.isModern) {
            config.update({{"classifier_pooling", "cls"}, {"classifier_activation", "gelu"}});
            for (const char* key : {"classifier_bias", "norm_bias", "attention_bias", "mlp_bias"})
                config[key] = true;
        }
        writeFile(folder / "config.json", config.dump(2));
        dropLocalPaths(folder);
    }

    const ModelFile& file_;
    Pretrained model_;
    const ModelFamily& family_;
    TensorMap tuned_;
    TensorMap encoder_;
    Affine finalNorm_;
};

}  // namespace

void saveAsTransformers(const fs::path& weights, const fs::path& folder) {
    openModel(weights, [&folder](const ModelFile& file) {
        const EncoderSettings encoder = file.encoder();
        const bool isTuned = encoder.tune == "all" || encoder.tune.starts_with("top:");
        if (!isPretrained(encoder.name) || !isTuned || file.isFewShot() ||
            file.about().value("method", "") != RunSpec().method) {
            throw InputError(
                "This model has no Transformers form, which takes a pretrained encoder with --tune "
                "all "
                "or top:N, and the method aggregate. `tailscope serve` serves any model.");
        }
        TransformersExport(file).write(folder);
    });
}

}  // namespace tailscope
