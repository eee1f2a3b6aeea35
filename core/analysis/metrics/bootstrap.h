#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/metrics/scores.h"

// Every score is a function of a few weighted sums, such as "weight right" over "weight", and needs
// only each utterance's part in those sums. A share of two sums has its interval in closed form.
// For any other score the bootstrap draws utterances with replacement, adds their parts up again,
// and takes the middle 95% of the results.

namespace tailscope {

/// One utterance's part in one sum of one run.
struct Contribution {
    std::size_t run = 0;
    std::size_t utterance = 0;  ///< Numbered alike in all the runs.
    std::size_t sum = 0;
    double weight = 0;
};

struct Statistic {
    /// Of one run's sums.
    std::function<std::optional<double>(std::span<const double>)> value;
    /// The sum that the score is a share of. Its utterances are the score's sample size.
    std::size_t basis = 0;
};

struct RunRange {
    std::size_t first = 0;
    std::size_t count = 1;
};

class Bootstrap {
public:
    Bootstrap(std::size_t runs, std::size_t sums, std::vector<Contribution> contributions,
              bool resample = true);

    /// The mean over the runs of `part` over `whole`; undefined when `whole` is 0. It needs no
    /// draws.
    [[nodiscard]] std::optional<Estimate> share(std::size_t part, std::size_t whole) const;

    /// The mean over the runs.
    [[nodiscard]] std::optional<double> value(const Statistic& statistic) const {
        return mean(statistic, {0, runs_}, 0);
    }

    /// The same with its interval. Near 0%, near 100% and under heavy weights the bootstrap is too
    /// narrow, so the interval is at least Wilson's.
    [[nodiscard]] std::optional<Estimate> estimate(const Statistic& statistic) const;

    /// `b` less `a`, on the same draws of utterances.
    [[nodiscard]] std::optional<Estimate> difference(const Statistic& statistic, RunRange a,
                                                     RunRange b) const;

private:
    /// Draw 0 is the data as it is.
    [[nodiscard]] std::optional<double> mean(const Statistic& statistic, RunRange runs,
                                             std::size_t draw) const;

    std::size_t runs_;
    std::size_t sums_;
    std::size_t draws_;
    std::vector<double> totals_;           ///< By draw, then run, then sum.
    std::vector<SampleSize> sampleSizes_;  ///< By sum.
};

}  // namespace tailscope
