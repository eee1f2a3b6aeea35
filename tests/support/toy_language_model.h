#pragma once

#include <filesystem>

namespace tailscope::test {

/// Writes a GPT-2 whose pieces are the small letters and the space, and returns the folder. After
/// any text it gives "a" a probability of 73 in 100, and each of its other 27 pieces 1 in 100.
std::filesystem::path writeToyGpt2(const std::filesystem::path& folder);

}  // namespace tailscope::test
