#include "core/data/example.h"

#include <algorithm>
#include <tuple>

namespace tailscope {

std::string_view nameOf(Split split) {
    constexpr std::array<std::string_view, 3> names{"train", "dev", "test"};
    return names.at(static_cast<std::size_t>(split));
}

std::string_view nameOf(Segment segment) {
    constexpr std::array<std::string_view, 5> names{"", "head", "body", "tail", "original"};
    return names.at(static_cast<std::size_t>(segment));
}

std::optional<Split> parseSplit(std::string_view name) {
    const std::string word = normalise(name);
    if (word == "train" || word == "training") return Split::Train;
    if (word == "test" || word == "testing") return Split::Test;
    for (const char* dev :
         {"dev", "development", "val", "valid", "validate", "validation", "eval"}) {
        if (word == dev) return Split::Dev;
    }
    return std::nullopt;
}

std::optional<Segment> parseSegment(std::string_view name) {
    const std::string word = normalise(name);
    if (word.empty()) return Segment::None;
    for (const Segment segment : allSegments) {
        if (word == nameOf(segment)) return segment;
    }
    return std::nullopt;
}

void sortSlots(std::vector<Slot>& slots) {
    std::ranges::stable_sort(slots, {},
                             [](const Slot& slot) { return std::tie(slot.span, slot.label); });
}

}  // namespace tailscope
