#pragma once

#include <filesystem>
#include <string>

#include "core/learn/nlu/predictor.h"
#include "core/store/workspace.h"
#include "core/workbench/serving/http_service.h"

namespace tailscope {

/// Loads a run's model, or a saved one, into a service that answers as Rasa does.
HttpService serviceFor(const Workspace& workspace, const Run& run, Precision precision);
HttpService serviceFor(const std::filesystem::path& folder, Precision precision);

/// Whether the folder or the weights file is that of a parser.
bool isSavedParser(const std::filesystem::path& path);

}  // namespace tailscope
