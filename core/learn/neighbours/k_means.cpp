#include "core/learn/neighbours/k_means.h"

#include "core/base/random.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

/// Each next centre is drawn with a chance that grows with the distance from those before.
Tensor spreadCentres(const Tensor& points, std::int64_t clusters, Random& random) {
    std::vector<std::int64_t> chosen{static_cast<std::int64_t>(random.below(points.size(0)))};
    const Tensor distances = at::full({points.size(0)}, 2.0F);
    while (std::ssize(chosen) < clusters) {
        distances.clamp_max_((1 - points.mv(points[chosen.back()])).relu());
        const Tensor sums = distances.square().cumsum(0);
        const auto ends = elementsOf(sums);
        const auto drawn =
            std::ranges::lower_bound(ends, static_cast<float>(random.uniform()) * ends.back());
        chosen.push_back(drawn - ends.begin());
    }
    return points.index_select(0, tensorOf(chosen));
}

}  // namespace

std::vector<std::int64_t> kMeans(const Tensor& points, std::int64_t clusters, std::uint64_t seed,
                                 const Task& task) {
    constexpr std::int64_t mostFitted = 20'000;
    constexpr int rounds = 12;
    Random random(seed);
    const Tensor sample =
        points.slice(0, 0, {}, (points.size(0) + mostFitted - 1) / mostFitted).contiguous();
    Tensor centres = spreadCentres(sample, std::min(clusters, sample.size(0)), random);
    for (int round = 0; round < rounds; ++round) {
        task.throwIfStopped();
        // A little of the old centre keeps an empty cluster in place.
        centres = (1e-3 * centres).index_add_(0, product(sample, centres.t()).argmax(1), sample);
        centres /= centres.norm(2, 1, true).clamp_min(1e-12);
    }
    const Tensor nearest = product(points, centres.t()).argmax(1);
    const auto all = elementsOf<const std::int64_t>(nearest);
    return {all.begin(), all.end()};
}

}  // namespace tailscope
