#pragma once

#include <map>
#include <string>

#include "core/base/task.h"
#include "core/learn/nn/transformer/timing.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// Estimates how long runs on one data set take locally, by timing a few steps of each model kind.
class TimeEstimator {
public:
    /// The data set must outlive this.
    explicit TimeEstimator(const Dataset& dataset) : dataset_(&dataset) {}

    /// It downloads no weights, and gives 0 for a team's own model. Throws InputError for a spec
    /// that does not fit the data.
    double secondsOf(const RunSpec& spec, const Task& task = {});

    [[nodiscard]] const Dataset& dataset() const { return *dataset_; }

private:
    double secondsPerDraw(const RunSpec& spec, const Task& task);

    /// A parser of the paper's size takes too long to time, so this counts its weights.
    double parserSecondsPerDraw(const RunSpec& spec, const Task& task);

    /// The time that a pretrained encoder adds, for `draws` training draws and `rows` texts.
    double encoderSeconds(const RunSpec& spec, double draws, double rows, const Task& task);

    const LayerTimes& timesOf(const TransformerConfig& config, const RunSpec& spec, int texts,
                              int subwords);

    const Dataset* dataset_;
    std::map<std::string, double> timed_;
    std::map<std::string, LayerTimes> layerTimes_;
};

}  // namespace tailscope
