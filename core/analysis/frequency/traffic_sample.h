#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/data/dataset.h"

// A sample of a log that can stop anywhere and still stand for all of it. Each segment is sampled
// by priority (Duffield, Lund and Thorup): a row's priority is its count over a uniform number that
// follows from its id, and rows are labelled in falling priority. If t is the priority of the first
// row left out, a row was included with probability min(1, count / t).

namespace tailscope {

/// The first `most` rows to label, of those that are `open`. Any start of it is about one fifth
/// head and two fifths each of body and tail, until a segment runs out.
Rows samplingOrder(const Dataset& log, const std::vector<bool>& open, std::size_t most);

struct SegmentSample {
    std::int64_t traffic = 0;  ///< Of the whole segment, as is `distinct`.
    std::int64_t distinct = 0;
    std::int64_t confirmed = 0;
    std::int64_t skipped = 0;  ///< Passed over; the confirmed rows stand in for them.
};

struct WeightedSample {
    /// The labelled rows, each with the traffic that it stands for as its count. A segment's counts
    /// add up to its traffic, if it has any row here.
    std::vector<Example> rows;
    std::map<Segment, SegmentSample> segments;
    std::int64_t strays = 0;  ///< Labelled, but so far down the order that they are no part of it.
};

WeightedSample weighSample(const Dataset& log);

}  // namespace tailscope
