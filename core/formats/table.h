#pragma once

#include <iosfwd>

#include "core/formats/format.h"
#include "core/formats/table_layout.h"

// Examples as the rows of a table. Slots and context are JSON in a cell. Columns that mean nothing
// to us become an object of strings in `extra`, and are written back as columns.

namespace tailscope {

void readTable(const TextFile& file, const TableLayout& layout, Collector& rows);
void writeTable(const ExampleList& examples, char separator, std::ostream& output,
                const Task& task);

/// An empty name, or the `Unnamed: 0` that pandas makes of one.
bool isUnnamedColumn(std::string_view name);

}  // namespace tailscope
