#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/findings/findings.h"
#include "core/analysis/metrics/slices.h"
#include "core/analysis/metrics/trend.h"
#include "core/base/task.h"

namespace tailscope {

struct ReportSubject {
    DatasetPtr dataset;
    std::vector<Slice> slices;

    EvaluationPtr run;  ///< Null for a report on the data alone.
    std::string runTitle;
    std::string rows;  ///< What the run was scored on: "the test set".
    std::vector<std::string> notes;

    std::optional<Comparison> comparison;  ///< From a baseline to the run.
    std::string baselineTitle;
    Findings findings;
    std::vector<FollowUp> followUps;  ///< On the findings of the model's run before.
    std::vector<TrendPoint> trend;

    bool masks = true;  ///< Masks e-mail addresses and long numbers.
};

/// One self-contained HTML document, with no scripts or external resources.
std::string renderReport(const ReportSubject& subject, const Task& task = {});

}  // namespace tailscope
