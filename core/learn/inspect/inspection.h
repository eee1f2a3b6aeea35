#pragma once

#include "core/analysis/metrics/model_inspection.h"
#include "core/learn/nlu/model.h"
#include "core/learn/spec/plan.h"

namespace tailscope {

/// Computes the segment probe and the mask statistics on the dev and test rows.
ModelInspection inspect(Model& model, const Dataset& dataset, const SplitRows& parts,
                        const std::string& domains, const Task& task);

/// The mean cosine distance (1 - cosine) over all pairs of rows.
double meanCosineDistance(const Tensor& rows);

/// Copies a matrix into nested vectors.
MaskGrid gridOf(const Tensor& matrix);

}  // namespace tailscope
