#pragma once

#include <cstdint>
#include <string>

#include "core/data/dataset.h"

namespace tailscope {

struct Log;

/// The overlap between a data set and a log.
struct LogMatch {
    std::int64_t rows = 0;
    std::int64_t matchedRows = 0;
    std::int64_t traffic = 0;  ///< This member and those below describe the log.
    std::int64_t matchedTraffic = 0;
    std::int64_t distinct = 0;
    double largestShare = 0;  ///< p_max.

    [[nodiscard]] double shareOfRows() const;
    [[nodiscard]] double shareOfTraffic() const;

    /// If true, most rows are tail only because the log lacks them.
    [[nodiscard]] bool isLow() const { return 2 * matchedRows < rows; }
};

/// The two shares and p_max, in a sentence each.
std::string describe(const LogMatch& match);

/// Gives the rows the log's counts, and assigns segments by them. Duplicates of an utterance in a
/// split share its count. A row that is not in the log gets count 1 and is tail, in addition to the
/// usual tenth. `Original` rows are unchanged.
LogMatch cutByLog(Dataset& dataset, const Log& log);

}  // namespace tailscope
