#pragma once

#include "core/analysis/metrics/difference.h"

namespace tailscope {

/// One of a data set's runs over time.
struct TrendPoint {
    std::string run;
    std::string title;
    std::string created;
    DatasetRef dataset;
    Scores scores;
    /// From the run before, on the rows that they share. Absent if there are none.
    std::optional<Difference> change;
};

}  // namespace tailscope
