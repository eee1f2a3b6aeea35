#pragma once

#include <optional>

#include <nlohmann/json.hpp>

#include "core/base/json.h"

namespace tailscope {

template <typename Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

}  // namespace tailscope
