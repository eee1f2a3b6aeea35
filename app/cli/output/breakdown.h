#pragma once

#include "app/cli/output/output.h"

namespace tailscope::cli {

/// A run's scores by label and, for programs, its errors by kind.
Section breakdown(const EvaluationPtr& evaluation, Weighting weighting);

Section sliceSection(const EvaluationPtr& evaluation, const std::vector<Slice>& slices,
                     Weighting weighting);

}  // namespace tailscope::cli
