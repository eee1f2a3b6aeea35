#pragma once

#include <map>
#include <string>

#include "core/base/task.h"
#include "core/learn/run_spec.h"

namespace tailscope {

/// Tells how long runs on one data set will take here, by timing a few steps of each kind of model.
class TimeEstimator {
public:
    /// The data set must outlive this.
    explicit TimeEstimator(const Dataset& dataset) : dataset_(&dataset) {}

    /// On one core. Throws InputError for a spec that does not fit the data.
    double secondsOf(const RunSpec& spec, const Task& task = {});

private:
    double secondsPerDraw(const RunSpec& spec, const Task& task);

    const Dataset* dataset_;
    std::map<std::string, double> timed_;
};

}  // namespace tailscope
