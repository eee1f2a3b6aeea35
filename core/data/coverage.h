#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/profile.h"

// With a `Profile`, these make Table 2 of "Chasing the Tail".

namespace tailscope {

/// Traffic for each distinct utterance; absent when there is none.
std::optional<double> repetitionOf(const Tally& tally);

/// The data set's labels that no row of a split or a segment has. Sorted.
struct MissingLabels {
    std::vector<std::string> intents;
    std::vector<std::string> slotTypes;
};

MissingLabels missingLabels(const Dataset& dataset, const Profile& profile, const Tally& tally);

}  // namespace tailscope
