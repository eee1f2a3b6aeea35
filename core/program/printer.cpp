// A program is first converted to a tree of phrases. Each shared node appears once, in a `let`, so
// the tree is no larger than the graph. The tree is then printed on one line or on several.

#include "core/program/printer.h"

#include <algorithm>
#include <map>
#include <optional>

#include "core/program/literals.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// `opening`, the parts with spaces between them, and `closing`.
struct Phrase {
    std::string opening;
    std::vector<Phrase> parts;
    std::string closing;
    std::size_t width = 0;  ///< On one line.

    explicit Phrase(std::string start, std::vector<Phrase> inside = {}, std::string end = {})
        : opening(std::move(start)), parts(std::move(inside)), closing(std::move(end)) {
        width = opening.size() + closing.size();
        for (const Phrase& part : parts) width += part.width + 1;
    }

    Phrase after(const std::string& prefix) && {
        opening.insert(0, prefix);
        width += prefix.size();
        return std::move(*this);
    }
};

void appendOnOneLine(const Phrase& phrase, std::string& text) {
    text += phrase.opening;
    for (const Phrase& part : phrase.parts) {
        if (&part != phrase.parts.data() || phrase.opening != "(") text += ' ';
        appendOnOneLine(part, text);
    }
    text += phrase.closing;
}

void appendIndented(const Phrase& phrase, std::size_t indent, std::size_t width,
                    std::string& text) {
    if (indent + phrase.width <= width) {
        appendOnOneLine(phrase, text);
        return;
    }
    text += phrase.opening;
    const bool isList = phrase.opening == "(";
    const std::size_t inner = indent + (isList ? 1 : 2);
    for (const Phrase& part : phrase.parts) {
        if (&part != phrase.parts.data() || !isList) text.append("\n").append(inner, ' ');
        appendIndented(part, inner, width, text);
    }
    text += phrase.closing;
}

class Writer {
public:
    Writer(const Program& program, bool isCanonical)
        : program_(program),
          isCanonical_(isCanonical),
          names_(program.size()),
          parameters_(program.size()),
          visited_(program.size()),
          uses_(program.size()) {
        for (NodeId id = 0; id < program.size(); ++id) {
            for (const Argument& argument : argumentsOf(id)) ++uses_[argument.node];
        }
        if (!program.empty()) visit(program.root());
    }

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    [[nodiscard]] Phrase phrase() const {
        return program_.empty() ? Phrase("()") : scope(std::nullopt, program_.root());
    }

private:
    [[nodiscard]] std::vector<Argument> argumentsOf(NodeId id) const {
        if (!isCanonical_) return program_.argumentsOf(id);
        std::vector<Argument> arguments = canonicalArguments(program_, id);
        const auto base = std::ranges::find(arguments, baseArgument, &Argument::name);
        if (base != arguments.end() && program_.node(id).kind == NodeKind::Struct)
            arguments.insert(base, Argument(*base));
        return arguments;
    }

    /// Names the variables in post-order, and places each `let`: at the top, unless its value needs
    /// a lambda's parameter.
    void visit(NodeId id) {
        if (visited_[id]) return;
        visited_[id] = true;
        const NodeKind kind = program_.node(id).kind;
        const std::vector<Argument> arguments = argumentsOf(id);
        // SMCalFlow's scorer visits a struct's base before its other arguments.
        const auto base = std::ranges::find(arguments, baseArgument, &Argument::name);
        if (isCanonical_ && kind == NodeKind::Struct && base != arguments.end()) visit(base->node);
        for (const Argument& argument : arguments) {
            visit(argument.node);
            parameters_[id].insert(parameters_[argument.node].begin(),
                                   parameters_[argument.node].end());
        }
        if (kind == NodeKind::Parameter) parameters_[id].emplace(variables_, id);
        if (kind == NodeKind::Lambda) {
            std::erase_if(parameters_[id],
                          [&](auto& each) { return each.second == arguments[0].node; });
        }
        if (kind != NodeKind::Parameter && uses_[id] < 2) return;
        names_[id] = 'x' + std::to_string(variables_++);
        if (kind == NodeKind::Parameter) return;
        const auto& needed = parameters_[id];
        bindings_[needed.empty() ? std::nullopt : std::optional(needed.rbegin()->second)].push_back(
            id);
    }

