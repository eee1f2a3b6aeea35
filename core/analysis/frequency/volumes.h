#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// An entity's search volume; absent when it is unknown.
using EntityVolume = std::function<std::optional<double>(std::string_view entity)>;

struct Volumes {
    std::vector<double> ofRow;
    std::size_t unknownRows = 0;  ///< Rows with no known entity, which got the median volume.
    bool fromWords = false;       ///< The data has no slots, so its words stood in for entities.
};

/// The slot values, or the words if the data has no slots, normalised by `keywordOf`. The most
/// frequent come first, so that a truncated list still ranks most of the data.
std::vector<std::string> listEntities(const Dataset& dataset);

/// A row's volume is the mean over its slot values, and absent when none of them is known.
std::vector<std::optional<double>> knownVolumesOf(const Dataset& dataset,
                                                  const EntityVolume& volumeOf);

/// Gives the median to the rows whose volume is absent. Throws InputError when none is above 0.
Volumes fillVolumes(const Dataset& dataset, const std::vector<std::optional<double>>& volumes);

}  // namespace tailscope
