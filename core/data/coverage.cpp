#include "core/data/coverage.h"

#include <algorithm>
#include <set>

namespace tailscope {

std::optional<double> repetitionOf(const Tally& tally) {
    if (tally.distinct == 0) return std::nullopt;
    return static_cast<double>(tally.examples) / static_cast<double>(tally.distinct);
}

MissingLabels missingLabels(const Dataset& dataset, const Profile& profile, const Tally& tally) {
    std::set<std::string> intents;
    std::set<std::string> slotTypes;
    for (const std::size_t row : tally.rows) {
        intents.insert(dataset.examples[row].intent);
        for (const Slot& slot : dataset.examples[row].slots) slotTypes.insert(slot.label);
    }
    MissingLabels missing;
    std::ranges::set_difference(profile.intents, intents, std::back_inserter(missing.intents));
    std::ranges::set_difference(profile.slotTypes, slotTypes,
                                std::back_inserter(missing.slotTypes));
    return missing;
}

}  // namespace tailscope
