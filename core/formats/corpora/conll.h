#pragma once

#include <iosfwd>

#include "core/formats/format.h"

// One token and its tag a line, an empty line after each utterance, and `# key = value` above it.

namespace tailscope {

/// The comment with a JSON object of the fields that plain comments and tags cannot hold.
inline constexpr const char* conllJsonKey = "tailscope";

void writeConll(const ExampleList& examples, std::ostream& output, const Task& task);

}  // namespace tailscope
