#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/base/error.h"

namespace tailscope {

/// A file that could not be read, though its columns or keys are known, so that a user can pick
/// among them.
class UnreadTable : public InputError {
public:
    UnreadTable(const InputError& cause, std::vector<std::string> names)
        : InputError(cause), columns(std::move(names)) {}

    std::vector<std::string> columns;
};

}  // namespace tailscope
