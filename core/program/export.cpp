#include "core/program/export.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/json_values.h"
#include "core/program/printer.h"

namespace tailscope {
namespace {

/// Graphviz reads backslash escapes and character entities inside quotes.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') result += '\\';
        result += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
        if (byte == '&') result += "amp;";
    }
    return result;
}

}  // namespace

std::string toDot(const Program& program) {
    std::string dot =
        "digraph program {\n  graph [ordering=out];\n"
        "  node [shape=box, style=rounded, fontname=Helvetica];\n"
        "  edge [fontname=Helvetica, fontsize=10];\n";
    const std::vector<std::string> variables = variableNames(program);
    for (NodeId id = program.size(); id-- > 0;) {
        const Node& node = program.node(id);
        std::string label = escaped(labelOf(node));
        if (!node.typeArguments.empty()) label += "\\n^(" + escaped(node.typeArguments) + ')';
        if (!node.type.empty()) label += "\\n: " + escaped(node.type);
        dot += fmt::format("  n{} [label=\"{}\"", id, label);
        if (node.kind == NodeKind::Value) dot += ", style=filled, fillcolor=gray92";
        if (program.isShared(id)) dot += fmt::format(", peripheries=2, xlabel={}", variables[id]);
        dot += "];\n";
    }
    for (NodeId id = program.size(); id-- > 0;) {
        const std::vector<Argument> arguments = program.argumentsOf(id);
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            dot += fmt::format("  n{} -> n{} [label=\"{}\"];\n", id, arguments[at].node,
                               escaped(labelOf(arguments, at)));
        }
    }
    return dot + "}\n";
}

Json toJson(const Program& program) {
    constexpr std::array kinds{"call", "struct", "value", "lambda", "parameter"};
    Json nodes = Json::array();
    Json edges = Json::array();
    for (NodeId id = 0; id < program.size(); ++id) {
        const Node& node = program.node(id);
        Json& entry =
            nodes.emplace_back(Json{{"id", id},
                                    {"kind", kinds.at(static_cast<std::size_t>(node.kind))},
                                    {"name", node.name},
                                    {"type", nullIfEmpty(node.type)},
                                    {"type_arguments", nullIfEmpty(node.typeArguments)},
                                    {"shared", program.isShared(id)}});
        if (node.kind == NodeKind::Value) {
            // A Long can have more digits than a JSON number can hold.
            entry["value"] = isJson(node.value) ? readJson(node.value) : Json(node.value);
        }
        std::size_t position = 0;
        for (const Argument& argument : program.argumentsOf(id)) {
            edges.push_back({{"from", id},
                             {"to", argument.node},
                             {"position", position++},
                             {"name", nullIfEmpty(argument.name)}});
        }
    }
    return {{"root", program.empty() ? Json() : Json(program.root())},
            {"nodes", std::move(nodes)},
            {"edges", std::move(edges)}};
}

}  // namespace tailscope
