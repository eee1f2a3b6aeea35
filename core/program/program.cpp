#include "core/program/program.h"

#include <algorithm>
#include <optional>
#include <tuple>

#include <boost/graph/adjacency_list.hpp>

#include "core/program/literals.h"

namespace tailscope {

/// Out-edges in a vector keep the order in which they were added, and may be parallel.
struct Program::Graph
    : boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS, Node, Argument> {
    NodeId add(std::vector<Expression>& expressions, std::size_t at,
               std::vector<std::optional<NodeId>>& ids) {
        if (ids[at]) return *ids[at];
        Expression& expression = expressions[at];
        for (Argument& argument : expression.arguments) {
            argument.node = add(expressions, argument.node, ids);
        }
        const NodeId id = boost::add_vertex(*this);
        (*this)[id] = std::move(expression.node);
        for (const Argument& argument : expression.arguments) {
            boost::add_edge(id, argument.node, argument, *this);
        }
        ids[at] = id;
        return id;
    }
};

Program::Program() : Program(std::vector<Expression>()) {}

Program::Program(std::vector<Expression> expressions) {
    auto graph = std::make_shared<Graph>();
    // Boost's vertices have no move constructor, so a growing list would copy them all.
    graph->m_vertices.reserve(expressions.size());
    std::vector<std::optional<NodeId>> ids(expressions.size());
    if (!expressions.empty()) graph->add(expressions, expressions.size() - 1, ids);
    graph_ = std::move(graph);
}

std::size_t Program::size() const {
    return boost::num_vertices(*graph_);
}

const Node& Program::node(NodeId id) const {
    return (*graph_)[id];
}

std::vector<Argument> Program::argumentsOf(NodeId id) const {
    std::vector<Argument> arguments;
    arguments.reserve(boost::out_degree(id, *graph_));
    for (const auto edge : boost::make_iterator_range(boost::out_edges(id, *graph_))) {
        arguments.push_back((*graph_)[edge]);
    }
    return arguments;
}

std::size_t Program::usesOf(NodeId id) const {
    return boost::in_degree(id, *graph_);
}

bool Program::operator==(const Program& other) const {
    const auto content = [](const Node& each) {
        return std::tie(each.kind, each.name, each.value, each.typeArguments, each.type);
    };
    const auto target = [](const Argument& each) { return std::tie(each.node, each.name); };
    if (size() != other.size()) return false;
    for (NodeId id = 0; id < size(); ++id) {
        if (content(node(id)) != content(other.node(id)) ||
            !std::ranges::equal(argumentsOf(id), other.argumentsOf(id), {}, target, target)) {
            return false;
        }
    }
    return true;
}

std::string labelOf(const Node& node) {
    if (node.kind != NodeKind::Value) return node.name;
    return bareLiteral(node, trimmedString(node.value))
        .value_or(node.name + ' ' + trimmedString(node.value));
}

std::string labelOf(const std::vector<Argument>& arguments, std::size_t position) {
    if (!arguments[position].name.empty()) return arguments[position].name;
    return arguments.size() > 1 ? std::to_string(position + 1) : "";
}

}  // namespace tailscope
