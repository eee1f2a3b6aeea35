#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/program/program.h"

namespace tailscope {

/// A span of a dialogue turn that a program node copies.
struct Copy {
    NodeId node = 0;
    std::size_t turn = 0;
    Span span;

    bool operator==(const Copy&) const = default;
};

/// Finds where the program's strings, numbers and functions without arguments occur in `turns`
/// (oldest first). Only whole tokens match, ignoring case and spacing: `(NextWeek)` copies "next
/// week", and `3L` copies "3" or "three". A node copies from the latest turn that has it. Ordered
/// by node, then by span.
std::vector<Copy> findCopies(const Program& program, const std::vector<std::string>& turns);

/// The node with the shortest copied span that contains `offset`, both ends included.
std::optional<NodeId> copierAt(const std::vector<Copy>& copies, std::size_t turn,
                               std::size_t offset);

}  // namespace tailscope
