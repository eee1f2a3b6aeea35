#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/task.h"

// Unpacks whole archives, within the limits. Every function throws InputError.

namespace tailscope {

/// The bytes that one file may still unpack to. Nested archives share the same budget.
class UnpackBudget {
public:
    UnpackBudget(std::filesystem::path path, std::uintmax_t packedBytes);

    void spend(std::uintmax_t bytes);

private:
    std::filesystem::path path_;
    std::uintmax_t whole_;
    std::uintmax_t left_;
};

std::string gunzip(const std::filesystem::path& name, std::string_view packed, UnpackBudget& budget,
                   const Task& task = {});

/// The names and the bytes of a zip's files, from one pass over it.
std::vector<std::pair<std::string, std::string>> unzip(const std::filesystem::path& name,
                                                       std::string_view packed,
                                                       UnpackBudget& budget, const Task& task = {});

}  // namespace tailscope
