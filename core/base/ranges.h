#pragma once

#include <algorithm>
#include <functional>
#include <ranges>
#include <type_traits>
#include <vector>

namespace tailscope {

/// The results of `function`, which may be a pointer to a member, on each item in order.
template <std::ranges::sized_range Range, typename Function>
auto transformed(Range&& items, const Function& function) {
    using Result = std::invoke_result_t<Function, std::ranges::range_reference_t<Range>>;
    std::vector<std::remove_cvref_t<Result>> results;
    results.reserve(std::ranges::size(items));
    for (auto&& item : items) results.push_back(std::invoke(function, item));
    return results;
}

template <typename Item>
void sortUnique(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

}  // namespace tailscope
