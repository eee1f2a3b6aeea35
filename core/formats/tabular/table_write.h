#pragma once

#include <iosfwd>

#include "core/formats/format.h"

namespace tailscope {

/// Passes the header, and then each row's cells.
void forEachTableRow(const ExampleList& examples, const Task& task,
                     const std::function<void(const std::vector<std::string>&)>& take);

/// Writes the table that `readTable` reads. Strings in `extra` become columns again.
void writeTable(const ExampleList& examples, char separator, std::ostream& output,
                const Task& task);

}  // namespace tailscope
