#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/growth.h"
#include "core/analysis/dilution/triggers.h"

namespace tailscope {

inline constexpr auto tinyEncoder = "tiny";
/// It reads each row's own `vector`, and not its text.
inline constexpr auto vectorsEncoder = "vectors";

/// What a model predicts.
enum class TaskKind : std::uint8_t {
    Intents,  ///< An intent, and slots if the data has them.
    Programs,
};

/// Everything that decides a run's predictions, apart from its data. Each member has a row in
/// settings.cpp, which says what it means, its range, and what happens when it is not set.
struct RunSpec {
    std::string method = "aggregate";
    std::string encoder;
    std::string preset = "standard";
    std::uint64_t seed = 1;
    std::optional<int> epochs;
    std::optional<int> batchSize;
    std::optional<double> learningRate;
    std::optional<int> folds;
    int threads = 0;

    std::string tune;

    /// A model file, whose commands then train and predict in place of all the settings of a
    /// network.
    std::string model;

    std::string domains;  ///< A column whose values replace head, body and tail.
    std::string holdOut;  ///< One of those values.

    // For a pretrained encoder.
    std::string precision = "fp32";
    std::string device = "auto";

    // For programs.
    std::string parser;
    std::string vectors;
    int beam = 5;
    bool constraints = true;

    // For a growth split; see core/analysis/dilution/growth.h.
    std::string symbol;
    std::optional<std::int64_t> keep;
    std::optional<std::int64_t> size;
    std::optional<GrowthOrder> order;
    Triggers triggers;

    std::string remedy = "none";
    std::string focus;  ///< The setting `for`.
    int upsampleFactor = 32;
    std::optional<std::int64_t> baseSize;

    /// The method's and the remedy's hyperparameters that differ from their defaults.
    std::map<std::string, double> hyperparameters;

    [[nodiscard]] TaskKind task() const {
        return parser.empty() ? TaskKind::Intents : TaskKind::Programs;
    }

    bool operator==(const RunSpec&) const = default;
};

/// A checked spec, with everything filled in that the data and the hardware decide. Equal runs
/// have equal resolved specs. The epochs, batch size and learning rate may still be unset: those
/// follow from the rows of each fold, in a `Recipe`.
struct ResolvedSpec : RunSpec {
    explicit ResolvedSpec(RunSpec spec = {}) : RunSpec(std::move(spec)) {}
};

/// A name that a spec can hold, as menus and `--help` show it.
struct Choice {
    std::string name;
    std::string title;
    std::string description;  ///< One sentence.
};

std::vector<Choice> presetChoices();
std::vector<Choice> methodChoices();
std::vector<Choice> parserChoices();
std::vector<Choice> precisionChoices();
std::vector<Choice> deviceChoices();
std::vector<Choice> remedyChoices();

}  // namespace tailscope
