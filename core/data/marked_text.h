#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// An utterance and its slots as one line that people can edit: "fly to [Oslo](city)".

namespace tailscope {

/// Of slots that overlap, only the first is shown.
std::string withSlotsMarked(const std::string& text, const std::vector<Slot>& slots);

/// Gives the row this text and these slots. A slot that keeps its value and type keeps its `extra`.
/// Throws InputError, and changes nothing, for a mark that lacks a part.
void rewrite(Example& row, std::string_view marked);

}  // namespace tailscope
