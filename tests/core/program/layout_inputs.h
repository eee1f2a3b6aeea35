#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/program/layout.h"
#include "core/program/reader.h"
#include "tests/core/program/validation_programs.h"

// What the layout's tests and its benchmark lay out.

namespace tailscope::test {

/// About the sizes that the window's fonts give.
inline std::vector<dag::NodeExtent> shapesOf(const Program& program) {
    std::vector<dag::NodeExtent> shapes(program.size());
    for (NodeId id = 0; id < program.size(); ++id) {
        const Node& node = program.node(id);
        shapes[id].size = {14 + 6.5 * static_cast<double>(labelOf(node).size()),
                           node.typeArguments.empty() && node.type.empty() ? 21.0 : 32.0};
        const std::vector<Argument> arguments = program.argumentsOf(id);
        shapes[id].labels.reserve(arguments.size());
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            const auto letters = static_cast<double>(labelOf(arguments, at).size());
            shapes[id].labels.push_back({6 * letters, letters > 0 ? 11.0 : 0.0});
        }
    }
    return shapes;
}

/// Each node takes up to three arguments from the `reach` nodes before it, and the root takes
/// whatever is left unused.
inline Program randomDag(Random& random, std::size_t size, std::size_t reach) {
    std::vector<Expression> expressions(size);
    std::vector<bool> used(size);
    for (std::size_t id = 0; id < size; ++id) {
        expressions[id].node.name.assign(1 + random.below(25), 'f');
        expressions[id].node.type.assign(random.below(2), 'T');
        for (std::size_t left = id == 0 ? 0 : random.below(4); left > 0; --left) {
            Argument& argument = expressions[id].arguments.emplace_back();
            argument.node = id - 1 - random.below(std::min(id, reach));
            argument.name.assign(random.below(2) * random.below(15), 'a');
            used[argument.node] = true;
        }
    }
    for (std::size_t id = 0; id + 1 < size; ++id) {
        if (!used[id]) expressions.back().arguments.emplace_back().node = id;
    }
    return Program(std::move(expressions));
}

}  // namespace tailscope::test
