#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tailscope {

/// The subword ids of several texts, concatenated with no padding.
struct Sequences {
    std::vector<std::int64_t> ids;
    std::vector<std::int64_t> positions;  ///< Each subword's position in its text.
    std::vector<std::int64_t> starts{0};  ///< Each text's first subword, and then the end.

    void add(std::span<const std::int32_t> pieces) {
        ids.insert(ids.end(), pieces.begin(), pieces.end());
        for (std::int64_t at = 0; at < std::ssize(pieces); ++at) positions.push_back(at);
        starts.push_back(std::ssize(ids));
    }

    [[nodiscard]] std::int64_t texts() const { return std::ssize(starts) - 1; }
    [[nodiscard]] std::int64_t length(std::int64_t text) const {
        return starts[text + 1] - starts[text];
    }
};

}  // namespace tailscope
