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
    Atom = 1,       ///< Whole in itself: `(Tomorrow)`, `#(Boolean true)`.
    Value = 2,      ///< `#(Long `, or with a quote for a string; over its words.
    Word = 3,       ///< `lunch`
    Gap = 4,        ///< White space other than that which the next word would be given.
    Name = 5,       ///< `:subject`, over that argument.
    Lambda = 6,     ///< Over its parameter and its body.
    Parameter = 7,  ///< `(^Event `
    Let = 8,        ///< Over one value and its body.
    Reference = 9,  ///< Another use of `target`. Under a let or a lambda, `x0` is the outermost.
};

struct TreeNode {
    TreeNodeKind kind = TreeNodeKind::Atom;
    std::string label;  ///< In Lispress, types included.
    int head = -1;
    int target = -1;
};

using Tree = std::vector<TreeNode>;

/// The graph parser's: a shared node stands where it is first used, and is referred to later.
Tree treeOf(const Program& program, const Source& source);

/// From that tree, the LSTM's: each shared node is bound by a let.
Tree withLets(const Tree& tree);

/// The Lispress of a tree with lets. One that no program gave may not parse.
std::string textOf(const Tree& tree, const Source& source);

/// The text of a literal's words and gaps.
std::string joinWords(std::span<const TreeNode> words, const Source& source);

/// For each twig, those under it.
std::vector<std::vector<int>> childrenIn(const Tree& tree);

}  // namespace tailscope::parsing
