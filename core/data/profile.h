#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

struct Tally {
    std::int64_t examples = 0;  ///< The sum of the counts.
    std::int64_t distinct = 0;  ///< Normalised texts.
    Rows rows;
};

struct SplitProfile {
    Tally total;                        ///< Without the `Original` segment.
    std::map<Segment, Tally> segments;  ///< Only those that have rows.
};

/// The counts of a data set.
struct Profile {
    std::map<Split, SplitProfile> splits;  ///< Only those that have rows.
    std::vector<std::string> intents;
    std::vector<std::string> slotTypes;
    std::vector<std::string> functions;
};

Profile profileOf(const Dataset& dataset);

/// A split's utterances from head to tail, and by descending count within a segment: the points of
/// a rank-frequency plot.
std::vector<Utterance> rankUtterances(const Dataset& dataset, Split split);

/// The slot types, the commonest first among the rows of `intent` and then among all rows. It reads
/// an even sample of a large data set, and so may miss a rare type.
std::vector<std::string> slotTypesByUse(const Dataset& dataset, const std::string& intent);

}  // namespace tailscope
