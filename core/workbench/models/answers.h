#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/learn/nlu/predictor.h"
#include "core/store/run.h"

namespace tailscope {

/// Reads a model's JSON answer to each text, in any layout that `score` reads. Throws Error, which
/// names `source` and quotes the answer.
std::vector<Reading> readAnswers(const std::string& source, std::span<const std::string> texts,
                                 const std::vector<std::string>& answers);

AnswerCost costOf(const std::vector<Reading>& readings);

}  // namespace tailscope
