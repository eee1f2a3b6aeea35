#pragma once

#include <functional>

#include "core/formats/format.h"
#include "core/formats/tabular/table_layout.h"

// Examples as the rows of a table. Slots and context are JSON in a cell. Unknown columns become an
// object of strings in `extra`, and are written back as columns.

namespace tailscope {

void readTable(const TextFile& file, const TableLayout& layout, Collector& rows);

/// The same for rows that `next` gives until it returns false. `file` is for messages.
void readRecords(const TextFile& file, const std::function<bool(Record&)>& next,
                 const TableLayout& layout, Collector& rows);

/// An empty name, or the `Unnamed: 0` that pandas makes of one.
bool isUnnamedColumn(std::string_view name);

}  // namespace tailscope
