#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/unicode.h"

namespace tailscope {

// Workspaces store `Split` and `Segment` as numbers: add values, never renumber.
enum class Split : std::uint8_t { Train = 0, Dev = 1, Test = 2 };

/// Where a row lies in its split's traffic. `Original` rows are the source's untouched test set,
/// carried by a resampled data set and left out of its totals.
enum class Segment : std::uint8_t { None = 0, Head = 1, Body = 2, Tail = 3, Original = 4 };

inline constexpr std::array allSplits{Split::Train, Split::Dev, Split::Test};
inline constexpr std::array allSegments{Segment::Head, Segment::Body, Segment::Tail,
                                        Segment::Original};

std::string_view nameOf(Split split);
/// Empty for `None`.
std::string_view nameOf(Segment segment);

/// Also accepts common aliases, ignoring case: training, valid, eval, tests, holdout, testset, etc.
std::optional<Split> parseSplit(std::string_view name);
std::optional<Segment> parseSegment(std::string_view name);

/// An `extra` member holds the fields of a file format that Tailscope does not model, so that they
/// survive a round trip. It is the text of one JSON value, or empty.
struct Slot {
    std::string label;
    Span span;
    std::string extra;

    bool operator==(const Slot&) const = default;
};

/// An earlier turn of a dialogue.
struct Turn {
    std::string speaker;
    std::string text;

    bool operator==(const Turn&) const = default;
};

struct Example {
    std::string id;  ///< Unique in its data set, and the same in every version.
    std::string text;
    std::string intent;       ///< Empty when the row has no label.
    std::vector<Slot> slots;  ///< Inside the text, not empty, ordered by span. They may overlap.
    Split split = Split::Train;
    Segment segment = Segment::None;
    std::int64_t count = 1;  ///< How often the utterance occurs in traffic; at least 1.
    std::vector<Turn> context;
    std::string program;  ///< Lispress as it was given, which may not parse.
    std::string extra;

    [[nodiscard]] bool isLabelled() const { return !intent.empty() || !program.empty(); }
    bool operator==(const Example&) const = default;
};

/// Orders slots by span, then label.
void sortSlots(std::vector<Slot>& slots);

/// Normalises the spelling of the row's labels, trims its slots, and drops those left empty.
void cleanLabels(Example& row);

/// Equal for duplicates of an utterance in one context, ignoring spacing and punctuation.
std::string copyKey(const Example& row);

}  // namespace tailscope
