#include "core/base/ranges.h"
#include "core/learn/nlu/methods/method.h"

namespace tailscope {

Tensor Batch::segments() const {
    return tensorOf(
        transformed(targets, [](const Target* each) { return std::int64_t{each->segment}; }));
}

std::map<int, std::vector<std::int64_t>> Batch::rowsBySegment() const {
    std::map<int, std::vector<std::int64_t>> rows;
    for (std::int64_t row = 0; row < std::ssize(targets); ++row)
        rows[targets[row]->segment].push_back(row);
    return rows;
}

std::vector<std::pair<int, int>> Batch::segmentPairs() const {
    std::vector<std::pair<int, int>> pairs;
    const auto present = rowsBySegment();
    for (auto one = present.begin(); one != present.end(); ++one) {
        for (auto other = std::next(one); other != present.end(); ++other)
            pairs.emplace_back(one->first, other->first);
    }
    return pairs;
}

Batch Batch::only(const std::vector<std::int64_t>& rows) const {
    return {transformed(rows, [this](std::int64_t row) { return inputs[row]; }),
            transformed(rows, [this](std::int64_t row) { return targets[row]; })};
}

}  // namespace tailscope
