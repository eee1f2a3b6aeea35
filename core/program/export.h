#pragma once

#include <string>

#include "core/base/json.h"
#include "core/program/program.h"

namespace tailscope {

/// A Graphviz digraph on several lines, with each node's arguments in order.
std::string toDot(const Program& program);

/// {"root", "nodes": [{"id", "kind", "name", ...}], "edges": [{"from", "to", "position", "name"}]}.
Json toJson(const Program& program);

}  // namespace tailscope
