#pragma once

#include <optional>
#include <string>

namespace tailscope {

/// OWNER/MODEL or OWNER/MODEL@REVISION. Each part is safe in a path and in an address.
struct ModelName {
    std::string repository;
    std::string revision = "main";

    static std::optional<ModelName> parse(const std::string& name);
};

/// The error message, with a suggestion, for a name that is neither a folder nor OWNER/MODEL.
std::string explainBadModelName(const std::string& name);

/// Whether `text` is exactly `digits` lower-case hexadecimal digits. A commit has 40.
bool isHex(const std::string& text, std::size_t digits);

/// Letters, digits, '-', '_' and '.', with no dot first.
bool isPlainName(const std::string& text);

}  // namespace tailscope
