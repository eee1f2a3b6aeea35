#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/formats.h"

// Which field of a file of predictions holds the model's answers. Such files often repeat the gold
// labels beside them, under any name, so the content decides and a name only breaks a tie.

namespace tailscope {

/// For each gold row, the position of its answer.
using Matches = std::vector<std::optional<std::size_t>>;

/// Puts the answers and their confidences into `read`, and updates its source reports. Returns a
/// sentence on which columns were read, or "" for a format without columns. Throws InputError if
/// the choice is ambiguous.
std::string chooseAnswers(ReadResult& read, const Dataset& dataset, const Rows& rows,
                          const Matches& matches, const ReadOptions& options);

/// Whether the label is one that some tool uses for "no answer".
bool meansNoAnswer(const std::string& label);

}  // namespace tailscope
