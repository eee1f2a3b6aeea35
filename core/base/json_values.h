#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "core/base/json.h"

namespace tailscope {

template <typename Value>
Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

inline Json nullIfEmpty(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

}  // namespace tailscope
