#pragma once

// What a log has that a model lacks.

#include <optional>
#include <string>
#include <vector>

#include "core/learn/traffic/topics.h"
#include "core/store/workspace.h"
#include "core/workbench/traffic/log_labels.h"

namespace tailscope {

struct TrafficRequest {
    DatasetRef log;       ///< It may have no name, for a map of the labelled rows alone.
    std::string run;      ///< May be empty.
    DatasetRef labelled;  ///< Default: the run's data set, or none.
    /// `tiny` for n-grams alone. Default: the run's, or one that needs no download.
    std::string encoder;

    bool operator==(const TrafficRequest&) const = default;
};

/// A log beside the rows that a model learned from. The few-shot learner, fitted to those rows,
/// stands in for the model, which may be another tool's. None of this depends on the log's labels,
/// so topics keep their names while it is labelled.
struct Traffic {
    IndexPtr index;
    std::optional<Run> run;
    std::vector<Guess> guesses;  ///< By point; only the log's are filled in.
    std::vector<Topic> topics;   ///< Covered or not.

    /// Says that the log was sampled, if it was.
    [[nodiscard]] std::string note() const;
};

using TrafficPtr = std::shared_ptr<const Traffic>;

TrafficPtr readTraffic(Workspace& workspace, const TrafficRequest& request, const Task& task = {});

struct Discovery {
    std::vector<Topic> topics;  ///< With only their open rows, and the traffic of those.
    std::string summary;        ///< One sentence.
};

/// The topics that the model does not cover or, given an `earlier` log, those that have grown.
Discovery discover(Workspace& workspace, const Traffic& traffic, const DatasetRef& earlier = {},
                   const Task& task = {});

/// The topic's most typical rows, each of another wording.
std::vector<std::string> examplesOf(const Traffic& traffic, const Topic& topic, std::size_t most);

}  // namespace tailscope
