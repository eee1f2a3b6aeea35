#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/learn/parser/grammar/source.h"
#include "core/program/program.h"

// A program as both parsers write it: a tree in pre-order. An argument's position is its place
// among its siblings. A literal is cut into words, so that they can be copied.

namespace tailscope::parsing {

// Models store these as numbers: add values, never renumber.
enum class TreeNodeKind : std::uint8_t {
    Function = 0,   ///< `(Yield`
    Atom = 1,       ///< A complete expression: `(Tomorrow)`, `#(Boolean true)`.
    Value = 2,      ///< `#(Long `, with a quote for a string. Its children are its words.
    Word = 3,       ///< `lunch`
    Gap = 4,        ///< White space that differs from `Source::gapBetween`.
    Name = 5,       ///< `:subject`. Its child is that argument.
    Lambda = 6,     ///< Its children are its parameter and its body.
    Parameter = 7,  ///< `(^Event `
    Let = 8,        ///< Its children are one value and its body.
    Reference = 9,  ///< Another use of `target`. Under a let or a lambda, `x0` is the outermost.
};

struct TreeNode {
    TreeNodeKind kind = TreeNodeKind::Atom;
    std::string label;  ///< In Lispress, types included.
    int head = -1;
    int target = -1;
};

using Tree = std::vector<TreeNode>;

/// The graph parser's tree: a shared node appears at its first use, and later as a reference.
Tree treeOf(const Program& program, const Source& source);

/// Converts that tree to the LSTM parser's, in which each shared node is bound by a let.
Tree withLets(const Tree& tree);

/// The Lispress of a tree with lets. A predicted tree may give text that does not parse.
std::string textOf(const Tree& tree, const Source& source);

/// The text of a literal's words and gaps.
std::string joinWords(std::span<const TreeNode> words, const Source& source);

/// Each node's children.
std::vector<std::vector<int>> childrenIn(const Tree& tree);

}  // namespace tailscope::parsing
