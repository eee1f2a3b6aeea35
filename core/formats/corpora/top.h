#pragma once

#include <string_view>

#include "core/data/example.h"

namespace tailscope {

struct TopTree {
    /// The tree's words joined by one space, its outer intent, and that intent's slots.
    Example example;
    bool isNested = false;  ///< A slot holds another intent.
};

/// From "[IN:GET_EVENT concerts [SL:DATE_TIME next week ] ]". Throws BadRow.
TopTree readTopTree(std::string_view tree);

}  // namespace tailscope