    [[nodiscard]] Phrase scope(std::optional<NodeId> parameter, NodeId body) const {
        const auto found = bindings_.find(parameter);
        if (found == bindings_.end()) return use(body);
        std::vector<Phrase> bindings;
        for (const NodeId id : found->second)
            bindings.push_back(define(id).after(names_[id] + ' '));
        std::vector<Phrase> parts;
        parts.emplace_back("(", std::move(bindings), ")");
        parts.push_back(use(body));
        return Phrase("(let", std::move(parts), ")");
    }

    [[nodiscard]] Phrase use(NodeId id) const {
        return names_[id].empty() ? define(id) : Phrase(names_[id]);
    }

    [[nodiscard]] std::string ascription(NodeId id) const {
        const std::string& type = program_.node(id).type;
        return type.empty() ? "" : '^' + type + ' ';
    }

    [[nodiscard]] Phrase define(NodeId id) const {
        const Node& node = program_.node(id);
        if (node.kind == NodeKind::Value) {
            const std::string payload = isCanonical_ ? canonicalPayload(node) : node.value;
            return Phrase(
                ascription(id) +
                bareLiteral(node, payload).value_or("#(" + node.name + ' ' + payload + ')'));
        }
        const std::vector<Argument> arguments = argumentsOf(id);
        std::vector<Phrase> parts;
        if (node.kind == NodeKind::Lambda) {
            const NodeId parameter = arguments[0].node;
            parts.push_back(scope(parameter, arguments[1].node));
            return Phrase(
                ascription(id) + "(lambda (" + ascription(parameter) + names_[parameter] + ')',
                std::move(parts), ")");
        }
        parts.reserve(arguments.size());
        for (const Argument& argument : arguments) {
            const std::string& name = argument.name;
            const bool wrapped = isCanonical_ && node.kind == NodeKind::Call;
            const std::string prefix = wrapped ? "(:" + name + ") " : ':' + name + ' ';
            parts.push_back(use(argument.node).after(name.empty() ? "" : prefix));
        }
        const std::string types =
            node.typeArguments.empty() ? "" : "^(" + node.typeArguments + ") ";
        return Phrase(ascription(id) + '(' + types + node.name, std::move(parts), ")");
    }

    const Program& program_;
    bool isCanonical_;
    std::vector<std::string> names_;
    /// Each node's free lambda parameters, keyed by variable number, so the innermost is last.
    std::vector<std::map<std::size_t, NodeId>> parameters_;
    std::vector<bool> visited_;
    std::vector<std::size_t> uses_;
    std::size_t variables_ = 0;
    /// The nodes to bind in a `let`, by the parameter of the enclosing lambda.
    std::map<std::optional<NodeId>, std::vector<NodeId>> bindings_;
};

std::string oneLine(const Writer& writer) {
    std::string text;
    appendOnOneLine(writer.phrase(), text);
    return text;
}

}  // namespace

std::string print(const Program& program) {
    return oneLine(Writer(program, false));
}

std::string printIndented(const Program& program, std::size_t width) {
    std::string text;
    appendIndented(Writer(program, false).phrase(), 0, width, text);
    return text;
}

std::string canonical(const Program& program) {
    return oneLine(Writer(program, true));
}

std::string canonical(std::string_view text) {
    const std::optional<Program> program = tryReadProgram(text);
    return program ? canonical(*program) : std::string(text);
}

std::vector<Argument> canonicalArguments(const Program& program, NodeId id) {
    std::vector<Argument> arguments = program.argumentsOf(id);
    const auto isNamed = [](const Argument& argument) { return !argument.name.empty(); };
    if (program.node(id).kind == NodeKind::Struct && std::ranges::all_of(arguments, isNamed)) {
        // SMCalFlow's scorer orders repeated names by its internal ids, compared as text, which is
        // not idempotent. Putting the argument with more children first agrees with it on every
        // validation program.
        std::ranges::stable_sort(arguments, {}, [&program](const Argument& each) {
            return std::pair<std::string_view, std::ptrdiff_t>(
                each.name, -std::ssize(program.argumentsOf(each.node)));
        });
    }
    return arguments;
}

std::vector<std::string> variableNames(const Program& program) {
    return Writer(program, false).names();
}

}  // namespace tailscope
