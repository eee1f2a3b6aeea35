#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"
#include "core/data/domains.h"

// How a model's internal representations differ by segment (Kumar, Rumshisky and Gupta 2022,
// section 5.2). It is computed when training ends, so it remains after the weights are deleted.

namespace tailscope {

/// A row for each segment, and a column for each unit of a layer.
using MaskGrid = std::vector<std::vector<float>>;

struct MaskAnalysis {
    std::vector<Domain> segments;  ///< The segment or domain of each row of the grids.

    /// How likely each unit is to be on. `slots` is empty without slots; where it depends on the
    /// token, it is the mean over the test tokens.
    MaskGrid intents;
    MaskGrid slots;

    /// How far each intent mask logit moved from its initial value, and the mean absolute drift.
    /// Masks that have hardly moved are still random.
    MaskGrid drift;
    double meanDrift = 0;

    /// Metrics of the intent masks. m1: the mean cosine distance between the segments' logits. m2:
    /// the same between sampled masks. m3: the share of sampled units that are off. m2 and m3 use
    /// five draws.
    double m1 = 0;
    Spread m2;
    Spread m3;

    /// Test scores over ten trials in which each mask's units are shuffled, which keeps its share
    /// of units that are on. `Segment::None` holds "all".
    std::map<Segment, Spread> randomSemanticAccuracy;
    std::map<Segment, Spread> randomSlotF1;  ///< Empty without slots.
};

/// The accuracy of logistic regression at predicting an utterance's segment from its sentence
/// embedding, in five folds over dev and test rows, with the segments subsampled to equal size.
struct Probe {
    std::int64_t n = 0;
    double chance = 0;
    double byRow = 0;         ///< Folds split by row, so repeated utterances can be memorised.
    double byUtterance = 0;   ///< Folds split by utterance, so they cannot.
    std::int64_t fewest = 0;  ///< Distinct utterances in the smallest of a column's domains.
};

/// Empty for a run on data with no segments or domains, on a growth split, or from another model.
struct ModelInspection {
    std::optional<MaskAnalysis> masks;  ///< For dmg, dmg++ and combined.
    std::optional<Probe> probe;         ///< Absent when a segment has under five utterances.
};

}  // namespace tailscope
