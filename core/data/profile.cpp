#include "core/data/profile.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace tailscope {
namespace {

void countRows(const Dataset& dataset, Tally& tally) {
    for (const Utterance& utterance : groupByUtterance(dataset, tally.rows)) {
        tally.examples += utterance.count;
        ++tally.distinct;
    }
}

}  // namespace

Profile profileOf(const Dataset& dataset) {
    Profile profile{.intents = dataset.intents(),
                    .slotTypes = dataset.slotTypes(),
                    .functions = dataset.functions()};
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        const Example& example = dataset.examples[row];
        SplitProfile& split = profile.splits[example.split];
        if (example.segment != Segment::Original) split.total.rows.push_back(row);
        if (example.segment != Segment::None) split.segments[example.segment].rows.push_back(row);
    }
    for (auto& [name, split] : profile.splits) {
        countRows(dataset, split.total);
        for (auto& [segment, tally] : split.segments) countRows(dataset, tally);
    }
    return profile;
}

std::vector<Utterance> rankUtterances(const Dataset& dataset, Split split) {
    std::vector<Utterance> utterances = groupByUtterance(dataset, dataset.rowsOf(split));
    std::ranges::stable_sort(utterances, {}, [&dataset](const Utterance& utterance) {
        return std::pair(dataset.examples[utterance.rows.front()].segment, -utterance.count);
    });
    return utterances;
}

std::vector<std::string> slotTypesByUse(const Dataset& dataset, const std::string& intent) {
    constexpr std::size_t mostRows = 20'000;
    std::map<std::string, std::pair<int, int>> uses;
    for (std::size_t row = 0; row < dataset.examples.size();
         row += 1 + dataset.examples.size() / mostRows) {
        for (const Slot& slot : dataset.examples[row].slots) {
            auto& [inIntent, inAll] = uses[slot.label];
            inIntent += dataset.examples[row].intent == intent ? 1 : 0;
            ++inAll;
        }
    }
    std::vector<std::string> types;
    std::ranges::copy(uses | std::views::keys, std::back_inserter(types));
    std::ranges::stable_sort(types, std::greater(),
                             [&uses](const std::string& type) { return uses.at(type); });
    return types;
}

}  // namespace tailscope
