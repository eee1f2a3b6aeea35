#include "core/analysis/dilution/symbol.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

constexpr std::string_view slotPrefix = "slot:";

}  // namespace

bool Symbol::isIn(const std::string& intent, const std::vector<Slot>& slots,
                  std::string_view program) const {
    if (kind == LabelKind::Function) return hasFunction(program, name);
    return kind == LabelKind::Intent ? intent == name
                                     : std::ranges::find(slots, name, &Slot::label) != slots.end();
}

std::string Symbol::toString() const {
    return kind == LabelKind::Slot ? std::string(slotPrefix) + name : name;
}

Symbol findSymbol(const Dataset& dataset, std::string_view name) {
    const std::string_view ofSlot =
        name.substr(name.starts_with(slotPrefix) ? slotPrefix.size() : 0);
    for (const Symbol& symbol : {Symbol{LabelKind::Intent, std::string(name)},
                                 Symbol{LabelKind::Slot, std::string(ofSlot)},
                                 Symbol{LabelKind::Function, std::string(name)}}) {
        const auto hasIt = [&symbol](const Example& row) { return symbol.isIn(row); };
        if (!name.empty() && std::ranges::any_of(dataset.examples, hasIt)) return symbol;
    }
    std::vector<std::string> names = dataset.intents();
    std::ranges::move(dataset.slotTypes(), std::back_inserter(names));
    std::ranges::move(dataset.functions(), std::back_inserter(names));
    throw InputError(unknownChoice("symbol", name, names));
}

}  // namespace tailscope
