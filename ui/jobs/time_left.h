#pragma once

#include <deque>
#include <optional>

namespace tailscope::ui {

/// Estimates a job's remaining time from its recent rate of progress.
class TimeLeft {
public:
    void record(double seconds, double fraction);

    /// Absent until there are enough samples.
    [[nodiscard]] std::optional<double> seconds() const;

private:
    struct Sample {
        double seconds = 0;
        double fraction = 0;
    };
    std::deque<Sample> samples_;
};

}  // namespace tailscope::ui
