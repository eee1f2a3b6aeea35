#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// The labels that a model can give, as numbers. Tag 0 is outside any slot; 2k + 1 begins a slot of
/// type k, and 2k + 2 continues it.
struct LabelSpace {
    std::vector<std::string> intents;  ///< Both sorted.
    std::vector<std::string> slotTypes;
    std::vector<Segment> segments;  ///< Of head, body and tail, those that training has.

    static LabelSpace of(const Dataset& dataset, const Rows& rows);

    [[nodiscard]] bool hasSlots() const { return !slotTypes.empty(); }
    [[nodiscard]] std::int64_t tagCount() const { return 1 + 2 * std::ssize(slotTypes); }

    /// The label must be one of `intents`.
    [[nodiscard]] int intentNumber(const std::string& label) const;

    /// A row that is in none of the three has not been seen in traffic, and counts as tail.
    [[nodiscard]] int segmentNumber(const Example& row) const;

    /// A slot takes every token that it touches, unless an earlier slot has one of them.
    [[nodiscard]] std::vector<int> tagsOf(const std::vector<Slot>& slots,
                                          std::span<const Span> tokens) const;

    /// No tag may continue a slot that was not begun.
    [[nodiscard]] std::vector<Slot> slotsOf(std::span<const int> tags,
                                            std::span<const Span> tokens) const;
};

}  // namespace tailscope
