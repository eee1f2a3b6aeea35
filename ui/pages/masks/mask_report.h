#pragma once

#include <QString>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "core/analysis/metrics/model_inspection.h"
#include "core/base/task.h"
#include "core/store/run.h"

namespace tailscope::ui {

class Shell;

/// What the Masks page shows of one run, read on a worker.
struct MaskReport {
    Run run;
    ModelInspection analysis;  ///< Its map has only the points whose rows were predicted.
    EvaluationPtr evaluation;
    std::vector<std::size_t> mapped;  ///< Each point's position in the evaluation's outcomes.
    std::int64_t fewestProbed = 0;    ///< Distinct dev and test utterances in the smallest segment.

    /// Lists a segment's utterances with the run's answers.
    [[nodiscard]] std::function<void()> opener(Shell& shell, Segment segment,
                                               const QString& summary) const;
};

using MaskReportPtr = std::shared_ptr<const MaskReport>;

MaskReportPtr readMaskReport(const std::filesystem::path& workspace, const DatasetPtr& dataset,
                             const Run& run);

}  // namespace tailscope::ui
