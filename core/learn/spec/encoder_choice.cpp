#include "core/learn/spec/encoder_choice.h"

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

std::vector<EncoderPreset> encoderPresets() {
    return {{{tinyEncoder, "Instant", "A small network, trained from scratch."}},
            {{"sentence-transformers/all-MiniLM-L6-v2", "Balanced", "MiniLM, fine-tuned. English."},
             91'335'585,
             {"bert", 384, 6, 12, 1536}},
            {{"google-bert/bert-base-uncased", "Best", "BERT-base, fine-tuned. English."},
             440'916'448,
             {"bert", 768, 12, 12, 3072}}};
}

std::vector<Choice> suggestedEncoders() {
    return {{"distilbert/distilbert-base-uncased", "DistilBERT", "Half of BERT-base."},
            {"google-bert/bert-base-cased", "BERT, cased", "The model of both papers."},
            {"FacebookAI/roberta-base", "RoBERTa", "English, cased."},
            {"sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "Multilingual MiniLM",
             "Small, and for about 50 languages."},
            {"google-bert/bert-base-multilingual-cased", "Multilingual BERT", "104 languages."},
            {"FacebookAI/xlm-roberta-base", "XLM-R", "100 languages."}};
}

bool isPretrained(const std::string& encoder) {
    return !encoder.empty() && encoder != tinyEncoder;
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
    if (tune.empty() || tune == "all" || tune == "frozen" || topLayers(tune) > 0) return;
    throw InputError(fmt::format(
        "tune is '{}'. Write all, frozen, or top:N for the top N layers, as in top:2.", tune));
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
    if (topLayers(tune) > config.layers) {
        throw InputError(
            fmt::format("{0} has {1} layers, so {2} is too many. Write top:{1} or less.", encoder,
                        config.layers, tune));
    }
    return config.layers - topLayers(tune);
}

}  // namespace tailscope
