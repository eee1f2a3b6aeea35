#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/data/dataset.h"

// A sample of a log that stays representative wherever labelling stops. Each segment uses priority
// sampling (Duffield, Lund and Thorup): a row's priority is its count divided by a uniform number
// derived from its id, and rows are labelled in descending priority. If t is the priority of the
// first row left out, a row was included with probability min(1, count / t).

namespace tailscope {

/// Up to `most` rows, drawn by traffic in a fixed order that is independent of the one below.
Rows sampleByTraffic(const Dataset& dataset, std::size_t most);

/// The first `most` rows to label, among those marked `open`. Any prefix is about one fifth head
/// and two fifths each of body and tail, until a segment runs out.
Rows samplingOrder(const Dataset& log, const std::vector<bool>& open, std::size_t most);

struct SegmentSample {
    std::int64_t traffic = 0;  ///< `traffic` and `distinct` cover the whole segment.
    std::int64_t distinct = 0;
    std::int64_t confirmed = 0;
    std::int64_t skipped = 0;  ///< Skipped by reviewers; confirmed rows take their weight.
};

struct WeightedSample {
    /// The labelled rows, each with the traffic that it stands for as its count. A segment's counts
    /// add up to its traffic, if it has any row here.
    std::vector<Example> rows;
    std::map<Segment, SegmentSample> segments;
    std::int64_t strays = 0;  ///< Rows labelled too far down the order to be in the sample.
    Rows reach;               ///< The log's rows in the sample, whether labelled or skipped.
};

/// The sample ends where its own labelling did. A row that was labelled for training counts if it
/// lies within that, like any other, so picking the hard rows for training biases nothing.
WeightedSample weighSample(const Dataset& log);

}  // namespace tailscope
