#pragma once

#include <filesystem>
#include <string_view>

// Formats that people bring and Tailscope does not read. They are known by sight, so that the
// refusal can name them and no reader mistakes one for its own. Both throw InputError, or return.

namespace tailscope {

void refuseBinaryFormat(const std::filesystem::path& path, std::string_view bytes);
void refuseTextFormat(const std::filesystem::path& path, std::string_view text);

}  // namespace tailscope
