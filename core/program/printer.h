#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/program/program.h"

namespace tailscope {

/// Prints on one line. Reading the result gives the same graph.
std::string print(const Program& program);

/// Prints with indentation, in lines of at most `width` characters where the nesting allows.
std::string printIndented(const Program& program, std::size_t width = 80);

/// The form that SMCalFlow's scorer compares. It rounds numbers, so use it for scoring alone.
std::string canonical(const Program& program);

/// A text that does not parse is returned unchanged.
std::string canonical(std::string_view text);

/// Sorted by name for a struct whose arguments all have one, and otherwise as written.
std::vector<Argument> canonicalArguments(const Program& program, NodeId id);

/// x0, x1 and so on, as `print` names the shared nodes and the parameters; empty for the others.
std::vector<std::string> variableNames(const Program& program);

}  // namespace tailscope
