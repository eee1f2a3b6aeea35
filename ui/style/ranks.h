#pragma once

#include <QColor>
#include <cstddef>

namespace tailscope::ui {

/// Colours that all differ, for labels that share a chart; invalid once the palette runs out.
QColor colourOfRank(std::size_t rank);

}  // namespace tailscope::ui
