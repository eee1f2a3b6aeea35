#include "core/analysis/metrics/spans.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"

namespace tailscope {
namespace {

nlohmann::json rolesIn(const Slot& slot) {
    const auto extra = nlohmann::json::parse(slot.extra, nullptr, false);
    nlohmann::json roles;
    for (const char* key : {"role", "group"})
        roles[key] = extra.contains(key) ? extra[key] : nullptr;
    return roles;
}

}  // namespace

std::string roleOf(const Slot& slot) {
    if (slot.extra.empty()) return {};
    const nlohmann::json roles = rolesIn(slot);
    std::vector<std::string> parts;
    for (const auto& part : {roles["role"], roles["group"]}) {
        if (part.is_string() ? !part.get_ref<const std::string&>().empty() : !part.is_null())
            parts.push_back(part.is_string() ? cleanLabel(part.get<std::string>()) : part.dump());
    }
    return joined(parts, ", ");
}

void keepOnlyRole(Slot& predicted) {
    predicted.extra = rolesIn(predicted).dump();
}

bool isSameSlot(const Slot& gold, const Slot& predicted) {
    return gold.span == predicted.span && gold.label == predicted.label &&
           (predicted.extra.empty() || roleOf(gold) == roleOf(predicted));
}

bool isFound(const Slot& gold, const std::vector<Slot>& predicted) {
    return std::ranges::any_of(predicted,
                               [&gold](const Slot& each) { return isSameSlot(gold, each); });
}

bool isExpected(const Slot& predicted, const std::vector<Slot>& gold) {
    return std::ranges::any_of(gold, [&](const Slot& each) { return isSameSlot(each, predicted); });
}

bool sameSpans(const std::vector<Slot>& gold, const std::vector<Slot>& predicted) {
    return std::ranges::all_of(gold, [&](const Slot& each) { return isFound(each, predicted); }) &&
           std::ranges::all_of(predicted, [&](const Slot& each) { return isExpected(each, gold); });
}

}  // namespace tailscope
