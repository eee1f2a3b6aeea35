#pragma once

#include <vector>

// 95% intervals in closed form, so that a score has the same interval wherever it is computed. The
// sampling unit is the distinct utterance, since a model gives all its repeats the same answer.

namespace tailscope {

/// The normal quantile of 97.5%.
inline constexpr double z95 = 1.959963984540054;

/// A fraction with its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    bool operator==(const Estimate&) const = default;
};

/// The sum and the sum of squares of utterances' weights.
struct SampleSize {
    double weight = 0;
    double squares = 0;

    void add(double utterance) {
        weight += utterance;
        squares += utterance * utterance;
    }

    /// Kish's effective sample size: how many equally weighted utterances would be as precise.
    [[nodiscard]] double effective() const { return weight * weight / squares; }
};

struct Spread {
    double mean = 0;
    double deviation = 0;  ///< The sample standard deviation; 0 for one value.

    static Spread of(const std::vector<double>& values);
};

/// Wilson's score interval for a share of `n` trials.
Estimate wilson(double share, double n);

/// The standard error of the mean of a score's values under several seeds; 0 for one value.
double errorOfMean(const std::vector<double>& values);

/// The mean of a share's values under one or more seeds. Wilson's interval is widened by how much
/// the seeds vary.
Estimate meanShare(const std::vector<double>& shares, double n);

}  // namespace tailscope
