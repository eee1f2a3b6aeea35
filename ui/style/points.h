#pragma once

#include <QString>

namespace tailscope::ui {

/// A difference of two fractions, in points: "+1.4" or "−0.3".
inline QString points(double difference) {
    return QString::asprintf("%+.1f", 100 * difference).replace('-', "−");
}

}  // namespace tailscope::ui
