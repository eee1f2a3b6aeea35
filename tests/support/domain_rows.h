#pragma once

#include <array>
#include <fmt/format.h>
#include <string>

#include "core/base/random.h"

namespace tailscope::test {

/// JSON Lines: 60 rows from each of three channels, of which 10 are dev and 10 are test. Only the
/// vector gives the intent away, and it also shows the channel.
inline std::string channelRows() {
    constexpr std::array channels{"app", "Phone", "web"};
    constexpr std::array splits{"train", "train", "train", "train", "dev", "test"};
    Random random(1);
    std::string lines;
    for (int at = 0; at < 180; ++at) {
        const bool isYes = random.uniform() < 0.5;
        lines += fmt::format(
            R"({{"text": "row {}", "intent": "{}", "split": "{}", "channel": "{}", "vector": [{}, {}, {}]}})"
            "\n",
            at, isYes ? "yes" : "no", splits.at(at % 6), channels.at(at / 60),
            (isYes ? 1 : -1) + 0.1 * random.normal(), at / 60, random.normal());
    }
    return lines;
}

}  // namespace tailscope::test
