#pragma once

#include <string>

#include "core/io/encoding.h"

namespace tailscope {

/// The text as yaml-cpp should get it, with LF for each line end. Throws InputError for what that
/// parser would misread, or would take too much memory to refuse.
std::string screenYaml(const TextFile& file);

std::string yamlTooDeep();

}  // namespace tailscope
