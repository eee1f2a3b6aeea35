// Group distributionally robust optimisation. A group's loss is the mean over its rows in the
// batch, and a group with no row there is skipped.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/base/ranges.h"
#include "core/learn/remedies/remedy.h"

namespace tailscope {
namespace {

class GroupWeighting : public LossWeighting {
public:
    explicit GroupWeighting(std::vector<int> groups) : groups_(std::move(groups)) {}

    std::vector<float> weigh(std::span<const std::size_t> rows,
                             std::span<const float> losses) final {
        std::map<int, double> sizes;
        std::map<int, double> means;
        for (const std::size_t row : rows) ++sizes[groups_[row]];
        for (std::size_t at = 0; at < rows.size(); ++at)
            means[groups_[rows[at]]] += losses[at] / sizes[groups_[rows[at]]];
        std::map<int, double> shares = weighGroups(means);
        return transformed(rows, [&](std::size_t row) {
            return static_cast<float>(shares[groups_[row]] / sizes[groups_[row]]);
        });
    }

private:
    virtual std::map<int, double> weighGroups(const std::map<int, double>& losses) = 0;

    std::vector<int> groups_;
};

/// Puts all the weight on the worst group, as in Stengel-Eskin et al. 2022.
class WorstGroup : public GroupWeighting {
public:
    using GroupWeighting::GroupWeighting;

private:
    std::map<int, double> weighGroups(const std::map<int, double>& losses) override {
        return {{std::ranges::max_element(losses, {}, [](const auto& each) { return each.second; })
                     ->first,
                 1}};
    }
};

/// Sagawa et al. 2020, algorithm 1: q_g *= exp(step * loss_g), and q is normalised.
class OnlineGroups : public GroupWeighting {
public:
    OnlineGroups(std::vector<int> groups, int count, double step)
        : GroupWeighting(std::move(groups)), shares_(count, 1.0 / count), step_(step) {}

    std::span<double> state() override { return shares_; }

private:
    std::map<int, double> weighGroups(const std::map<int, double>& losses) override {
        for (const auto& [group, loss] : losses) shares_[group] *= std::exp(step_ * loss);
        const double sum = std::accumulate(shares_.begin(), shares_.end(), 0.0);
        for (double& share : shares_) share /= sum;
        std::map<int, double> present;
        for (const auto& [group, loss] : losses) present[group] = shares_[group];
        return present;
    }

    std::vector<double> shares_;
    double step_;
};

}  // namespace

std::unique_ptr<LossWeighting> makeWorstGroup(std::vector<int> groups,
                                              const Hyperparameters& /*values*/) {
    return std::make_unique<WorstGroup>(std::move(groups));
}

std::unique_ptr<LossWeighting> makeOnlineGroups(std::vector<int> groups,
                                                const Hyperparameters& values) {
    const int count = std::ranges::max(groups) + 1;
    return std::make_unique<OnlineGroups>(std::move(groups), count, values.at("dro-step"));
}

}  // namespace tailscope
