#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/metrics/labels.h"
#include "core/data/dataset.h"

namespace tailscope {

/// An intent, a slot type or a function: something that a model can be asked to learn anew.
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

/// The intent of that name, or else the slot type or the function. Throws InputError, naming the
/// nearest.
Symbol findSymbol(const Dataset& dataset, std::string_view name);

}  // namespace tailscope
