#pragma once

#include <iosfwd>

#include "core/formats/format.h"

namespace tailscope {

/// Writes one dialogue a line, as `readDialogues` reads them.
void writeDialogues(const ExampleList& examples, std::ostream& output, const Task& task);
void warnOfDroppedDialogueFields(const ExampleList& examples, const Task& task);

}  // namespace tailscope
