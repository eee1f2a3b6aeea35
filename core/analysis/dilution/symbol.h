#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/metrics/labels.h"
#include "core/data/dataset.h"

namespace tailscope {

/// An intent, a slot type or a function: a label that can be added to a model incrementally.
struct Symbol {
    LabelKind kind = LabelKind::Intent;
    std::string name;

    [[nodiscard]] bool isIn(const std::string& intent, const std::vector<Slot>& slots,
                            std::string_view program = {}) const;
    [[nodiscard]] bool isIn(const Example& row) const {
        return isIn(row.intent, row.slots, row.program);
    }

    /// As `findSymbol` takes it: the name, after "slot:" for a slot type.
    [[nodiscard]] std::string toString() const;
    auto operator<=>(const Symbol&) const = default;
};

/// Looks `name` up as an intent, then as a slot type, then as a function. Throws InputError,
/// suggesting the nearest name.
Symbol findSymbol(const Dataset& dataset, std::string_view name);

}  // namespace tailscope
