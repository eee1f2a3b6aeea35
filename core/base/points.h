#pragma once

#include <fmt/format.h>
#include <string>

namespace tailscope {

/// A difference of two fractions, in points: "+1.4" or "−0.3".
inline std::string inPoints(double difference) {
    std::string text = fmt::format("{:+.1f}", 100 * difference);
    if (text == "-0.0") return "+0.0";
    return text[0] == '-' ? text.replace(0, 1, "−") : text;
}

}  // namespace tailscope
