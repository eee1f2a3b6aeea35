#include "core/analysis/dilution/presence.h"

#include "core/program/reader.h"

namespace tailscope {

std::map<Symbol, Presence> presenceIn(const Dataset& dataset, const Rows& rows,
                                      std::span<const double> weights) {
    std::map<Symbol, Presence> all;
    std::map<LabelKind, double> weightOfKind;
    std::map<LabelKind, double> symbolsOfKind;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const Example& row = dataset.examples[rows[at]];
        const double weight = weights.empty() ? static_cast<double>(row.count) : weights[at];
        const auto add = [&](LabelKind kind, const std::string& name) {
            Presence& presence = all[{kind, name}];
            if (presence.places.empty()) {
                ++symbolsOfKind[kind];
            } else if (presence.places.back() == at) {
                return;
            }
            presence.places.push_back(at);
            presence.weight += weight;
            weightOfKind[kind] += weight;
        };
        if (!row.intent.empty()) add(LabelKind::Intent, row.intent);
        for (const Slot& slot : row.slots) add(LabelKind::Slot, slot.label);
        for (const std::string& function : functionsIn(row.program))
            add(LabelKind::Function, function);
    }
    for (auto& [symbol, presence] : all)
        presence.usual = weightOfKind[symbol.kind] / symbolsOfKind[symbol.kind];
    return all;
}

}  // namespace tailscope
