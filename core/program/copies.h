#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/program/program.h"

namespace tailscope {

/// Words of a dialogue that a node stands for.
struct Copy {
    NodeId node = 0;
    std::size_t turn = 0;
    Span span;

    bool operator==(const Copy&) const = default;
};

/// Where the program's strings, numbers and functions without arguments stand in `turns`, which
/// run from the oldest. Only whole tokens match, whatever their case and spacing: `(NextWeek)`
/// copies "next week", and `3L` copies "3" or "three". A node copies from the latest turn that has
/// it. Ordered by node, then by span.
std::vector<Copy> findCopies(const Program& program, const std::vector<std::string>& turns);

/// The node that copies the fewest words around that place, their two ends included.
std::optional<NodeId> copierAt(const std::vector<Copy>& copies, std::size_t turn,
                               std::size_t offset);

}  // namespace tailscope
