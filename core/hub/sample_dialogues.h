#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

namespace tailscope {

inline constexpr std::string_view sampleDialoguesName = "sample-dialogues";

struct SampleDialogues {
    std::vector<Example> examples;
    /// Two made-up parsers' programs, one for each example.
    std::array<std::vector<std::string>, 2> answers;
};

/// From data/sample/dialogues.txt, whose README gives the notation.
SampleDialogues sampleDialogues();

}  // namespace tailscope
