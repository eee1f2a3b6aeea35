#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/metrics/difference.h"
#include "core/store/workspace.h"

namespace tailscope {

/// A run's masks and segment probe, and what they show.
struct MaskReport {
    Run run;
    ModelInspection analysis;
    EvaluationPtr evaluation;

    std::int64_t fewestProbed = 0;  ///< Distinct dev and test utterances in the smallest segment.

    /// An accuracy of the probe, with its 95% interval. Repeats add no evidence, so the interval is
    /// as wide as if every segment had only `fewestProbed` utterances.
    [[nodiscard]] Estimate probeEstimate(double accuracy) const;

    [[nodiscard]] const char* noun() const { return run.domains.empty() ? "segment" : "domain"; }

    /// Each returns two sentences on two lines. The first two need a run with masks.
    [[nodiscard]] std::string findingOnMasks() const;
    [[nodiscard]] std::string findingOnRandom() const;
    [[nodiscard]] std::string findingOnProbe() const;
};

using MaskReportPtr = std::shared_ptr<const MaskReport>;

MaskReport readMaskReport(Workspace& workspace, const DatasetPtr& dataset, const Run& run);

/// Compares learned masks with random ones. The trials keep no predictions to pair, so a gap is
/// significant only if it exceeds both the learned score's interval and twice the trials'
/// deviation.
Verdict againstRandom(const Scores& learned, const Spread& random);

}  // namespace tailscope
