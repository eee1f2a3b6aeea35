#include "core/learn/parser/grammar/tree.h"

#include <map>
#include <set>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/program/literals.h"
#include "core/program/printer.h"
#include "core/text/words.h"

namespace tailscope::parsing {
namespace {

int add(Tree& tree, TreeNode treeNode) {
    tree.push_back(std::move(treeNode));
    return static_cast<int>(tree.size()) - 1;
}

class TreeBuilder {
public:
    TreeBuilder(const Program& program, const Source& source)
        : program_(program), source_(source), places_(program.size(), -1) {}

    Tree build() {
        if (program_.empty()) return {{TreeNodeKind::Atom, "()"}};
        visit(program_.root(), -1);
        return std::move(tree_);
    }

private:
    void visit(NodeId id, int head) {
        if (places_[id] >= 0) {
            add(tree_, {TreeNodeKind::Reference, "", head, places_[id]});
            return;
        }
        const int own = places_[id] = static_cast<int>(tree_.size());
        const Node& node = program_.node(id);
        const std::string type = node.type.empty() ? "" : '^' + node.type + ' ';
        const std::vector<Argument> arguments = canonicalArguments(program_, id);
        if (node.kind == NodeKind::Value) {
            addValue(node, type + "#(" + node.name + ' ', head);
        } else if (node.kind == NodeKind::Parameter) {
            add(tree_, {TreeNodeKind::Parameter, '(' + type, head});
        } else {
            const std::string types =
                node.typeArguments.empty() ? "" : "^(" + node.typeArguments + ") ";
            const std::string label = type + '(' + types + node.name;
            const TreeNodeKind kind =
                node.isFunction() ? TreeNodeKind::Function : TreeNodeKind::Lambda;
            add(tree_, arguments.empty() ? TreeNode{TreeNodeKind::Atom, label + ')', head}
                                         : TreeNode{kind, label, head});
        }
        for (const Argument& argument : arguments) {
            visit(argument.node, argument.name.empty()
                                     ? own
                                     : add(tree_, {TreeNodeKind::Name, ':' + argument.name, own}));
        }
    }

    void addValue(const Node& node, const std::string& opening, int head) {
        std::string_view json = node.value;
        if (json.starts_with('"')) {
            addWords(readJson(trimmedString(json)).get<std::string>(),
                     add(tree_, {TreeNodeKind::Value, opening + '"', head}));
        } else if (isJsonNumber(json)) {
            if (node.name == "Number" && json.ends_with(".0")) json.remove_suffix(2);
            addWords(json, add(tree_, {TreeNodeKind::Value, opening, head}));
        } else {
            add(tree_, {TreeNodeKind::Atom, opening + node.value + ')', head});
        }
    }

    void addWords(std::string_view text, int head) {
        Span before;
        for (const Span word : splitTurn(text)) {
            const std::string_view gap = Span{before.end, word.begin}.of(text);
            if (gap != (before.end == 0 ? "" : source_.gapBetween(before.of(text), word.of(text))))
                add(tree_, {TreeNodeKind::Gap, std::string(gap), head});
            add(tree_, {TreeNodeKind::Word, std::string(word.of(text)), head});
            before = word;
        }
        if (before.end < text.size())
            add(tree_, {TreeNodeKind::Gap, std::string(text.substr(before.end)), head});
    }

    const Program& program_;
    const Source& source_;
    std::vector<int> places_;  ///< Each program node's index in `tree_`, or -1.
    Tree tree_;
};

/// Binds each shared node with a let: at the top, or just inside the innermost lambda whose
/// parameter it needs; and after the shared nodes that it uses.
class Binder {
public:
    explicit Binder(const Tree& tree)
        : from_(tree),
          children_(childrenIn(tree)),
          isShared_(tree.size()),
          needs_(tree.size()),
          variables_(tree.size(), {TreeNodeKind::Reference}) {
        for (const TreeNode& treeNode : tree) {
            if (treeNode.target >= 0)
                isShared_[treeNode.target] = tree[treeNode.target].kind != TreeNodeKind::Parameter;
        }
    }

