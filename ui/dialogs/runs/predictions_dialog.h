#pragma once

#include <filesystem>

#include "core/data/example.h"

class QWidget;

namespace tailscope::ui {

class Shell;

/// Scores another model's answers on the selected data set. With no path, the dialog asks for one.
void openPredictionsDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path = {},
                           Split split = Split::Test);

}  // namespace tailscope::ui
