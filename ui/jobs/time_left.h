#pragma once

#include <deque>
#include <optional>

namespace tailscope::ui {

/// Estimates what is left of a job from its recent pace.
class TimeLeft {
public:
    void record(double seconds, double fraction);

    /// Absent until there is a pace to go by.
    [[nodiscard]] std::optional<double> seconds() const;

private:
    struct Sample {
        double seconds = 0;
        double fraction = 0;
    };
    std::deque<Sample> samples_;
};

}  // namespace tailscope::ui
