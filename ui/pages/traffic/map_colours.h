#pragma once

#include "core/workbench/traffic/utterance_map.h"
#include "ui/charts/chart.h"

namespace tailscope::ui {

/// In the order in which they are offered.
enum class MapColours : std::uint8_t { Intent, Topic, Source, Segment, Result };

/// The map's points, legend and names of regions.
PointMap pointMapOf(const MapPtr& map, MapColours colouring);

}  // namespace tailscope::ui
