#pragma once

#include <string>

#include "core/formats/rasa/document.h"

namespace tailscope {

/// Returns the file's text with the changes made, and every other line as it was.
std::string patchRasaYaml(const KeptFile& file, const RasaDocument& document,
                          const RasaChanges& changes, const Task& task);

}  // namespace tailscope
