#pragma once

#include <functional>
#include <iterator>
#include <type_traits>
#include <vector>

namespace tailscope {

/// A vector of `function(item)` for each item, called in order. `function` may be a member pointer.
template <typename Range, typename Function>
auto transformed(Range&& items, const Function& function) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (auto& item : items) results.push_back(std::invoke(function, item));
    return results;
}

}  // namespace tailscope
