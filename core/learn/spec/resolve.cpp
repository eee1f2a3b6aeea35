#include "core/learn/spec/resolve.h"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

#include "core/base/cores.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// A batch of short utterances has too little work for more.
constexpr int mostThreads = 8;

}  // namespace

RunSpec resolveEncoder(RunSpec spec) {
    if (spec.device == "cuda" && !hasCuda()) {
        throw InputError(
            "There is no CUDA device that this build can use. On a machine with an NVIDIA GPU, set "
            "TAILSCOPE_CUDA=1 and start with ./run; or use --device cpu.");
    }
    const bool parses = !spec.parser.empty();
    if (spec.encoder.empty())
        spec.encoder = spec.parser == "graph" ? encoderPresets().at(1).choice.name : tinyEncoder;
    const bool isPre = isPretrained(spec.encoder);
    if (isEncoderFolder(spec.encoder)) spec.encoder = fs::canonical(spec.encoder).string();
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

RunSpec resolveModel(RunSpec spec, const Dataset& dataset) {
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
            fmt::format("The method {} is for intents and slots. A parser trains with aggregate.",
                        spec.method));
    } else if (!spec.vectors.empty()) {
        std::error_code ignored;
        if (!fs::is_regular_file(spec.vectors, ignored))
            throw InputError(fmt::format("There is no file of word vectors at {}.", spec.vectors));
        spec.vectors = fs::canonical(spec.vectors).string();
    }
    return resolveEncoder(std::move(spec));
}

std::string filesFingerprint(const RunSpec& spec) {
    std::string print = isEncoderFolder(spec.encoder) ? fingerprintOf(spec.encoder) : "";
    if (spec.vectors.empty()) return print;
    return fmt::format("{} {} {}", print, fs::file_size(spec.vectors),
                       fs::last_write_time(spec.vectors).time_since_epoch().count());
}

}  // namespace tailscope
