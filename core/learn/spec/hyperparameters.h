#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// A number inside a method or a remedy, which `--set NAME=VALUE` changes.
struct Hyperparameter {
    std::string name;
    std::vector<std::string> owners;  ///< The methods or remedies that read it; none means all.
    std::string help;
    double value = 0;  ///< The default.
    double min = 0;
    double max = 0;
    bool isWhole = false;
    std::optional<double> paperValue;  ///< The default under the papers' presets, if it differs.
    std::optional<double> pretrainedValue;  ///< Likewise for a pretrained encoder.

    [[nodiscard]] bool appliesTo(const RunSpec& spec) const;
    [[nodiscard]] double defaultFor(const RunSpec& spec) const;
};

const std::vector<Hyperparameter>& hyperparameterTable();

using Hyperparameters = std::map<std::string, double>;

/// The value of each one that the spec's method or remedy reads.
Hyperparameters hyperparametersOf(const RunSpec& spec);

/// The share of training draws that get new slot values. It is 0 where frozen layers have read the
/// rows beforehand.
double newValueShareOf(const RunSpec& spec);

/// Call it after changing a spec's method or remedy.
void dropUnusedHyperparameters(RunSpec& spec);

}  // namespace tailscope
