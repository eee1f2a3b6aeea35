#include "core/learn/few_shot/partition.h"

#include "core/base/ranges.h"

namespace tailscope {
namespace {

constexpr std::int64_t mostInOneBlock = 4096;
constexpr std::size_t blockSize = 2560;
constexpr std::int64_t mostOwnExamples = 1700;  // The rest of a block is its neighbours.
constexpr std::int64_t routedAtOnce = 1024;

/// Groups the `members` of `points` by repeated 2-means, until no group's total size exceeds
/// `most`.
void bisect(const TextFeatures& points, const Indices& sizes, const Indices& members,
            std::int64_t most, std::vector<Indices>& groups, const Task& task) {
    task.throwIfStopped();
    std::int64_t total = 0;
    for (const std::int64_t member : members) total += sizes[member];
    if (total <= most || members.size() == 1) {
        groups.push_back(members);
        return;
    }
    const TextFeatures own = points.only(members);
    const auto farthestFrom = [&own](const Indices& group) {
        return Indices{similarities(own, own.centroids({group})).argmin().item<std::int64_t>()};
    };
    std::vector<Indices> sides{farthestFrom(firstIndices(own.size()))};
    sides.push_back(farthestFrom(sides[0]));
    // The cut leaves each side a whole number of full groups.
    const std::int64_t parts = (total + most - 1) / most;
    const std::int64_t wanted = total * (parts / 2) / parts;
    for (int round = 0; round < 4; ++round) {
        const Tensor cosines = similarities(own, own.centroids(sides));
        const Tensor sorted = (cosines.select(1, 1) - cosines.select(1, 0)).argsort(true, 0, false);
        const auto order = elementsOf<const std::int64_t>(sorted);
        auto cut = order.begin() + 1;
        for (std::int64_t size = sizes[members[order[0]]];
             cut + 1 < order.end() && size + sizes[members[*cut]] / 2 < wanted; ++cut)
            size += sizes[members[*cut]];
        sides = {{order.begin(), cut}, {cut, order.end()}};
    }
    for (const Indices& side : sides)
        bisect(points, sizes, transformed(side, [&](std::int64_t at) { return members[at]; }), most,
               groups, task);
}

/// Each label's examples; a large label's in several parts.
std::vector<Indices> cellsOf(const TextFeatures& examples, const Indices& labels,
                             const Task& task) {
    std::map<std::int64_t, Indices> byLabel;
    for (std::int64_t at = 0; at < examples.size(); ++at) byLabel[labels[at]].push_back(at);
    const Indices ones(labels.size(), 1);
    std::vector<Indices> cells;
    for (const auto& [label, members] : byLabel)
        bisect(examples, ones, members, mostOwnExamples / 2, cells, task);
    return cells;
}

/// Calls `use` with the position of some texts, and with their [text, block] similarities.
void compareWithBlocks(const Router& router, const TextFeatures& texts, const Task& task,
                       const std::function<void(std::int64_t, const Tensor&)>& use) {
    const Tensor blocks = tensorOf(router.blockOfCentroid);
    for (std::int64_t first = 0; first < texts.size(); first += routedAtOnce) {
        task.throwIfStopped();
        const Tensor cosines = similarities(texts.slice(first, routedAtOnce), router.centroids);
        use(first, at::full({cosines.size(0), std::ranges::max(router.blockOfCentroid) + 1}, -1.0F)
                       .scatter_reduce_(1, blocks.expand_as(cosines), cosines, "amax"));
    }
}

}  // namespace

Indices Router::route(const TextFeatures& texts, const Task& task) const {
    Indices blocks(texts.size());
    if (blockOfCentroid.empty()) return blocks;
    compareWithBlocks(*this, texts, task, [&blocks](std::int64_t first, const Tensor& cosines) {
        const Tensor nearest = cosines.argmax(1);
        std::ranges::copy(elementsOf<const std::int64_t>(nearest), blocks.begin() + first);
    });
    return blocks;
}

Partition partitionExamples(const TextFeatures& examples, const Indices& labels, const Task& task) {
    Partition partition{.blockOfExample = Indices(examples.size())};
    if (examples.size() <= mostInOneBlock) {
        partition.blocks = {firstIndices(examples.size())};
        return partition;
    }
    const std::vector<Indices> cells = cellsOf(examples, labels, task);
    Router& router = partition.router = {examples.centroids(cells), Indices(cells.size())};
    std::vector<Indices> groups;
    bisect(router.centroids,
           transformed(cells, [](const Indices& cell) { return std::ssize(cell); }),
           firstIndices(std::ssize(cells)), mostOwnExamples, groups, task);

    Indices ownBlock(examples.size());
    partition.blocks.resize(groups.size());
    for (std::int64_t block = 0; block < std::ssize(groups); ++block) {
        for (const std::int64_t cell : groups[block]) {
            router.blockOfCentroid[cell] = block;
            for (const std::int64_t example : cells[cell]) ownBlock[example] = block;
            std::ranges::copy(cells[cell], std::back_inserter(partition.blocks[block]));
        }
    }

    // A block is filled up with the examples that come closest to being sent to it.
    std::vector<std::vector<std::pair<float, std::int64_t>>> neighbours(groups.size());
    const std::int64_t choices = std::min<std::int64_t>(4, std::ssize(groups));
    compareWithBlocks(router, examples, task, [&](std::int64_t first, const Tensor& cosines) {
        const auto [best, blocks] = cosines.topk(choices, 1);
        const auto values = elementsOf(best);
        for (std::int64_t at = 0; at < best.numel(); ++at) {
            const std::int64_t example = first + at / choices;
            const std::int64_t block = elementsOf<const std::int64_t>(blocks)[at];
            if (at % choices == 0) partition.blockOfExample[example] = block;
            if (block != ownBlock[example])
                neighbours[block].emplace_back(values[at - at % choices] - values[at], example);
        }
    });
    for (std::size_t block = 0; block < groups.size(); ++block) {
        Indices& members = partition.blocks[block];
        std::ranges::sort(neighbours[block]);
        for (const auto& [gap, example] : neighbours[block]) {
            if (members.size() < blockSize) members.push_back(example);
        }
        std::ranges::sort(members);
    }
    return partition;
}

}  // namespace tailscope
