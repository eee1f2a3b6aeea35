#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"

// What a model's insides say about segments (Kumar, Rumshisky and Gupta 2022, section 5.2). It is
// worked out as training ends, so that it outlasts the weights.

namespace tailscope {

struct Spread {
    double mean = 0;
    double deviation = 0;  ///< The sample standard deviation; 0 for one value.

    static Spread of(const std::vector<double>& values);
};

/// A row for each segment, and a column for each unit of a layer.
using MaskGrid = std::vector<std::vector<float>>;

struct MaskAnalysis {
    std::vector<Segment> segments;  ///< Of the grids' rows.

    /// How likely each unit is to be on. `slots` is empty without slots; where it depends on the
    /// token, it is the mean over the test tokens.
    MaskGrid intents;
    MaskGrid slots;

    /// How far each intent logit moved from where it started, and the mean of their sizes. Masks
    /// that have hardly moved are random ones.
    MaskGrid drift;
    double meanDrift = 0;

    /// Of the intent masks: the mean cosine distance between the segments' logits; the same between
    /// sampled masks; and the share of sampled units that are off. The last two over five draws.
    double m1 = 0;
    Spread m2;
    Spread m3;

    /// Test scores over ten trials in which each mask's units are shuffled, which keeps its share
    /// of units that are on. `Segment::None` holds "all".
    std::map<Segment, Spread> randomSemanticAccuracy;
    std::map<Segment, Spread> randomSlotF1;  ///< Empty without slots.
};

/// How well logistic regression tells an utterance's segment from its sentence embedding, in five
/// folds over dev and test rows, with the segments cut to one size.
struct Probe {
    std::int64_t n = 0;
    double chance = 0;
    double byRow = 0;        ///< A repeated utterance can be on both sides, and be memorised.
    double byUtterance = 0;  ///< It cannot.
};

/// A test row's sentence embedding on its first two principal components.
struct MapPoint {
    std::string id;
    float x = 0;
    float y = 0;
};

/// Empty for a run on data with no segments, on a growth split, or from another model.
struct ModelInspection {
    std::optional<MaskAnalysis> masks;  ///< For dmg, dmg++ and combined.
    std::optional<Probe> probe;         ///< Absent when a segment has under five utterances.
    std::vector<MapPoint> map;          ///< Up to 2,000.
};

}  // namespace tailscope
