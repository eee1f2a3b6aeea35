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

/// A long operation's stop token and callbacks. Callbacks may be empty, and run on its thread.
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

    /// A subtask, whose progress from 0 to 1 is mapped to the range `from` to `to` of this task.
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
