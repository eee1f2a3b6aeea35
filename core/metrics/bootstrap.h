#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/metrics/scores.h"

// Every score is a function of a few weighted sums, such as "weight right" over "weight". So a
// score's interval needs only each utterance's part in those sums: the bootstrap draws utterances
// with replacement, adds their parts up again, and takes the middle 95% of the results.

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

/// `part` over `whole`, undefined when `whole` is 0.
Statistic ratio(std::size_t part, std::size_t whole);

struct RunRange {
    std::size_t first = 0;
    std::size_t count = 1;
};

class Bootstrap {
public:
    Bootstrap(std::size_t runs, std::size_t sums, std::vector<Contribution> contributions,
              bool resample = true);

    /// The mean over the runs. Where under five utterances fall on one side, the bootstrap is too
    /// narrow (at 0% or 100% it has no width), and is widened to Wilson's interval.
    [[nodiscard]] std::optional<Estimate> estimate(const Statistic& statistic, RunRange runs) const;
    [[nodiscard]] std::optional<Estimate> estimate(const Statistic& statistic) const {
        return estimate(statistic, {0, runs_});
    }

    /// `b` less `a`, on the same draws of utterances.
    [[nodiscard]] std::optional<Estimate> difference(const Statistic& statistic, RunRange a,
                                                     RunRange b) const;

private:
    /// Draw 0 is the data as it is.
    [[nodiscard]] std::optional<double> mean(const Statistic& statistic, RunRange runs,
                                             std::size_t draw) const;

    struct SampleSize {
        double utterances = 0;
        double weight = 0;
        double squares = 0;

        /// Kish's: how many equally weighted utterances would be as precise.
        [[nodiscard]] double effective() const { return weight * weight / squares; }
    };

    std::size_t runs_;
    std::size_t sums_;
    std::size_t draws_;
    std::vector<double> totals_;           ///< By draw, then run, then sum.
    std::vector<SampleSize> sampleSizes_;  ///< By sum.
};

/// Wilson's 95% score interval for a share of `n` trials.
Estimate wilson(double share, double n);

}  // namespace tailscope
