#pragma once

#include <QString>
#include <cstddef>
#include <functional>

#include "ui/pages/review/queue/queue.h"

class QWidget;

namespace tailscope::ui {

/// From this many rows on, a removal is worth the seconds that measuring its effect takes.
inline constexpr std::size_t massRemoval = 10;

struct Removal {
    DatasetPtr dataset;
    OutOfFoldPtr outOfFold;  ///< On that data set, or null.
    Rows rows;
};

/// Shows what the removal would do to each intent, or function. `action` names the button that goes
/// ahead.
void warnOfRemoval(QWidget* parent, const Removal& removal, const QString& action,
                   std::function<void()> onConfirmed);

}  // namespace tailscope::ui
