#pragma once

#include <string>
#include <vector>

#include "core/analysis/frequency/traffic_sample.h"
#include "core/analysis/review/queues.h"
#include "core/store/workspace.h"

// From a log to a test set: sample it, confirm a model's labels, and weigh what was confirmed.

namespace tailscope {

inline constexpr std::size_t trafficQueueSize = 400;

/// Marks the ids of the rows that came from a log.
inline constexpr std::string_view logIdPrefix = "log-";

/// Each throws InputError for a data set of the other kind.
DatasetPtr loadLog(Workspace& workspace, const DatasetRef& ref);
DatasetPtr loadLabelled(Workspace& workspace, const DatasetRef& ref);

Dataset withPendingLabels(Workspace& workspace, const Dataset& log);

/// The label for a log's out-of-scope rows: the data set's, else the log's, else `out_of_scope`.
std::string outOfScopeLabel(const Dataset& log, const Dataset& labelled);

/// Makes a log's rows fit the data set that they go into, which may gain an out-of-scope label.
void fitLabels(std::vector<Example>& rows, const Dataset& log, Dataset& labelled, const Task& task);

struct TrafficQueue {
    /// Only the sampled rows, under the log's name and version, with the labels that are proposed.
    DatasetPtr proposals;
    std::vector<ReviewItem> items;  ///< A confidence of 0 is unknown.
};

/// The next rows of the log's sample that have neither a label nor a decision. They get the intents
/// and slots that `run` predicts or, with no run, the intents in the log.
TrafficQueue trafficQueue(Workspace& workspace, const Dataset& log, const std::string& run,
                          std::size_t size = trafficQueueSize, const Task& task = {});

/// A log starts with no intents of its own, so those of the other data sets count too. Sorted.
std::vector<std::string> intentsForLog(Workspace& workspace, const Dataset& log);

/// The log's labelled rows with their weights, including pending decisions.
WeightedSample confirmedSample(Workspace& workspace, const Dataset& log);

/// Caveats on the test set's scores; may be empty.
std::vector<std::string> cautionsOn(const WeightedSample& sample);

struct TestSetRequest {
    DatasetRef log;
    /// The labelled data set whose test split it becomes; with no name, the test set stands alone.
    DatasetRef into;
    /// The result's name. Default: the next version of `into`.
    std::string name;
};

struct TestSet {
    DatasetPtr dataset;
    std::map<Segment, SegmentSample> segments;
};

/// The old test rows of `into` become its segment `Original`, unless it already has one. The rows
/// that training took from a log leave it if the sample has their wording. Throws InputError if a
/// segment of the log has no confirmed row.
TestSet makeTestSet(Workspace& workspace, const TestSetRequest& request, const Task& task = {});

}  // namespace tailscope
