#include "ui/jobs/time_left.h"

namespace tailscope::ui {

void TimeLeft::record(double seconds, double fraction) {
    constexpr double window = 30;  // Seconds.
    constexpr double leap = 0.15;
    // A resumed run jumps to its checkpoint, and that jump must not count towards the rate.
    if (!samples_.empty() && fraction - samples_.back().fraction > leap) samples_.clear();
    if (samples_.empty() && fraction <= 0) return;
    samples_.push_back({seconds, fraction});
    while (seconds - samples_.front().seconds > window) samples_.pop_front();
}

std::optional<double> TimeLeft::seconds() const {
    if (samples_.empty()) return {};
    const double elapsed = samples_.back().seconds - samples_.front().seconds;
    const double done = samples_.back().fraction - samples_.front().fraction;
    if (elapsed < 1 || done <= 0) return {};
    return (1 - samples_.back().fraction) * elapsed / done;
}

}  // namespace tailscope::ui
