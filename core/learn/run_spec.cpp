#include "core/learn/run_spec.h"

#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

void checkName(std::string_view kind, const std::string& name, const std::vector<Choice>& choices) {
    std::vector<std::string> names;
    for (const Choice& choice : choices) {
        if (choice.name == name) return;
        names.push_back(choice.name);
    }
    throw InputError(unknownChoice(kind, name, names));
}

template <typename Number>
void checkRange(std::string_view what, std::optional<Number> value, Number least, Number most) {
    if (!value || (*value >= least && *value <= most)) return;
    throw InputError(
        std::format("The {} must be from {} to {}, not {}.", what, least, most, *value));
}

template <typename Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace

void validate(const RunSpec& spec) {
    checkName("method", spec.method, methodChoices());
    checkName("encoder", spec.encoder, encoderChoices());
    checkName("preset", spec.preset, presetChoices());
    checkRange("number of epochs", spec.epochs, 1, 10'000);
    checkRange("batch size", spec.batchSize, 1, 8192);
    checkRange("learning rate", spec.learningRate, 1e-9, 1.0);
    checkRange("number of folds", spec.folds, 2, 50);
    checkRange<int>("number of threads", spec.threads, 1, 256);
}

Json toJson(const RunSpec& spec) {
    return {{"method", spec.method},
            {"encoder", spec.encoder},
            {"preset", spec.preset},
            {"seed", spec.seed},
            {"epochs", orNull(spec.epochs)},
            {"batch-size", orNull(spec.batchSize)},
            {"learning-rate", orNull(spec.learningRate)},
            {"folds", orNull(spec.folds)},
            {"threads", spec.threads}};
}

}  // namespace tailscope
