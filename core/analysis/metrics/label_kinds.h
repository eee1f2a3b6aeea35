#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/analysis/metrics/labels.h"
#include "core/base/wording.h"
#include "core/data/profile.h"

namespace tailscope {

inline constexpr std::array allLabelKinds{LabelKind::Intent, LabelKind::Slot, LabelKind::Function};

constexpr std::string_view nameOf(LabelKind kind) {
    constexpr std::array<std::string_view, 4> names{"intent", "slot type", "function",
                                                    "intent part"};
    return names.at(static_cast<std::size_t>(kind));
}

/// The name of the run's main accuracy metric.
inline std::string_view metricName(const Evaluation& evaluation) {
    if (evaluation.ofPrograms) return "exact match";
    return evaluation.hasSlots ? "semantic accuracy" : "intent accuracy";
}

/// "7 intents, 39 slot types", or "312 functions".
inline std::string labelCounts(const Profile& profile) {
    std::vector<std::string> parts;
    if (!profile.intents.empty() || profile.functions.empty()) {
        parts = {counted(std::ssize(profile.intents), "intent"),
                 counted(std::ssize(profile.slotTypes), "slot type")};
    }
    if (!profile.functions.empty())
        parts.push_back(counted(std::ssize(profile.functions), "function"));
    return joined(parts, ", ");
}

}  // namespace tailscope
