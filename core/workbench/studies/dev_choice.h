#pragma once

#include "core/workbench/studies/studies.h"

namespace tailscope {

/// A study's settings, compared on dev rows.
struct DevChoice {
    struct Candidate : SeedGroup {
        double devScore = 0;  ///< Semantic accuracy or exact match, as the mean of the seeds.
        bool isChosen = false;
    };

    std::vector<Candidate> candidates;  ///< Empty unless the study chooses.
    std::vector<Run> kept;              ///< The finished runs, without those that lost.

    [[nodiscard]] Table table() const;
};

/// Among the runs that differ only in `plan.chosenByDev` and their seed, chooses the settings with
/// the best dev score, and of equal ones the first. It reads no test score.
DevChoice chooseByDev(const StudyPlan& plan);

}  // namespace tailscope
