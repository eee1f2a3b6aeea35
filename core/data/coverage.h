#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/profile.h"

// The statistics that, with a `Profile`, make up Table 2 of "Chasing the Tail".

namespace tailscope {

/// The mean count per distinct utterance; absent when there are no utterances.
std::optional<double> repetitionOf(const Tally& tally);

/// The data set's labels that no row of a split or a segment has. Sorted.
struct MissingLabels {
    std::vector<std::string> intents;
    std::vector<std::string> slotTypes;
};

MissingLabels missingLabels(const Dataset& dataset, const Profile& profile, const Tally& tally);

}  // namespace tailscope
