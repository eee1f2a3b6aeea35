#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/text/unicode.h"

namespace tailscope {

/// Nodes are numbered in left-to-right post-order: arguments come before their parents, the root is
/// last, and every way of writing one graph gives the same numbers.
using NodeId = std::size_t;

enum class NodeKind : std::uint8_t {
    Call,
    Struct,  ///< Its name starts with a capital.
    Value,
    Lambda,  ///< Its two arguments are its parameter and its body.
    Parameter,
};

struct Node {
    NodeKind kind = NodeKind::Call;
    /// The function, where `(:field e)` is a call of ":field". For a value, its type: String,
    /// Number, Long, Boolean, Unit, or what version 1 wrote after the `#`.
    std::string name;
    std::string value;          ///< A value's JSON, on one line; for a Long, its digits.
    std::string typeArguments;  ///< "Event (List Date)" in `(^(Event (List Date)) f)`.
    std::string type;           ///< "Date" in `^Date e`.
    Span span;                  ///< The expression in the text that was read, without its type.
    Span head;                  ///< Its name, or its literal.

    [[nodiscard]] bool isFunction() const {
        return kind == NodeKind::Call || kind == NodeKind::Struct;
    }
};

struct Argument {
    NodeId node = 0;
    std::string name;  ///< Without its colon; empty for a positional one.
    Span span;         ///< Where it is written: the expression, or the variable that stands for it.
};

/// A node with its arguments in order, from which a `Program` is built.
struct Expression {
    Node node;
    std::vector<Argument> arguments;
};

/// A Lispress program as a DAG. It is immutable, and cheap to copy.
class Program {
public:
    /// The empty program, `()`.
    Program();

    /// The last expression is the root. Each may use only earlier ones; unused ones are dropped.
    explicit Program(std::vector<Expression> expressions);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] NodeId root() const { return size() - 1; }

    [[nodiscard]] const Node& node(NodeId id) const;
    [[nodiscard]] std::vector<Argument> argumentsOf(NodeId id) const;

    /// The node's in-degree: how often it is used as an argument.
    [[nodiscard]] std::size_t usesOf(NodeId id) const;

    /// Used twice or more, so that it is written in a `let`.
    [[nodiscard]] bool isShared(NodeId id) const {
        return usesOf(id) > 1 && node(id).kind != NodeKind::Parameter;
    }

    /// Compares the graphs, ignoring the white space and variable names of their texts.
    bool operator==(const Program& other) const;

private:
    /// Boost.Graph is slow to compile, and so stays out of this header.
    struct Graph;
    std::shared_ptr<const Graph> graph_;
};

/// A node's label in a drawing: its function, `"lunch"`, `3L`, `PersonName "Kim"` or `lambda`.
std::string labelOf(const Node& node);

/// An edge's label in a drawing: the argument's name, or its position from 1 if it has no name.
/// Empty for an unnamed sole argument.
std::string labelOf(const std::vector<Argument>& arguments, std::size_t position);

}  // namespace tailscope
