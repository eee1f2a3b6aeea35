#pragma once

#include <vector>

#include "core/formats/format.h"

namespace tailscope {

/// `Format::patch` for Rasa's YAML and JSON.
std::vector<KeptFile> exportRasa(const PatchRequest& request, const Task& task);

}  // namespace tailscope
