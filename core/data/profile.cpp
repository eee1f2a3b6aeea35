#include "core/data/profile.h"

#include <algorithm>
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

}  // namespace tailscope
