#pragma once

#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/learn/spec/run_spec.h"

// Presets, methods and remedies are rows of constant tables, each row with a `choice`.

namespace tailscope {

struct ChoiceText {
    const char* name;
    const char* title;
    const char* description;
};

template <typename Table>
std::vector<Choice> choicesOf(const Table& table) {
    return transformed(table, [](const auto& row) {
        return Choice{row.choice.name, row.choice.title, row.choice.description};
    });
}

/// Throws InputError, suggesting the nearest name, when there is no such row.
template <typename Table>
const Table::value_type& rowNamed(const Table& table, std::string_view kind,
                                  std::string_view name) {
    std::vector<std::string> names;
    for (const auto& row : table) {
        if (row.choice.name == name) return row;
        names.emplace_back(row.choice.name);
    }
    throw InputError(unknownChoice(kind, name, names));
}

}  // namespace tailscope
