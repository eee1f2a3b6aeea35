#include "core/learn/spec/resolve.h"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>

#include "core/base/cores.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/learn/spec/settings.h"
#include "core/learn/spec/tune_choice.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// A batch of short utterances has too little work for more threads.
constexpr int mostThreads = 8;

}  // namespace

std::vector<Choice> precisionChoices() {
    return {{"fp32", "fp32", "Full precision."},
            {"bf16", "bf16", "Faster matrix products in training, where the hardware has them."}};
}

std::vector<Choice> deviceChoices() {
    return {{"auto", "Automatic", "A GPU if there is one."},
            {"cpu", "CPU", "Never a GPU."},
            {"cuda", "GPU", "An NVIDIA GPU, in a build for CUDA."}};
}

Hardware Hardware::local() {
    return {hasCuda(), tailscope::hasBf16(),
            "There is no CUDA device that this build can use. On a machine with an NVIDIA GPU, set "
            "TAILSCOPE_CUDA=1 and start with ./run; or use --device cpu."};
}

void Hardware::check(const RunSpec& spec) const {
    if (spec.device == "cuda" && !hasGpu) throw InputError(howToGetAGpu);
    if (spec.precision == "bf16" && spec.device == "cpu" && !hasBf16) {
        throw InputError(
            "This CPU has no bf16 instructions, so bf16 would be slower. Use --precision "
            "fp32.");
    }
}

int defaultThreads() {
    return std::min(availableCores(), mostThreads);
}

RunSpec resolveEncoder(RunSpec spec, const Hardware& hardware) {
    hardware.check({.device = spec.device});
    const bool parses = spec.task() == TaskKind::Programs;
    if (spec.encoder.empty())
        spec.encoder = spec.parser == "graph" ? balancedPreset().choice.name : tinyEncoder;
    const bool pretrained = isPretrained(spec.encoder);
    if (isEncoderFolder(spec.encoder)) spec.encoder = fs::canonical(spec.encoder).string();
    if (spec.tune.empty()) spec.tune = parses ? "frozen" : "all";
    if (!pretrained && parses) spec.tune.clear();
    if (!pretrained && !parses) spec.tune = isFewShot(spec.tune) ? fewShotTune : "all";
    if (!pretrained || spec.device == "auto")
        spec.device = pretrained && hardware.hasGpu ? "cuda" : "cpu";
    if (!parses && (!pretrained || spec.tune == "frozen" || spec.tune == fewShotTune))
        spec.precision = "fp32";
    if (spec.threads == 0)
        spec.threads = pretrained || parses || isFewShot(spec.tune) ? defaultThreads() : 1;
    hardware.check(spec);
    return spec;
}

ResolvedSpec resolveModel(RunSpec spec, const Dataset& dataset, const Hardware& hardware) {
    validate(spec);
    if (spec.remedy == "upsample-adaptive" && !spec.baseSize && !spec.model.empty())
        spec.baseSize = defaultBaseSize(spec.task());
    if (!spec.model.empty()) {
        spec.model = fs::weakly_canonical(fs::absolute(spec.model)).string();
        spec.threads = 0;
        return ResolvedSpec(std::move(spec));
    }
    const auto hasIntent = [](const Example& row) { return !row.intent.empty(); };
    if (spec.parser.empty() && dataset.hasPrograms() &&
        std::ranges::none_of(dataset.examples, hasIntent))
        spec.parser = isPretrained(spec.encoder) ? "graph" : "lstm";
    if (spec.encoder == vectorsEncoder && (dataset.hasSlots() || !spec.parser.empty()))
        throw InputError(
            "The encoder vectors has one vector for a whole row, so it cannot learn slots or "
            "programs.");
    if (spec.task() == TaskKind::Intents) {
        if (!spec.vectors.empty() || spec.beam != RunSpec().beam || !spec.constraints)
            throw InputError(
                "vectors, beam and constraints apply only to a parser. Name one with --parser.");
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
    if (const std::string setting = networkSettingIn(spec);
        isFewShot(spec.tune) && !setting.empty()) {
        throw InputError(fmt::format(
            "The few-shot learner cannot use {}. Leave tune unset, or set it to all.", setting));
    }
    if (spec.tune == fewShotTune && (spec.epochs || spec.batchSize || spec.learningRate) &&
        !dataset.hasSlots())
        throw InputError(
            "The few-shot learner has no epochs, batch size or learning rate. Leave them unset, or "
            "set tune to all.");
    if (spec.task() == TaskKind::Intents && spec.tune.empty())
        spec.tune = chooseTune(spec, dataset).tune;
    if (spec.remedy == "upsample-adaptive" && !spec.baseSize)
        spec.baseSize = defaultBaseSize(spec.task());
    const Hyperparameters defaults = hyperparametersOf({.method = spec.method,
                                                        .encoder = spec.encoder,
                                                        .preset = spec.preset,
                                                        .remedy = spec.remedy});
    std::erase_if(spec.hyperparameters,
                  [&defaults](const auto& each) { return defaults.at(each.first) == each.second; });
    return ResolvedSpec(resolveEncoder(std::move(spec), hardware));
}

std::string filesFingerprint(const RunSpec& spec) {
    std::string print = isEncoderFolder(spec.encoder) ? fingerprintOf(spec.encoder) : "";
    if (spec.vectors.empty()) return print;
    return fmt::format("{} {} {}", print, fs::file_size(spec.vectors),
                       fs::last_write_time(spec.vectors).time_since_epoch().count());
}

}  // namespace tailscope
