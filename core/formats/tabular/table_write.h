#pragma once

#include <iosfwd>

#include "core/formats/format.h"

namespace tailscope {

/// Writes the table that `readTable` reads. Strings in `extra` become columns again.
void writeTable(const ExampleList& examples, char separator, std::ostream& output,
                const Task& task);

}  // namespace tailscope
