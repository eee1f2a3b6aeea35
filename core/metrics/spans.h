#pragma once

#include <algorithm>
#include <vector>

#include "core/data/example.h"

namespace tailscope {

inline bool hasSpan(const std::vector<Slot>& slots, const Slot& wanted) {
    return std::ranges::any_of(slots, [&wanted](const Slot& slot) {
        return slot.span == wanted.span && slot.label == wanted.label;
    });
}

/// Equal as sets of labelled spans.
inline bool sameSpans(const std::vector<Slot>& one, const std::vector<Slot>& other) {
    return std::ranges::all_of(one, [&](const Slot& slot) { return hasSpan(other, slot); }) &&
           std::ranges::all_of(other, [&](const Slot& slot) { return hasSpan(one, slot); });
}

}  // namespace tailscope
