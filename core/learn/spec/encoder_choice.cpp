#include "core/learn/spec/encoder_choice.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fmt/format.h>

#include "core/hub/models.h"

namespace tailscope {
namespace {

/// The N of top:N, or 0 for any other value.
std::int64_t topLayers(std::string_view tune) {
    std::int64_t layers = 0;
    if (!tune.starts_with("top:")) return 0;
    return std::from_chars(tune.begin() + 4, tune.end(), layers).ptr == tune.end() ? layers : 0;
}

}  // namespace

const EncoderPreset& balancedPreset() {
    static const EncoderPreset preset{
        {"sentence-transformers/all-MiniLM-L6-v2", "Balanced", "MiniLM. English."},
        91'335'891,
        {"bert", 384, 6, 12, 1536}};
    return preset;
}

const EncoderPreset& multilingualPreset() {
    static const EncoderPreset preset{
        {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "Multilingual",
         "MiniLM, for about 50 languages."},
        479'724'000,
        {"bert", 384, 12, 12, 1536}};
    return preset;
}

std::string adviseMultilingual() {
    return fmt::format("The texts do not look English. Try the Multilingual encoder, {}.",
                       multilingualPreset().choice.name);
}

std::vector<EncoderPreset> encoderPresets() {
    return {{{tinyEncoder, "Instant", "No pretraining. Any language."}},
            balancedPreset(),
            {{"sentence-transformers/all-mpnet-base-v2", "Best", "MPNet. English."},
             438'439'000,
             {"mpnet", 768, 12, 12, 3072}},
            multilingualPreset()};
}

std::vector<Choice> suggestedEncoders() {
    return {{"ibm-granite/granite-embedding-small-english-r2", "Granite",
             "A small ModernBERT. English."},
            {"google-bert/bert-base-uncased", "BERT", "For fine-tuning on large data. English."},
            {"distilbert/distilbert-base-uncased", "DistilBERT", "Half of BERT-base."},
            {"google-bert/bert-base-cased", "BERT, cased", "The model of both papers."},
            {"FacebookAI/roberta-base", "RoBERTa", "English, cased."},
            {"google-bert/bert-base-multilingual-cased", "Multilingual BERT", "104 languages."},
            {"FacebookAI/xlm-roberta-base", "XLM-R", "100 languages."}};
}

bool isPretrained(const std::string& encoder) {
    return !encoder.empty() && encoder != tinyEncoder && encoder != vectorsEncoder;
}

bool isEncoderFolder(const std::string& encoder) {
    std::error_code ignored;
    return isPretrained(encoder) && std::filesystem::is_directory(encoder, ignored);
}

std::string shortNameOf(const std::string& encoder) {
    if (encoder.empty()) return tinyEncoder;
    return encoder.substr(encoder.rfind('/') + 1);
}

TransformerConfig transformerConfigOf(const std::string& encoder, const Task& task) {
    for (const EncoderPreset& preset : encoderPresets()) {
        if (preset.choice.name == encoder && !isEncoderFolder(encoder)) return preset.config;
    }
    return TransformerConfig::read(fetchModelConfig(encoder, task), encoder);
}

void checkEncoderName(const std::string& encoder) {
    if (trimmed(encoder).empty() || firstInvalidUtf8(encoder))
        throw InputError("Name the encoder: tiny, a Hugging Face model, or a folder.");
}

void checkEncoder(const std::string& encoder, const std::string& tune, const Task& task) {
    if (isPretrained(encoder)) frozenLayersOf(tune, transformerConfigOf(encoder, task), encoder);
}

void checkTune(const std::string& tune) {
    if (tune.empty() || tune == "all" || tune == "frozen" || isFewShot(tune) || topLayers(tune) > 0)
        return;
    throw InputError(
        fmt::format("tune is '{}'. Write few-shot, contrastive, all, frozen, or top:N for the top "
                    "N layers, as in top:2.",
                    tune));
}

std::optional<std::int64_t> frozenLayersOf(const std::string& tune, const TransformerConfig& config,
                                           const std::string& encoder) {
    if (config.isCausal()) {
        throw InputError(
            fmt::format("{} is a language model, for `enrich --perplexity`, and not an encoder. "
                        "Choose a {} model.",
                        encoder, describeEncoderFamilies()));
    }
    if (tune.empty() || tune == "all") return std::nullopt;
    if (tune == contrastiveTune)
        return config.layers - std::clamp<std::int64_t>(config.layers / 2, 1, 6);
    if (topLayers(tune) > config.layers) {
        throw InputError(
            fmt::format("{0} has {1} layers, so {2} is too many. Write top:{1} or less.", encoder,
                        config.layers, tune));
    }
    return config.layers - topLayers(tune);
}

}  // namespace tailscope
