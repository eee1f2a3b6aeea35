#pragma once

#include <cstdint>
#include <string>

#include "core/data/dataset.h"

namespace tailscope {

struct Log;

/// How much of a data set a log has seen, and the reverse.
struct LogMatch {
    std::int64_t rows = 0;
    std::int64_t matchedRows = 0;
    std::int64_t traffic = 0;  ///< Of the log, as are the rest.
    std::int64_t matchedTraffic = 0;
    std::int64_t distinct = 0;
    double largestShare = 0;  ///< p_max.

    [[nodiscard]] double shareOfRows() const;
    [[nodiscard]] double shareOfTraffic() const;

    /// Most rows are then tail only because the log lacks them.
    [[nodiscard]] bool isLow() const { return 2 * matchedRows < rows; }
};

/// The two shares and p_max, in a sentence each.
std::string describe(const LogMatch& match);

/// Gives the rows the log's counts and cuts them by those; a split's copies of an utterance share
/// its count. A row that the log never saw counts 1 and is tail, beyond the tenth. `Original` rows
/// are left alone.
LogMatch cutByLog(Dataset& dataset, const Log& log);

}  // namespace tailscope
