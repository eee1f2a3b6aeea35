#pragma once

#include <QString>
#include <optional>
#include <utility>
#include <vector>

#include "ui/frame/drill_down.h"

namespace tailscope::ui {

/// The places that Back and Forward go to.
class History {
public:
    struct Stop {
        QString page;
        DrillDown::State list;
    };

    void leave(Stop here) {
        constexpr std::size_t most = 50;
        if (behind_.size() == most) behind_.erase(behind_.begin());
        behind_.push_back(std::move(here));
        ahead_.clear();
    }

    [[nodiscard]] bool canGo(bool forward) const { return !(forward ? ahead_ : behind_).empty(); }

    /// Requires `canGo`.
    Stop go(bool forward, Stop here) {
        std::vector<Stop>& there = forward ? ahead_ : behind_;
        Stop stop = std::move(there.back());
        there.pop_back();
        (forward ? behind_ : ahead_).push_back(std::move(here));
        return stop;
    }

private:
    std::vector<Stop> behind_;
    std::vector<Stop> ahead_;
};

}  // namespace tailscope::ui
