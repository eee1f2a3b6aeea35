#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace tailscope {

/// Everything that decides a run's predictions, apart from its data.
struct RunSpec {
    std::string method = "aggregate";
    std::string encoder = "tiny";
    std::string preset = "standard";
    std::uint64_t seed = 1;
    std::optional<int> epochs;           ///< Else the preset's, which suit the size of the data.
    std::optional<int> batchSize;        ///< Likewise.
    std::optional<double> learningRate;  ///< Likewise.
    /// Cross-validate on the training rows. Without it, only data with no test set is, in five.
    std::optional<int> folds;
    int threads = 1;

    bool operator==(const RunSpec&) const = default;
};

/// A name that a spec can hold, as menus and `--help` show it.
struct Choice {
    std::string name;
    std::string title;
    std::string description;  ///< One sentence.
};

std::vector<Choice> presetChoices();
std::vector<Choice> methodChoices();
std::vector<Choice> encoderChoices();

/// Throws InputError for an unknown name or a number out of range.
void validate(const RunSpec& spec);

/// A flat object with the keys of `train`'s flags.
Json toJson(const RunSpec& spec);

}  // namespace tailscope
