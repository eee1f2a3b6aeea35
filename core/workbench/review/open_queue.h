#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/learn/review/out_of_fold.h"
#include "core/workbench/traffic/test_set.h"

// The rows that need review, most suspicious first.

namespace tailscope {

using OutOfFoldPtr = std::shared_ptr<const OutOfFoldPredictions>;

struct Queue {
    OutOfFoldPtr outOfFold;
    QueueRequest request;
    std::vector<ReviewItem> items;  ///< The rows that were undecided when the queue was built.
    bool onlyPrograms = false;      ///< The data has no intents.

    /// Set instead of `outOfFold` for a log: its rows with their proposed labels, and the
    /// intents to choose from.
    DatasetPtr proposals;
    std::vector<std::string> intents;
    bool forTraining = false;  ///< The rows of the log were picked, and are not its random sample.

    [[nodiscard]] const Dataset& dataset() const {
        return proposals ? *proposals : *outOfFold->dataset();
    }
    /// For a log: its first `kept` rows as they are, and then the other rows of `newer`.
    [[nodiscard]] Queue continuedWith(const Queue& newer, std::size_t kept) const;

    [[nodiscard]] const Example& exampleOf(const ReviewItem& item) const {
        return dataset().examples[item.row];
    }
};

using QueuePtr = std::shared_ptr<const Queue>;

struct QueueOrder {
    DatasetPtr dataset;
    /// For `Diluting`, an unknown symbol defaults to the most diluted one, and empty triggers
    /// default to the saved or suggested ones.
    QueueRequest request;
    std::string encoder;     ///< As `predictOutOfFold` takes it.
    OutOfFoldPtr outOfFold;  ///< Reused from an earlier queue on that data set; may be null.

    /// Ignores `request`, and queues the next rows of a log's sample, labelled by `run` if given.
    bool samplesLog = false;
    std::string run;
    std::size_t sampleSize = trafficQueueSize;
};

Queue openQueue(Workspace& workspace, const QueueOrder& order, const Task& task = {});

}  // namespace tailscope
