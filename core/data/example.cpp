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
    const std::string word = wordingOf(name);
    const auto isAnyOf = [&word](std::initializer_list<std::string_view> stems) {
        for (const std::string_view stem : stems) {
            if (!word.starts_with(stem)) continue;
            for (const char* ending : {"", "set", "sets", "data", "dataset", "cases", "suite"}) {
                if (word.substr(stem.size()) == ending) return true;
            }
        }
        return false;
    };
    if (isAnyOf({"train", "training"})) return Split::Train;
    if (isAnyOf({"test", "testing", "holdout", "heldout"}) || word == "tests" || word == "holdouts")
        return Split::Test;
    if (isAnyOf({"dev", "devel", "development", "val", "valid", "validate", "validation", "eval",
                 "evaluation"}))
        return Split::Dev;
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

void cleanLabels(Example& row) {
    row.intent = cleanLabel(row.intent);
    for (Slot& slot : row.slots) {
        slot.label = cleanLabel(slot.label);
        if (!row.text.empty()) slot.span = trimSpan(slot.span, row.text);
    }
    std::erase_if(row.slots, [](const Slot& slot) { return slot.span.begin == slot.span.end; });
    if (row.slots.size() > 1) sortSlots(row.slots);
}

std::string copyKey(const Example& row) {
    std::string key = wordingOf(row.text);
    for (const Turn& turn : row.context) key.append(1, '\n').append(wordingOf(turn.text));
    return key;
}

}  // namespace tailscope
