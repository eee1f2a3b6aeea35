#pragma once

#include <QString>

#include "core/base/points.h"

namespace tailscope::ui {

inline QString points(double difference) {
    return QString::fromStdString(inPoints(difference));
}

}  // namespace tailscope::ui
