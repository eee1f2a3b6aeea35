#pragma once

#include <string_view>
#include <vector>

#include "core/data/example.h"

// The bot of the tour: the sample's commonest phrases, with one fault planted in them.

namespace tailscope::sample_bot {

inline constexpr std::string_view name = "sample-bot";
/// The intent of the phrases that start with "text", and the one under which they are filed.
inline constexpr std::string_view rightIntent = "send_message";
inline constexpr std::string_view wrongIntent = "make_call";

/// Keeps the test rows and the commonest training rows of each intent, without their slots.
std::vector<Example> fromSample(std::vector<Example> sample);

bool isMisfiled(const Example& row);

}  // namespace tailscope::sample_bot
