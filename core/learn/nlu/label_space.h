#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/data/domains.h"

namespace tailscope {

/// A model's labels and their numbers. Tags are BIO: 0 is O, 2k + 1 is B of slot type k, and 2k + 2
/// is its I.
struct LabelSpace {
    std::vector<std::string> intents;  ///< Sorted, as are the slot types.
    std::vector<std::string> slotTypes;
    std::vector<Domain> domains;  ///< Those that occur in training.

    /// It leaves `domains` empty.
    static LabelSpace of(const Dataset& dataset, const Rows& rows);

    [[nodiscard]] bool hasSlots() const { return !slotTypes.empty(); }
    [[nodiscard]] std::int64_t tagCount() const { return 1 + 2 * std::ssize(slotTypes); }

    /// The label must be one of the model's.
    [[nodiscard]] int intentNumber(const std::string& label) const;

    [[nodiscard]] int slotTypeNumber(const std::string& label) const;

    /// A slot takes every token that it touches, unless an earlier slot has one of them.
    [[nodiscard]] std::vector<int> tagsOf(const std::vector<Slot>& slots,
                                          std::span<const Span> tokens) const;

    /// `tags` must be a valid BIO sequence.
    [[nodiscard]] std::vector<Slot> slotsOf(std::span<const int> tags,
                                            std::span<const Span> tokens) const;
};

}  // namespace tailscope
