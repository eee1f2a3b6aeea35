#include "core/learn/train/learner.h"

namespace tailscope {

std::map<Segment, double> shareRight(
    const Dataset& dataset, const Rows& rows,
    const std::function<bool(std::size_t, const Example&)>& isRight) {
    std::map<Segment, double> right;
    std::map<Segment, double> traffic;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const Example& gold = dataset.examples[rows[at]];
        const auto count = static_cast<double>(gold.count);
        const double won = isRight(at, gold) ? count : 0;
        const auto add = [&](Segment segment) {
            traffic[segment] += count;
            right[segment] += won;
        };
        add(Segment::None);
        if (gold.segment != Segment::None) add(gold.segment);
    }
    for (auto& [segment, share] : right) share /= traffic[segment];
    return right;
}

}  // namespace tailscope
