#pragma once

#include <QColor>
#include <cstddef>

namespace tailscope::ui {

/// A distinct colour for each label of a chart. Invalid once the palette runs out.
QColor colourOfRank(std::size_t rank);

}  // namespace tailscope::ui
