#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tailscope::test {

/// A zip of these names and bytes, encrypted if there is a password.
std::string zipped(const std::vector<std::pair<std::string, std::string>>& files,
                   const std::string& password = {});

std::string gzipped(std::string_view bytes);

}  // namespace tailscope::test
