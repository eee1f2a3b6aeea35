#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/review/out_of_fold.h"
#include "core/workbench/review/traffic.h"

// The rows that wait for a reviewer, most suspicious first.

namespace tailscope {

using OutOfFoldPtr = std::shared_ptr<const OutOfFoldPredictions>;

struct Queue {
    OutOfFoldPtr outOfFold;
    QueueRequest request;
    std::vector<ReviewItem> items;  ///< Those that were open when it was made.
    bool onlyPrograms = false;      ///< The data has no intents.

    /// A log's sample has these in place of predictions: its rows with the labels that are
    /// proposed, and the intents to choose from.
    DatasetPtr proposals;
    std::vector<std::string> intents;

    [[nodiscard]] const Dataset& dataset() const {
        return proposals ? *proposals : *outOfFold->dataset();
    }
    [[nodiscard]] const Example& exampleOf(const ReviewItem& item) const {
        return dataset().examples[item.row];
    }
};

using QueuePtr = std::shared_ptr<const Queue>;

struct QueueOrder {
    DatasetPtr dataset;
    /// For `Diluting`, a symbol that the data lacks stands for the most diluted one, and no
    /// triggers for the saved or suggested ones.
    QueueRequest request;
    std::string encoder;     ///< As `predictOutOfFold` takes it.
    OutOfFoldPtr outOfFold;  ///< On that data set, if an earlier queue made it.

    /// The next rows of a log's sample, in place of `request`, with labels from `run` if given.
    bool samplesLog = false;
    std::string run;
    std::size_t sampleSize = trafficQueueSize;
};

Queue openQueue(Workspace& workspace, const QueueOrder& order, const Task& task = {});

}  // namespace tailscope
