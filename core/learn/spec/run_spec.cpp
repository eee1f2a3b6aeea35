#include "core/learn/spec/run_spec.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {
namespace {

template <typename Number>
void checkRange(std::string_view what, std::optional<Number> value, Number least, Number most) {
    if (!value || (*value >= least && *value <= most)) return;
    throw InputError(
        fmt::format("The {} must be from {} to {}, not {}.", what, least, most, *value));
}

}  // namespace

std::vector<Choice> precisionChoices() {
    return {{"fp32", "fp32", "Full precision."},
            {"bf16", "bf16", "Faster matrix products in training, where the hardware has them."}};
}

std::vector<Choice> deviceChoices() {
    return {{"auto", "Automatic", "A GPU if there is one."},
            {"cpu", "Processor", "Never a GPU."},
            {"cuda", "GPU", "An NVIDIA GPU, in a build for CUDA."}};
}

void checkChoice(std::string_view kind, const std::string& name,
                 const std::vector<Choice>& choices) {
    std::vector<std::string> names;
    for (const Choice& choice : choices) {
        if (choice.name == name) return;
        names.push_back(choice.name);
    }
    throw InputError(unknownChoice(kind, name, names));
}

void validate(const RunSpec& spec) {
    checkChoice("method", spec.method, methodChoices());
    if (!spec.encoder.empty()) checkEncoderName(spec.encoder);
    if (!spec.parser.empty()) checkChoice("parser", spec.parser, parserChoices());
    checkRange<int>("beam", spec.beam, 1, 100);
    checkTune(spec.tune);
    checkChoice("precision", spec.precision, precisionChoices());
    checkChoice("device", spec.device, deviceChoices());
    checkChoice("preset", spec.preset, presetChoices());
    checkRange("number of epochs", spec.epochs, 1, 10'000);
    checkRange("batch size", spec.batchSize, 1, 8192);
    checkRange("learning rate", spec.learningRate, 1e-9, 1.0);
    checkRange("number of folds", spec.folds, 2, 50);
    checkRange<int>("number of threads", spec.threads, 0, 256);
    checkRange<std::int64_t>("number of rows kept", spec.keep, 1, 1'000'000'000);
    checkRange<int>("upsampling factor", spec.upsampleFactor, 1, 10'000);
    checkRange<std::int64_t>("base size", spec.baseSize, 2, 1'000'000'000);

    const bool remedyNeedsSymbol = remedyNamed(spec.remedy).needsSymbol;
    if (!spec.focus.empty() && !spec.symbol.empty())
        throw InputError(
            "--for is for the data as it is, and --symbol for a growth split. Give one.");
    if (!spec.focus.empty() && spec.remedy != recommendedRemedy)
        throw InputError("--for names the symbol that --remedy recommended treats. Add that.");
    if (!spec.symbol.empty()) return;
    if (remedyNeedsSymbol) {
        throw InputError(fmt::format(
            "The remedy {} works on one intent, slot type or function. Name it with --symbol.",
            spec.remedy));
    }
    if (spec.keep || spec.size || spec.order || !spec.triggers.empty()) {
        throw InputError(
            "keep, size, order and triggers describe a growth split. Name its intent, slot type or "
            "function with --symbol.");
    }
}

}  // namespace tailscope
