#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/analysis/gate/gate.h"
#include "core/formats/formats.h"
#include "core/store/workspace.h"

// The use cases whose results leave the workspace: the gate and the report.

namespace tailscope {

struct GateRequest {
    std::string run;
    /// A run, or a file of predictions, which is scored by the run's own gold labels. May be empty.
    std::string baseline;
    std::optional<double> maxDrop;  ///< The overall limit; it overrides the configuration's.
    std::filesystem::path config;
    ReadOptions options;  ///< For a baseline that is a file.
};

GateResult gateRun(Workspace& workspace, const GateRequest& request, const Task& task = {});

struct HtmlReportRequest {
    /// Default: the newest run on `dataset`, or in the workspace. With no run, reports on the data.
    std::string run;
    DatasetRef dataset;
    std::string baseline;  ///< As for the gate.
    bool masks = true;
    std::filesystem::path output;
    ReadOptions options;
};

/// Returns what it reported on: a run's id, or else a data set.
std::string writeReport(Workspace& workspace, const HtmlReportRequest& request,
                        const Task& task = {});

}  // namespace tailscope
