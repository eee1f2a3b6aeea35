#pragma once

#include <filesystem>

#include "core/data/example.h"

class QWidget;

namespace tailscope::ui {

class Shell;

/// Scores an external model's predictions on the selected data set. With no path, asks for a file.
void openPredictionsDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path = {},
                           Split split = Split::Test);

}  // namespace tailscope::ui
