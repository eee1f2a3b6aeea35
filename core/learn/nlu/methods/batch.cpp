#include "core/learn/nlu/methods/method.h"

namespace tailscope {

Tensor Batch::segments() const {
    std::vector<std::int64_t> all;
    all.reserve(targets.size());
    for (const Target* target : targets) all.push_back(target->segment);
    return tensorOf(all);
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
    Batch part;
    for (const std::int64_t row : rows) {
        part.inputs.push_back(inputs[row]);
        part.targets.push_back(targets[row]);
    }
    return part;
}

}  // namespace tailscope