    Tree bind() {
        survey(0);
        writeScope(-1, 0, -1, 0);
        return std::move(to_);
    }

private:
    void survey(int at) {
        std::set<int>& needs = needs_[at];
        if (from_[at].target >= 0) needs = needs_[from_[at].target];
        if (from_[at].kind == TreeNodeKind::Parameter) needs.insert(at);
        for (const int child : children_[at]) {
            survey(child);
            needs.insert(needs_[child].begin(), needs_[child].end());
        }
        if (from_[at].kind == TreeNodeKind::Lambda) needs.erase(at + 1);
        if (isShared_[at]) bindings_[needs.empty() ? -1 : *needs.rbegin()].push_back(at);
    }

    void writeScope(int parameter, int body, int head, int depth) {
        for (const int shared : bindings_[parameter]) {
            head = add(to_, {TreeNodeKind::Let, "(let", head});
            define(shared, head, depth++);
        }
        use(body, head, depth);
    }

    void use(int at, int head, int depth) {
        if (from_[at].target < 0 && !isShared_[at]) {
            define(at, head, depth);
            return;
        }
        to_.push_back(variables_[isShared_[at] ? at : from_[at].target]);
        to_.back().head = head;
    }

    /// `depth` is the number of variables that are bound here.
    void define(int at, int head, int depth) {
        const int own = add(to_, {from_[at].kind, from_[at].label, head});
        variables_[at] = {TreeNodeKind::Reference, 'x' + std::to_string(depth), -1, own};
        for (const int child : children_[at]) {
            if (from_[at].kind == TreeNodeKind::Lambda && child != at + 1) {
                writeScope(at + 1, child, own, depth + 1);
            } else {
                use(child, own, depth);
            }
        }
    }

    const Tree& from_;
    std::vector<std::vector<int>> children_;
    std::vector<bool> isShared_;
    std::vector<std::set<int>> needs_;          ///< The parameters that are free in each node.
    std::map<int, std::vector<int>> bindings_;  ///< By the parameter that they are bound under.
    std::vector<TreeNode> variables_;           ///< The reference to each node, once it is written.
    Tree to_;
};

/// A variable is named by the index of its node. No let binds the root, so x0 is unbound.
std::string variableFor(int treeNode) {
    return 'x' + std::to_string(std::max(treeNode, 0));
}

void write(const Tree& tree, const std::vector<std::vector<int>>& children, int at,
           const Source& source, std::string& text) {
    const TreeNode& treeNode = tree[at];
    if (treeNode.kind == TreeNodeKind::Reference) {
        text += variableFor(treeNode.target);
    } else if (treeNode.kind == TreeNodeKind::Parameter) {
        text += treeNode.label + variableFor(at) + ')';
    } else if (treeNode.kind == TreeNodeKind::Value) {
        const std::string payload =
            joinWords(std::span(tree).subspan(at + 1, children[at].size()), source);
        text += treeNode.label;
        text += treeNode.label.ends_with('"') ? jsonString(payload).substr(1) : payload;
        text += ')';
    } else {
        text += treeNode.label;
        for (const int child : children[at]) {
            const bool isBound = treeNode.kind == TreeNodeKind::Let && child == at + 1;
            text += isBound ? " (" + variableFor(child) + ' ' : " ";
            write(tree, children, child, source, text);
            if (isBound) text += ')';
        }
        if (treeNode.kind != TreeNodeKind::Atom && treeNode.kind != TreeNodeKind::Name) text += ')';
    }
}

}  // namespace

Tree treeOf(const Program& program, const Source& source) {
    return TreeBuilder(program, source).build();
}

Tree withLets(const Tree& tree) {
    return Binder(tree).bind();
}

std::string textOf(const Tree& tree, const Source& source) {
    std::string text;
    write(tree, childrenIn(tree), 0, source, text);
    return text;
}

std::string joinWords(std::span<const TreeNode> words, const Source& source) {
    std::string text;
    const TreeNode* before = nullptr;
    for (const TreeNode& word : words) {
        if (before != nullptr && before->kind == TreeNodeKind::Word &&
            word.kind == TreeNodeKind::Word)
            text += source.gapBetween(before->label, word.label);
        text += word.label;
        before = &word;
    }
    return text;
}

std::vector<std::vector<int>> childrenIn(const Tree& tree) {
    std::vector<std::vector<int>> children(tree.size());
    for (int at = 1; at < std::ssize(tree); ++at) children[tree[at].head].push_back(at);
    return children;
}

}  // namespace tailscope::parsing
