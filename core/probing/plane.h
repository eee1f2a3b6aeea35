#pragma once

#include <array>
#include <vector>

#include "core/learn/language.h"

namespace tailscope {

/// Each vector on the first two principal components of them all.
std::vector<std::array<float, 2>> onPrincipalPlane(TextVectors vectors);

}  // namespace tailscope
