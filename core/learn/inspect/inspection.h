#pragma once

#include "core/analysis/metrics/model_inspection.h"
#include "core/learn/nlu/model.h"
#include "core/learn/spec/plan.h"

namespace tailscope {

/// Looks into a trained model, on the dev and test rows of `parts`.
ModelInspection inspect(Model& model, const Dataset& dataset, const SplitRows& parts,
                        const Task& task);

/// The mean, over pairs of rows, of 1 less their cosine.
double meanCosineDistance(const Tensor& rows);

/// A matrix as plain numbers.
MaskGrid gridOf(const Tensor& matrix);

}  // namespace tailscope
