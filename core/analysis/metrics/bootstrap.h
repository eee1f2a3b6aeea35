#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/analysis/metrics/scores.h"

// Every score is a function of a few weighted sums, such as the weight of the correct rows divided
// by the total weight, so only each utterance's contribution to those sums is needed. A ratio of
// two sums has a closed-form interval. For any other score, the bootstrap resamples utterances with
// replacement, recomputes the sums, and takes the middle 95% of the results.

namespace tailscope {

/// One utterance's contribution to one sum of one run.
struct Contribution {
    std::size_t run = 0;
    std::size_t utterance = 0;  ///< An utterance has the same number in all the runs.
    std::size_t sum = 0;
    double weight = 0;
};

struct Statistic {
    /// Computes the score from one run's sums.
    std::function<std::optional<double>(std::span<const double>)> value;
    /// The index of the score's denominator sum, whose utterances are the score's sample size.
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

    /// The mean over the runs of sum `part` divided by sum `whole`; absent when `whole` is 0. It
    /// needs no resampling.
    [[nodiscard]] std::optional<Estimate> share(std::size_t part, std::size_t whole) const;

    /// The mean over the runs.
    [[nodiscard]] std::optional<double> value(const Statistic& statistic) const {
        return mean(statistic, {0, runs_}, 0);
    }

    /// The mean with its interval. Near 0%, near 100% and under skewed weights the bootstrap is too
    /// narrow, so the interval is at least as wide as Wilson's.
    [[nodiscard]] std::optional<Estimate> estimate(const Statistic& statistic) const;

    /// `b` minus `a`, by a paired bootstrap: both use the same draws of utterances.
    [[nodiscard]] std::optional<Estimate> difference(const Statistic& statistic, RunRange a,
                                                     RunRange b) const;

private:
    /// Draw 0 is the original data, without resampling.
    [[nodiscard]] std::optional<double> mean(const Statistic& statistic, RunRange runs,
                                             std::size_t draw) const;

    std::size_t runs_;
    std::size_t sums_;
    std::size_t draws_;
    std::vector<double> totals_;           ///< By draw, then run, then sum.
    std::vector<SampleSize> sampleSizes_;  ///< By sum.
};

}  // namespace tailscope
