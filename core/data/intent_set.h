#pragma once

#include <string>
#include <string_view>
#include <vector>

// Several intents on one row are one label: their names, sorted and joined by "+".

namespace tailscope {

/// The label's intents. A plus sign joins two only between letters or digits, so "C++" and
/// "Disney+ signup" are one each. Empty for an empty label.
std::vector<std::string> partsOf(std::string_view label);

std::string joinIntents(std::vector<std::string> intents);

/// "refund+cancel" gives "cancel+refund".
inline std::string sortedSet(const std::string& label) {
    return label.find('+') == std::string::npos ? label : joinIntents(partsOf(label));
}

}  // namespace tailscope
