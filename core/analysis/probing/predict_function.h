#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/learn/nlu/predictor.h"

namespace tailscope {

/// A model, seen from outside: what it makes of each text, with so many guesses at the intent.
using Reader = std::function<std::vector<Reading>(const std::vector<std::string>& texts,
                                                  const Task& task, std::size_t guesses)>;

}  // namespace tailscope
