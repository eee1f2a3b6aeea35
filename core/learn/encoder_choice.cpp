#include "core/learn/encoder_choice.h"

#include <charconv>
#include <format>

#include "core/base/cores.h"
#include "core/hub/models.h"
#include "core/learn/model_folders.h"
#include "core/learn/tensor/products.h"
#include "core/learn/transformer/pretrained.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// A batch of short utterances has too little work for more.
constexpr int mostThreads = 8;

bool isFolder(const std::string& encoder) {
    std::error_code ignored;
    return isPretrained(encoder) && fs::is_directory(encoder, ignored);
}

/// 0 when it is not top:N.
std::int64_t topLayers(std::string_view tune) {
    std::int64_t layers = 0;
    if (!tune.starts_with("top:")) return 0;
    return std::from_chars(tune.begin() + 4, tune.end(), layers).ptr == tune.end() ? layers : 0;
}

}  // namespace

std::vector<PlainEncoder> plainEncoders() {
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
             "Small, and for some 50 languages."},
            {"google-bert/bert-base-multilingual-cased", "Multilingual BERT", "104 languages."},
            {"FacebookAI/xlm-roberta-base", "XLM-R", "100 languages."}};
}

bool isPretrained(const std::string& encoder) {
    return !encoder.empty() && encoder != tinyEncoder;
}

std::string shortNameOf(const std::string& encoder) {
    if (encoder.empty()) return tinyEncoder;
    return encoder.substr(encoder.rfind('/') + 1);
}

Shape shapeOf(const std::string& encoder, const Task& task) {
    for (const PlainEncoder& plain : plainEncoders()) {
        if (plain.choice.name == encoder && !isFolder(encoder)) return plain.shape;
    }
    return Shape::read(fetchModelConfig(encoder, task), encoder);
}

void checkEncoderName(const std::string& encoder) {
    if (trimmed(encoder).empty() || firstInvalidUtf8(encoder))
        throw InputError("Name the encoder: tiny, a Hugging Face model, or a folder.");
}

void checkEncoder(const std::string& encoder, const std::string& tune, const Task& task) {
    if (isPretrained(encoder)) frozenLayersOf(tune, shapeOf(encoder, task), encoder);
}

void checkTune(const std::string& tune) {
    if (tune.empty() || tune == "all" || tune == "frozen" || topLayers(tune) > 0) return;
    throw InputError(std::format(
        "tune is '{}'. Write all, frozen, or top:N for the top N layers, as in top:2.", tune));
}

std::optional<std::int64_t> frozenLayersOf(const std::string& tune, const Shape& shape,
                                           const std::string& encoder) {
    if (shape.isCausal()) {
        throw InputError(std::format(
            "{} is a language model, for `enrich --perplexity`, and not an encoder. Choose a BERT, "
            "DistilBERT, RoBERTa, XLM-R or ALBERT model.",
            encoder));
    }
    if (tune.empty() || tune == "all") return std::nullopt;
    if (topLayers(tune) > shape.layers) {
        throw InputError(
            std::format("{0} has {1} layers, so {2} is too many. Write top:{1} or less.", encoder,
                        shape.layers, tune));
    }
    return shape.layers - topLayers(tune);
}

RunSpec settleEncoder(RunSpec spec) {
    if (spec.device == "cuda" && !hasCuda()) {
        throw InputError(
            "There is no CUDA device that this build can use. On a machine with an NVIDIA GPU, set "
            "TAILSCOPE_CUDA=1 and start with ./run; or use --device cpu.");
    }
    const bool parses = !spec.parser.empty();
    if (spec.encoder.empty())
        spec.encoder = spec.parser == "graph" ? plainEncoders().at(1).choice.name : tinyEncoder;
    const bool isPre = isPretrained(spec.encoder);
    if (isFolder(spec.encoder)) spec.encoder = fs::canonical(spec.encoder).string();
    if (spec.tune.empty()) spec.tune = parses ? "frozen" : "all";
    if (!isPre) spec.tune.clear();
    if (!isPre || spec.device == "auto") spec.device = isPre && hasCuda() ? "cuda" : "cpu";
    if (!parses && (!isPre || spec.tune == "frozen")) spec.precision = "fp32";
    if (spec.threads == 0)
        spec.threads = isPre || parses ? std::min(availableCores(), mostThreads) : 1;
    if (spec.precision == "bf16" && spec.device == "cpu" && !hasBf16()) {
        throw InputError(
            "This processor has no bf16 instructions, so bf16 would be slower. Use --precision "
            "fp32.");
    }
    return spec;
}

RunSpec settleModel(RunSpec spec, const Dataset& dataset) {
    const auto hasIntent = [](const Example& row) { return !row.intent.empty(); };
    if (spec.parser.empty() && dataset.hasPrograms() &&
        std::ranges::none_of(dataset.examples, hasIntent))
        spec.parser = isPretrained(spec.encoder) ? "graph" : "lstm";
    if (spec.parser.empty()) {
        if (!spec.vectors.empty() || spec.beam != RunSpec().beam || !spec.constraints)
            throw InputError(
                "vectors, beam and constraints are a parser's. Name it with --parser.");
    } else if (spec.method != RunSpec().method) {
        throw InputError(
            std::format("The method {} is for intents and slots. A parser trains with aggregate.",
                        spec.method));
    } else if (!spec.vectors.empty()) {
        std::error_code ignored;
        if (!fs::is_regular_file(spec.vectors, ignored))
            throw InputError(std::format("There is no file of word vectors at {}.", spec.vectors));
        spec.vectors = fs::canonical(spec.vectors).string();
    }
    return settleEncoder(std::move(spec));
}

std::string filesFingerprint(const RunSpec& spec) {
    std::string print = isFolder(spec.encoder) ? fingerprintOf(spec.encoder) : "";
    if (spec.vectors.empty()) return print;
    return std::format("{} {} {}", print, fs::file_size(spec.vectors),
                       fs::last_write_time(spec.vectors).time_since_epoch().count());
}

}  // namespace tailscope
