#pragma once

#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// Something in the data that can mislead a score or a model.
struct HealthIssue {
    /// leakage, conflicting_labels, similar_labels, rare_labels, unseen_labels, unlabelled,
    /// overlapping_slots or malformed_programs.
    std::string kind;
    std::string title;       ///< Two or three words.
    std::string message;     ///< What was found and why it matters.
    std::int64_t count = 0;  ///< The number that the message reports.
    std::vector<std::string> labels;
    Rows rows;
};

/// Empty for a healthy data set.
std::vector<HealthIssue> checkHealth(const Dataset& dataset);

/// The non-training rows among `rows` that have a duplicate in the training split.
Rows findLeaks(const Dataset& dataset, const Rows& rows);

/// The utterances among `rows` that have more than one intent. Turns with different dialogue
/// contexts can have different labels, and do not conflict.
std::vector<Utterance> findConflicts(const Dataset& dataset, const Rows& rows);

}  // namespace tailscope
