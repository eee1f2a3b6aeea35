#pragma once

#include <QString>
#include <cstddef>
#include <functional>

#include "ui/pages/review/queue/queue.h"

class QWidget;

namespace tailscope::ui {

/// Removing at least this many rows asks for confirmation, and measures the effect first.
inline constexpr std::size_t massRemoval = 10;

struct Removal {
    DatasetPtr dataset;
    OutOfFoldPtr outOfFold;  ///< Predictions for `dataset`. Computed if null.
    Rows rows;
};

/// Shows the removal's effect on each intent or function, and asks for confirmation. `action` is
/// the text of the confirming button.
void warnOfRemoval(QWidget* parent, const Removal& removal, const QString& action,
                   std::function<void()> onConfirmed);

}  // namespace tailscope::ui
