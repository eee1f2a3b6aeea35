#pragma once

#include <QString>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/review/queues.h"

// What the Review page shows, worked out on a worker.

namespace tailscope::ui {

struct QueueInfo {
    QueueKind kind = QueueKind::Diluting;
    QString title;
    QString advice;  ///< What the rows are, and how to take them.
    QString adviceOnPrograms;
    bool hasSymbol = false;
    bool samplesLog = false;  ///< The one queue of a log, whatever `kind` says.
};

/// In the order of the tabs. A new queue is one row of this table.
const std::vector<QueueInfo>& queueTable();

using OutOfFoldPtr = std::shared_ptr<const OutOfFoldPredictions>;

struct Queue {
    OutOfFoldPtr outOfFold;
    QueueRequest request;
    std::vector<ReviewItem> items;  ///< Those that were open when it was made.
    bool onlyPrograms = false;      ///< The data has no intents.

    /// A log's sample has these in place of opinions: its rows with the labels that are proposed,
    /// and the intents to choose from.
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
    std::filesystem::path workspace;
    DatasetPtr dataset;
    OutOfFoldPtr outOfFold;  ///< On that data set, or null.
    QueueInfo info;
    std::optional<Symbol> symbol;  ///< Without one that the data has, the most diluted.
    std::string run;               ///< The one that proposes labels for a log, if any.
    std::string encoder;           ///< As `predictOutOfFold` takes it.
    Split split = Split::Train;
};

QueuePtr makeQueue(const QueueOrder& order, const Task& task);

}  // namespace tailscope::ui
