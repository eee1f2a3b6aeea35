#pragma once

// One map of a data set's rows and a log's.

#include "core/workbench/traffic/discovery.h"

namespace tailscope {

struct UtteranceMap {
    static constexpr std::size_t mostFound = 50;  ///< By a search for a meaning.

    struct Region {
        std::string name;
        Position centre;
        std::size_t size = 0;
    };

    TrafficPtr traffic;
    // These two have an entry for each point of the traffic's index.
    std::vector<Position> positions;

    /// Whether the run was right; absent for a row that it has no scored answer to.
    std::vector<std::optional<bool>> isRight;

    /// By community. It is named as a topic, unless the training rows cover it: then for an intent.
    std::vector<Region> regions;
    EvaluationPtr evaluation;  ///< Of the run's main split; may be null.

    /// The regions that most deserve a name in sight: the first topics, and then the largest.
    [[nodiscard]] std::vector<std::size_t> regionsByWeight() const;

    /// The points whose text has these words, ignoring case.
    [[nodiscard]] Points withText(const std::string& words) const;
};

using MapPtr = std::shared_ptr<const UtteranceMap>;

MapPtr drawMap(Workspace& workspace, TrafficPtr traffic, const Task& task = {});

}  // namespace tailscope
