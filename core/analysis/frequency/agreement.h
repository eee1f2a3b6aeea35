#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/analysis/metrics/scores.h"

// How well two sources of frequency agree on which utterances are common.

namespace tailscope {

/// A source's frequency for each row's utterance; absent where it is unknown.
using RowFrequencies = std::vector<std::optional<double>>;

inline constexpr std::array rankedSegments{Segment::Head, Segment::Body, Segment::Tail};

/// An utterance that both sources know. Index 0 is the first source.
struct RankedUtterance {
    Rows rows;
    std::array<double, 2> frequency{};
    /// Head is the commonest tenth of these utterances and tail the rarest. Ties stay together.
    std::array<Segment, 2> segment{};
};

struct Agreement {
    std::vector<RankedUtterance> utterances;
    std::array<std::int64_t, 2> unknown{};  ///< For each source, the utterances unknown to it.
    std::int64_t leftOut = 0;               ///< Utterances unknown to either source.

    /// Spearman's rho. Absent for fewer than four utterances, or if a source has only ties.
    std::optional<Estimate> correlation;
    /// The share of utterances that both sources put in the same segment, and its chance level.
    std::optional<Estimate> sameSegment;
    double byChance = 0;

    /// The utterances that the first source puts in segment `first` and the second in `second`.
    [[nodiscard]] std::int64_t countIn(Segment first, Segment second) const;
    [[nodiscard]] Rows rowsIn(Segment first, Segment second) const;
};

/// Over the distinct utterances of all the splits, without the `Original` rows.
Agreement agreementOf(const Dataset& dataset, const RowFrequencies& first,
                      const RowFrequencies& second);

/// The finding, in two or three sentences.
std::string describe(const Agreement& agreement);

/// The distinct utterances of all the splits together, without the `Original` rows.
std::vector<Utterance> utterancesOf(const Dataset& dataset);

}  // namespace tailscope
