#pragma once

#include <filesystem>

#include "core/learn/train/training.h"
#include "core/store/run.h"

namespace tailscope {

/// Trains and predicts through the commands of `spec.model`, which must be allowed. `kept` is the
/// folder that the main model stays in; it may be empty. Sets `cost`.
TrainingResult trainOwnModel(const ResolvedSpec& spec, const Dataset& dataset,
                             const std::filesystem::path& models, const std::filesystem::path& kept,
                             std::optional<AnswerCost>& cost, const Task& task);

}  // namespace tailscope
