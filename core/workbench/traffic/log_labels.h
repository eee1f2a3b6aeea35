#pragma once

// The labels that a log's rows have been given, and the training rows that come of them.

#include <string>
#include <unordered_set>
#include <vector>

#include "core/store/workspace.h"

namespace tailscope {

/// Counts the pending decisions too.
class LogLabels {
public:
    /// `labelled` is the data set that the rows are meant for. It may have no rows.
    LogLabels(Workspace& workspace, const Dataset& log, const Dataset& labelled);

    /// The confirmed rows that may be learned and that the data set lacks, one for each wording.
    [[nodiscard]] const std::vector<Example>& forTraining() const { return forTraining_; }

    /// The confirmed rows that are in the log's test sample, or are copies of a row that is, or of
    /// one of the data set's dev or test rows.
    [[nodiscard]] std::int64_t heldOut() const { return heldOut_; }

    /// Whether the row has no label or decision, and training has nothing of its wording.
    [[nodiscard]] bool isOpen(const Example& row) const;

    /// Whether it is open, and could go to training once it has a label.
    [[nodiscard]] bool canTeach(const Example& row) const;

private:
    std::vector<Example> forTraining_;
    std::int64_t heldOut_ = 0;
    std::unordered_set<std::string> decidedIds_;
    std::unordered_set<std::string> trainedWordings_;
    std::unordered_set<std::string> heldOutWordings_;
};

struct TrainSetRequest {
    DatasetRef log;
    DatasetRef into;   ///< With no name, the rows start a data set.
    std::string name;  ///< The result's name. Default: the next version of `into`.
};

struct TrainSet {
    DatasetPtr before;  ///< It has no rows if there was none.
    DatasetPtr after;   ///< The same as `before` if no row was added.
    std::int64_t added = 0;
    std::int64_t heldOut = 0;
    std::vector<std::string> newIntents;

    [[nodiscard]] std::string describe() const;
};

/// Adds the log's confirmed rows to a training split. Throws InputError if it has none.
TrainSet makeTrainSet(Workspace& workspace, const TrainSetRequest& request, const Task& task = {});

}  // namespace tailscope
