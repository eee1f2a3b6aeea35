#include "core/learn/spec/hyperparameters.h"

#include <algorithm>

#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/recipe.h"

namespace tailscope {

const std::vector<Hyperparameter>& hyperparameterTable() {
    static const std::vector<std::string> masked{"dmg", "dmg++", "combined"};
    static const std::vector<std::string> adversarial{"ot", "combined"};
    static const std::vector<std::string> recommended{"recommended"};
    static const std::vector<Hyperparameter> table{
        // A pretrained encoder has fewer epochs to learn them in, and made-up phrases cost it
        // accuracy on SNIPS dev.
        {.name = "new-values",
         .help = "The share of training rows that are given new slot values",
         .value = 0.8,
         .max = 1,
         .paperValue = 0,
         .pretrainedValue = 0.3},
        {.name = "word-mix",
         .help = "The chance that a word of a new slot value is from another value",
         .value = 0.5,
         .max = 1,
         .pretrainedValue = 0},

        {"head-share", {"multihead"}, "The weight of a segment's own heads", 0.25, 0, 10},

        {"overlap-weight", masked, "The penalty on the overlap of segments' masks", 0.1, 0, 100},
        // At the paper's 5e-5 a logit can move about 0.1 in a whole run, and would stay random.
        // From 0.01 up the masks harden early, which costs 3 points on SNIPS dev.
        {"mask-rate", masked, "The learning rate of the masks", 0.002, 0, 1},

        // One step of the slot critic costs more than a step of `tiny`. Shen et al. 2018 take 5.
        {"critic-steps", adversarial, "The critics' steps on each batch", 1, 1, 100, true, 5},
        // A batch has about three head rows, whose mean is mostly noise. With `tiny`, a weight of 1
        // costs 5 points on SNIPS dev.
        {"transport-weight", adversarial, "The penalty on the distance between segments", 0.1, 0,
         100, false, 1},
        {"critic-rate", adversarial, "The learning rate of the critics", 3e-3, 0, 1},
        {"gradient-penalty", adversarial, "The weight of the critics' gradient penalty", 10, 0,
         1000},

        {"dro-step", {"dro-online"}, "The step size of the groups' weights", 0.01, 0, 1},

        // Chosen on held-out rows of HWU, with the paper's five intents. F1 peaks at a bias
        // slightly larger than the one that balances the class prior.
        {"max-shortfall", recommended, "The cap on a symbol's shortfall in rows", 64, 1, 10'000},
        {"bias-strength", recommended, "Multiplies the bias on the intent's logit", 1.25, 0, 10},
        {"insertion-rate", recommended, "The chance of a random word before each word", 0.2, 0, 1},
    };
    return table;
}

bool Hyperparameter::appliesTo(const RunSpec& spec) const {
    if (owners.empty()) return spec.task() == TaskKind::Intents && spec.model.empty();
    return std::ranges::count(owners, spec.method) + std::ranges::count(owners, spec.remedy) > 0;
}

double Hyperparameter::defaultFor(const RunSpec& spec) const {
    if (paperValue && usesPaperPreset(spec)) return *paperValue;
    return pretrainedValue && isPretrained(spec.encoder) ? *pretrainedValue : value;
}

Hyperparameters hyperparametersOf(const RunSpec& spec) {
    Hyperparameters values = spec.hyperparameters;
    for (const Hyperparameter& each : hyperparameterTable()) {
        if (each.appliesTo(spec)) values.emplace(each.name, each.defaultFor(spec));
    }
    return values;
}

double newValueShareOf(const RunSpec& spec) {
    const bool readsAnew = !isPretrained(spec.encoder) || spec.tune == "all";
    return readsAnew ? hyperparametersOf(spec)["new-values"] : 0;
}

void dropUnusedHyperparameters(RunSpec& spec) {
    for (const Hyperparameter& each : hyperparameterTable()) {
        if (!each.appliesTo(spec)) spec.hyperparameters.erase(each.name);
    }
}

}  // namespace tailscope
