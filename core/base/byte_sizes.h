#pragma once

#include <cstdint>
#include <fmt/format.h>
#include <string>

namespace tailscope {

/// "320 kB", "1.4 MB", "92 MB", "1.3 GB".
inline std::string describeBytes(std::int64_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size < 999.5e3) return fmt::format("{:.0f} kB", size / 1e3);
    if (size < 999.5e6) return fmt::format("{:.{}f} MB", size / 1e6, size < 9.95e6 ? 1 : 0);
    return fmt::format("{:.1f} GB", size / 1e9);
}

}  // namespace tailscope
