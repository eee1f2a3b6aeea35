#pragma once

#include <QString>
#include <optional>

#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/model_inspection.h"

// The Masks page's verdicts, and its findings in plain words: two sentences, a line each.

namespace tailscope::ui {

/// Of the learned masks. The trials keep no predictions to pair, so a gap is more than noise only
/// if it passes both the learned score's interval and twice the trials' deviation.
Verdict againstRandom(const Scores& learned, const Spread& random);

/// A probe's accuracy with its 95% interval. Repeats add no evidence, so the interval is as wide as
/// if every segment had only the `fewest` distinct utterances of the smallest.
Estimate probeEstimate(const Probe& probe, double accuracy, std::int64_t fewest);

QString findingOnMasks(const MaskAnalysis& masks);
QString findingOnRandom(const SegmentScores& learned, const MaskAnalysis& masks);
QString findingOnProbe(const std::optional<Probe>& probe, std::int64_t fewest);

}  // namespace tailscope::ui
