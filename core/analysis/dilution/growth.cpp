#include "core/analysis/dilution/growth.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

#include "core/base/error.h"
#include "core/base/hash.h"

namespace tailscope {

GrowthOrder defaultOrder(const Dataset& dataset) {
    return dataset.traits.shuffled ? GrowthOrder::Stored : GrowthOrder::Shuffled;
}

Rows orderForGrowth(const Dataset& dataset, Rows rows, GrowthOrder order) {
    std::erase_if(rows,
                  [&dataset](std::size_t row) { return !dataset.examples[row].isLabelled(); });
    if (order == GrowthOrder::Stored) return rows;

    // Each intent's rows are shuffled by a hash of their ids, which edits to other rows do not
    // affect, and then spread evenly from 0 to 1. So every prefix has the intents in proportion.
    std::map<std::string_view, std::vector<std::pair<std::uint64_t, std::size_t>>> byIntent;
    for (const std::size_t row : rows) {
        byIntent[dataset.examples[row].intent].emplace_back(stableHash(dataset.examples[row].id),
                                                            row);
    }
    std::vector<std::pair<double, std::size_t>> places;
    places.reserve(rows.size());
    for (auto& [intent, hashed] : byIntent) {
        std::ranges::sort(hashed);
        double rank = 0;
        for (const auto& [hash, row] : hashed) {
            places.emplace_back(
                (rank++ + Random(hash).uniform()) / static_cast<double>(hashed.size()), row);
        }
    }
    std::ranges::sort(places);
    std::ranges::transform(places, rows.begin(), [](const auto& place) { return place.second; });
    return rows;
}

Rows growthSplit(const Dataset& dataset, const Rows& ordered, const Symbol& symbol,
                 std::int64_t keep, std::int64_t size,
                 const std::function<bool(const Example&)>& skips) {
    const auto hasSymbol = [&](std::size_t row) { return symbol.isIn(dataset.examples[row]); };
    std::int64_t kept = std::min<std::int64_t>(keep, std::ranges::count_if(ordered, hasSymbol));
    if (kept < 1)
        throw InputError(fmt::format("No training row has {}, so none can be kept.", symbol.name));
    if (size <= kept) {
        throw InputError(
            fmt::format("A size of {} leaves no room beside the {} rows of {} that are kept. Raise "
                        "the size, or keep fewer.",
                        size, kept, symbol.name));
    }
    std::int64_t others = size - kept;
    Rows split;
    for (const std::size_t row : ordered) {
        const bool own = hasSymbol(row);
        std::int64_t& room = own ? kept : others;
        if (room == 0 || (!own && skips && skips(dataset.examples[row]))) continue;
        --room;
        split.push_back(row);
    }
    return split;
}

std::vector<std::int64_t> defaultSizes(std::int64_t largest, std::int64_t keep, LabelKind kind) {
    std::vector<std::int64_t> sizes{largest / 8, largest / 4, largest / 2};
    if (kind == LabelKind::Function) {
        if (largest > 100'000) sizes = {5000, 10'000, 20'000, 50'000, 100'000};
    } else if (largest > 15'000 && largest < 30'000) {
        sizes = {750, 1500, 3000, 7500, 15'000};
    }
    std::erase_if(sizes, [keep](std::int64_t size) { return size <= keep; });
    sizes.push_back(largest);
    return sizes;
}

}  // namespace tailscope
