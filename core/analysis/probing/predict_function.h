#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/learn/nlu/predictor.h"

namespace tailscope {

/// A model as a black box: its predictions for each text, with the top `guesses` intents.
using Reader = std::function<std::vector<Reading>(const std::vector<std::string>& texts,
                                                  const Task& task, std::size_t guesses)>;

}  // namespace tailscope
