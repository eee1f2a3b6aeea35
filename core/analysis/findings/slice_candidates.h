#pragma once

#include "core/analysis/findings/scored_rows.h"

namespace tailscope::findings {

struct SliceCandidate {
    Slice slice;  ///< Its name completes "utterances ...": "that say “refund”".
    Outcomes outcomes;
};

/// Every slice that the search tries: by column, length, slot type, label, word, pair of words and
/// cluster of meaning. The list does not depend on which answers are right. Of equal slices, the
/// search reports the first.
std::vector<SliceCandidate> sliceCandidates(const ScoredRows& rows, const Task& task);

}  // namespace tailscope::findings
