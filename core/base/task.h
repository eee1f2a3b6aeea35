#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "core/base/error.h"

namespace tailscope {

struct Progress {
    std::string stage;               ///< What is being done, such as "Reading train.csv".
    std::optional<double> fraction;  ///< Of the whole task; absent when it cannot be known.
};

/// How long work talks to its caller. The callbacks may be empty, and run on the working thread.
struct Task {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress;
    std::function<void(const std::string&)> onWarning;

    void throwIfStopped() const {
        if (stop.stop_requested()) throw Stopped();
    }

    /// Reports progress, and throws Stopped if the caller has asked for that.
    void advance(std::string stage, std::optional<double> fraction = {}) const {
        throwIfStopped();
        if (onProgress) onProgress({std::move(stage), fraction});
    }

    void warn(const std::string& message) const {
        if (onWarning) onWarning(message);
    }

    /// A step of this task, whose own 0 to 1 covers `from` to `to` of the whole.
    [[nodiscard]] Task part(double from, double to, const std::string& prefix = {}) const {
        Task step = *this;
        if (!onProgress) return step;
        step.onProgress = [report = onProgress, from, to, prefix](const Progress& progress) {
            report({prefix + progress.stage, from + (to - from) * progress.fraction.value_or(0)});
        };
        return step;
    }
};

}  // namespace tailscope
