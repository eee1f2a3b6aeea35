#pragma once

// The findings of a stored run, and the tails that need no counts.

#include "core/analysis/findings/findings.h"
#include "core/store/workspace.h"

namespace tailscope {

/// `cutTails` for the run's rows, with the encoder that is at hand.
std::vector<Slice> tailsOf(Workspace& workspace, const Evaluation& run, const Task& task = {});

/// A slice for each domain of the evaluation's rows, if the run names a column.
std::vector<Slice> domainsOf(const Run& run, const Evaluation& evaluation);

/// The domains, the tails, and then the data set's saved slices.
std::vector<Slice> tailsAndSlicesOf(Workspace& workspace, const Run& run,
                                    const Evaluation& evaluation, const Task& task = {});

struct FindingsRequest {
    std::string run;
    /// Default: the newest run of the same model on an earlier version of the data, if there is
    /// one.
    std::string baseline;
    std::string encoder;  ///< Default: `encoderAtHand`.
    DatasetPtr loaded;    ///< The run's data set, if it is already loaded.
};

struct RunFindings {
    Run run;
    std::string encoder;
    std::string summary;
    Findings findings;
    std::optional<Run> baseline;
    EvaluationPtr ofBaseline;
    std::vector<FollowUp> earlier;  ///< The baseline's findings.

    /// "new" or "remains"; empty without a baseline.
    [[nodiscard]] std::string statusOf(const Finding& finding) const;
    /// The command line that takes the finding's next step.
    [[nodiscard]] std::string commandFor(const Finding& finding) const;
};

RunFindings findingsOf(Workspace& workspace, const FindingsRequest& request, const Task& task = {});

/// What the run was scored on: "the test set".
std::string describeScoredRows(const Run& run);

}  // namespace tailscope
