#include "core/data/intent_set.h"

#include <cctype>

#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {

std::vector<std::string> partsOf(std::string_view label) {
    const auto isOfName = [](unsigned char byte) {
        return byte >= 0x80 || std::isalnum(byte) != 0;
    };
    std::vector<std::string> parts;
    std::size_t begin = 0;
    for (std::size_t at = 1; at + 1 < label.size(); ++at) {
        if (label[at] != '+' || !isOfName(label[at - 1]) || !isOfName(label[at + 1])) continue;
        parts.emplace_back(label.substr(begin, at - begin));
        begin = at + 1;
    }
    if (!label.empty()) parts.emplace_back(label.substr(begin));
    return parts;
}

std::string joinIntents(std::vector<std::string> intents) {
    std::erase(intents, "");
    sortUnique(intents);
    return joined(intents, "+");
}

}  // namespace tailscope
