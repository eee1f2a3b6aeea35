#include "core/learn/nlu/label_space.h"

#include <algorithm>
#include <set>

namespace tailscope {
namespace {

int positionIn(const std::vector<std::string>& sorted, const std::string& label) {
    return static_cast<int>(std::ranges::lower_bound(sorted, label) - sorted.begin());
}

}  // namespace

LabelSpace LabelSpace::of(const Dataset& dataset, const Rows& rows) {
    std::set<std::string> intents;
    std::set<std::string> slotTypes;
    for (const std::size_t row : rows) {
        intents.insert(dataset.examples[row].intent);
        for (const Slot& slot : dataset.examples[row].slots) slotTypes.insert(slot.label);
    }
    return {{intents.begin(), intents.end()}, {slotTypes.begin(), slotTypes.end()}};
}

int LabelSpace::intentNumber(const std::string& label) const {
    return positionIn(intents, label);
}

int LabelSpace::slotTypeNumber(const std::string& label) const {
    return positionIn(slotTypes, label);
}

std::vector<int> LabelSpace::tagsOf(const std::vector<Slot>& slots,
                                    std::span<const Span> tokens) const {
    std::vector<int> tags(tokens.size());
    for (const Slot& slot : slots) {
        auto at = static_cast<std::size_t>(
            std::ranges::upper_bound(tokens, slot.span.begin, {}, &Span::end) - tokens.begin());
        const int begins = 2 * slotTypeNumber(slot.label) + 1;
        for (int tag = begins;
             at < tokens.size() && tokens[at].begin < slot.span.end && tags[at] == 0;
             tag = begins + 1) {
            tags[at++] = tag;
        }
    }
    return tags;
}

std::vector<Slot> LabelSpace::slotsOf(std::span<const int> tags,
                                      std::span<const Span> tokens) const {
    std::vector<Slot> slots;
    for (std::size_t at = 0; at < tags.size(); ++at) {
        if (tags[at] == 0 || tokens[at].begin == tokens[at].end) continue;
        if (tags[at] % 2 == 1) slots.push_back({slotTypes[tags[at] / 2], tokens[at]});
        slots.back().span.end = tokens[at].end;
    }
    return slots;
}

}  // namespace tailscope
