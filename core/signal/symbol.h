#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/data/dataset.h"
#include "core/metrics/labels.h"

namespace tailscope {

/// An intent or a slot type: something that a model can be asked to learn anew.
struct Symbol {
    LabelKind kind = LabelKind::Intent;
    std::string name;

    [[nodiscard]] bool isIn(const std::string& intent, const std::vector<Slot>& slots) const;
    [[nodiscard]] bool isIn(const Example& row) const { return isIn(row.intent, row.slots); }

    /// As `findSymbol` takes it: the name, after "slot:" for a slot type.
    [[nodiscard]] std::string toString() const;
    auto operator<=>(const Symbol&) const = default;
};

/// The intent of that name, or else the slot type. Throws InputError, naming the nearest.
Symbol findSymbol(const Dataset& dataset, std::string_view name);

}  // namespace tailscope
