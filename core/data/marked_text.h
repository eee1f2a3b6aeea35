#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// An utterance and its slots as one line that people can edit: "fly to [Oslo](city)".

namespace tailscope {

/// Of slots that overlap, only the first is shown.
std::string withSlotsMarked(const std::string& text, const std::vector<Slot>& slots);

/// Replaces the row's text and slots with those of `marked`. A slot whose value and type are
/// unchanged keeps its `extra`. Throws InputError, and changes nothing, for incomplete markup.
void rewrite(Example& row, std::string_view marked);

}  // namespace tailscope
