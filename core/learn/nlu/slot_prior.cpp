#include "core/learn/nlu/slot_prior.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace tailscope {

SlotPrior::SlotPrior(const LabelSpace& labels, const Dataset& dataset, const Rows& training) {
    if (!labels.hasSlots()) return;
    intents_.resize(labels.intents.size());
    for (const std::size_t row : training) {
        const Example& example = dataset.examples[row];
        auto& [rows, types] = intents_[labels.intentNumber(example.intent)];
        ++rows;
        for (const Slot& slot : example.slots) types.insert(labels.slotTypeNumber(slot.label));
    }
}

SlotPrior::SlotPrior(const LabelSpace& labels, const Json& saved) {
    saved.get_to(intents_);
    if (!intents_.empty() && intents_.size() != labels.intents.size())
        throw Error("The saved slot types do not match the intents.");
}

Json SlotPrior::toJson() const {
    return intents_;
}

void SlotPrior::apply(std::size_t intent, std::span<float> scores, std::size_t tags) const {
    if (intents_.empty()) return;
    const auto& [rows, types] = intents_[intent];
    const float penalty = std::log1p(static_cast<float>(rows));
    for (std::size_t tag = 1; tag < tags; ++tag) {
        if (types.contains(static_cast<int>((tag - 1) / 2))) continue;
        for (std::size_t at = tag; at < scores.size(); at += tags) scores[at] -= penalty;
    }
}

}  // namespace tailscope
