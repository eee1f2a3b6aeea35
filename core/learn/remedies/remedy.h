#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/learn/spec/choice_table.h"
#include "core/learn/spec/hyperparameters.h"

// Remedies for dilution (Stengel-Eskin et al. 2022). A remedy changes which rows are in the
// training set, how often they are drawn, or how a batch's losses are weighted. `recommended` does
// more; see recommended.h.

namespace tailscope {

/// Weights the losses of a batch's rows. This base class takes their mean.
class LossWeighting {
public:
    virtual ~LossWeighting() = default;

    /// `rows` are positions among the training rows. Training minimises the weighted sum.
    virtual std::vector<float> weigh(std::span<const std::size_t> rows,
                                     std::span<const float> losses);

    /// The values that a checkpoint must save and restore.
    virtual std::span<double> state() { return {}; }
};

/// The symbol's rows in a training set before any remedy. Draws are per epoch.
struct KeptShare {
    double rows = 0;
    double draws = 0;
    double otherDraws = 0;
};

/// A row of the table in remedies.cpp. A null function leaves its part of training as it is.
struct RemedyKind {
    ChoiceText choice;
    bool needsSymbol = true;
    /// Whether a row without the symbol stays out of the growth split.
    bool (*skips)(const RunSpec&, const Example&) = nullptr;
    /// The oversampling factor of the symbol's rows.
    double (*repeats)(const RunSpec&, const KeptShare&) = nullptr;
    /// Takes each training row's group, numbered from 0.
    std::unique_ptr<LossWeighting> (*weighting)(std::vector<int> groups,
                                                const Hyperparameters&) = nullptr;
};

/// Throws InputError for an unknown name.
const RemedyKind& remedyNamed(const std::string& name);

/// Applies the spec's remedy to the `draws` of each of the `training` rows.
void repeatKeptRows(const RunSpec& spec, const Dataset& dataset, const Rows& training,
                    std::vector<double>& draws);

/// The groups are the intents; for a slot type or a function, the rows with it and those without.
std::unique_ptr<LossWeighting> makeLossWeighting(const RunSpec& spec, const Dataset& dataset,
                                                 const Rows& training);

inline std::int64_t defaultBaseSize(TaskKind task) {
    return task == TaskKind::Programs ? 5000 : 750;
}

std::unique_ptr<LossWeighting> makeWorstGroup(std::vector<int> groups,
                                              const Hyperparameters& values);
std::unique_ptr<LossWeighting> makeOnlineGroups(std::vector<int> groups,
                                                const Hyperparameters& values);

}  // namespace tailscope
