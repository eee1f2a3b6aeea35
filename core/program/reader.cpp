// A recursive-descent parser from tokens straight to the graph. A variable only names a node that
// already exists, so each use is one more edge to that node, and `let` makes no node. Bindings that
// are never used become roots, which are joined under `do`.

#include "core/program/reader.h"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_map>
#include <utility>

#include "core/base/ranges.h"
#include "core/program/lexer.h"
#include "core/program/literals.h"

namespace tailscope {
namespace {

/// Limits the nesting of the text, to protect the stack. It is above the limit on the graph's
/// depth, because printing a graph can wrap each level in a `let` and a type.
constexpr std::size_t maxTextDepth = 5 * maxProgramDepth;

bool isArgumentName(std::string_view word) {
    return word.size() > 1 && word.starts_with(':');
}

/// The canonical form prints a struct's base twice. Dropping the repeat makes it idempotent.
void dropRepeatedBase(std::vector<Argument>& arguments) {
    while (true) {
        const auto base = std::ranges::find(arguments, baseArgument, &Argument::name);
        const auto isSame = [base](const Argument& each) {
            return each.name == baseArgument && each.node == base->node;
        };
        if (base == arguments.end() || std::none_of(base + 1, arguments.end(), isSame)) return;
        arguments.erase(base);
    }
}

std::string positionOf(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t column = 1 + codePointCount(before.substr(before.rfind('\n') + 1));
    if (trimmed(text).find('\n') == std::string_view::npos) return fmt::format("Column {}", column);
    return fmt::format("Line {}, column {}", 1 + std::ranges::count(before, '\n'), column);
}

class Reader {
public:
    explicit Reader(std::string_view text) : text_(text), next_(tokenAt(text, 0)) {}

    /// The root is last. The only unused expressions are paths that `shortenGet` made fields.
    std::vector<Expression> read() {
        if (const auto invalid = firstInvalidUtf8(text_)) {
            fail({*invalid, *invalid + 1}, "this is not valid UTF-8.");
        }
        if (next_.kind == TokenKind::End)
            fail(next_.span, "there is no program. Write one in ( ).");
        const Argument result = expression();
        if (next_.kind != TokenKind::End) {
            fail(next_.span, next_.kind == TokenKind::Close
                                 ? "this ) closes nothing."
                                 : "the program has ended before this. Join several with do.");
        }
        const std::vector<Argument> roots = unusedSince(0, std::nullopt);
        if (roots.size() > 1) add({.name = "do", .span = result.span}, roots);
        const Node& root = expressions_.back().node;
        if (expressions_.size() == 1 && root.name == "Unit" && root.value == "[]" &&
            root.type.empty()) {
            return {};
        }
        for (Expression& each : expressions_) shortenGet(each);
        return std::move(expressions_);
    }

private:
    struct NodeStats {
        std::size_t depth = 1;
        std::size_t uses = 0;
    };

    [[noreturn]] void fail(Span where, const std::string& problem) const {
        throw ProgramError(text_, where, problem);
    }

    [[noreturn]] void failTooDeep(Span where) const {
        fail(where, fmt::format("the program is nested more than {} deep, which is the limit.",
                                maxProgramDepth));
    }

    [[nodiscard]] std::string_view word(const Token& token) const { return token.span.of(text_); }

    Token take() {
        if (next_.kind == TokenKind::OpenString)
            fail(next_.span, "this string has no closing quote.");
        if (next_.kind == TokenKind::Symbol && next_.span.end == text_.size()) {
            const std::size_t slashes = text_.size() - 1 - text_.find_last_not_of('\\');
            if (slashes % 2 == 1) fail(next_.span, "the last backslash escapes nothing.");
        }
        end_ = next_.span.end;
        return std::exchange(next_, tokenAt(text_, end_));
    }

    Token take(TokenKind kind, const std::string& problem) {
        if (next_.kind != kind) fail(next_.span, problem);
        return take();
    }

    /// Consumes the ) that closes `open`, if it comes next.
    bool closes(const Token& open) {
        if (next_.kind == TokenKind::End) fail(open.span, "this ( is never closed.");
        if (next_.kind != TokenKind::Close) return false;
        take();
        return true;
    }

    Argument add(Node node, std::vector<Argument> arguments = {}) {
        if (node.isFunction() && isArgumentName(node.name) && arguments.empty())
            fail(node.head, fmt::format("{} has no value.", node.name));
        if (node.kind == NodeKind::Struct) dropRepeatedBase(arguments);
        NodeStats stats;
        for (const Argument& argument : arguments) {
            ++stats_[argument.node].uses;
            stats.depth = std::max(stats.depth, stats_[argument.node].depth + 1);
        }
        if (stats.depth > maxProgramDepth) failTooDeep(node.span);
        stats_.push_back(stats);
        const Span span = node.span;
        expressions_.push_back({std::move(node), std::move(arguments)});
        return {.node = expressions_.size() - 1, .span = span};
    }

    Argument addValue(std::string type, std::string json, Span span) {
        return add({NodeKind::Value, std::move(type), std::move(json), {}, {}, span, span});
    }

    [[nodiscard]] Node functionNamed(const Token& name) const {
        const char first = word(name).front();
        return {.kind = first >= 'A' && first <= 'Z' ? NodeKind::Struct : NodeKind::Call,
                .name = std::string(word(name)),
                .span = name.span,
                .head = name.span};
    }

    [[nodiscard]] std::vector<Argument> unusedSince(NodeId first, std::optional<NodeId> but) const {
        std::vector<Argument> unused;
        for (NodeId id = first; id < expressions_.size(); ++id) {
            if (stats_[id].uses == 0 && id != but)
                unused.push_back({id, {}, expressions_[id].node.span});
        }
        return unused;
    }

    Argument expression() {
        if (++nesting_ > maxTextDepth) failTooDeep(next_.span);
        const Token token = take();
        Argument result;
        switch (token.kind) {
            case TokenKind::Open: result = list(token); break;
            case TokenKind::Caret: result = ascription(); break;
            case TokenKind::Hash: result = value(token); break;
            case TokenKind::String: result = addValue("String", string(token), token.span); break;
            case TokenKind::Symbol: result = atom(token); break;
            default: fail(token.span, "an expression is missing here.");
        }
        --nesting_;
        return result;
    }

    [[nodiscard]] std::string string(const Token& token) const {
        std::optional<std::string> json = tidyJson(word(token));
        if (!json) fail(token.span, "this string has a line break, or an escape that JSON lacks.");
        return std::move(*json);
    }

    Argument atom(const Token& token) {
        const std::string_view name = word(token);
        if (const std::string_view digits = name.substr(0, name.size() - 1);
            name.ends_with('L') && isDigitRun(digits)) {
            const std::size_t first = std::min(digits.find_first_not_of('0'), digits.size() - 1);
            return addValue("Long", std::string(digits.substr(first)), token.span);
        }
        if (const auto bound = variables_.find(name);
            bound != variables_.end() && !bound->second.empty()) {
            return {.node = bound->second.back(), .span = token.span};
        }
        if (isJsonNumber(name)) return addValue("Number", std::string(name), token.span);
        if (name == "true" || name == "false")
            return addValue("Boolean", std::string(name), token.span);
        if (name == "let" || name == "lambda")
            fail(token.span, fmt::format("{} must follow a (.", name));
        refuseUnbound(token);
        return add(functionNamed(token));
    }

    void refuseUnbound(const Token& token) const {
        if (word(token).starts_with('x') && isDigitRun(word(token).substr(1))) {
            fail(token.span, fmt::format("no let binds {} here.", word(token)));
        }
    }

    std::string type(std::size_t depth = 1) {
        if (depth > maxProgramDepth) failTooDeep(next_.span);
        if (next_.kind == TokenKind::Symbol) return std::string(word(take()));
        const Token open =
            take(TokenKind::Open, "a type must follow ^, as in ^Date or ^(List Date).");
        if (next_.kind == TokenKind::Close) fail(next_.span, "a type is missing here.");
        std::string text;
        while (!closes(open)) text += (text.empty() ? '(' : ' ') + type(depth + 1);
        return text + ')';
    }

    Argument ascription() {
        std::string written = type();
        Argument result = expression();
        expressions_[result.node].node.type = std::move(written);
        return result;
    }

    Argument value(const Token& hash) {
        const std::string shape = "a value is written #(Type payload).";
        const Token open = take(TokenKind::Open, shape);
        std::string name(word(take(TokenKind::Symbol, shape)));
        if (next_.kind == TokenKind::Close) fail(next_.span, shape);
        Span payload = next_.span;
        for (std::size_t depth = 0; depth > 0 || !closes(open); payload.end = end_) {
            const Token token = take();
            if (token.kind == TokenKind::End) fail(open.span, "this ( is never closed.");
            if (token.kind == TokenKind::Open) ++depth;
            if (token.kind == TokenKind::Close) --depth;
        }
        std::optional<std::string> json = tidyJson(payload.of(text_));
        return addValue(std::move(name), json ? std::move(*json) : jsonString(payload.of(text_)),
                        {hash.span.begin, end_});
    }

    Argument list(const Token& open) {
        if (closes(open)) return addValue("Unit", "[]", {open.span.begin, end_});
        std::string types;
        if (next_.kind == TokenKind::Caret) {
            take();
            types = type();
            if (types.starts_with('(')) types = types.substr(1, types.size() - 2);
        }
        const Token head = take(TokenKind::Symbol, "a function's name must follow the (.");
        if (word(head) == "let") return let(open);
        if (word(head) == "lambda") return lambda(open, head);
        return call(open, head, std::move(types));
    }

    /// Calls and lambdas have large stack frames. They are not inlined into `list`, through which
    /// lets recurse five times as deep, so that any text is read or refused within a 2 MB stack.
    [[gnu::noinline]] Argument call(const Token& open, const Token& head, std::string types) {
        if (++openCalls_ > maxProgramDepth) failTooDeep(open.span);
        Node node = functionNamed(head);
        node.typeArguments = std::move(types);
        std::vector<Argument> arguments;
        while (!closes(open)) {
            std::string name = argumentName(node.kind);
            arguments.emplace_back(expression()).name = std::move(name);
        }
        node.span = {open.span.begin, end_};
        --openCalls_;
        return add(std::move(node), std::move(arguments));
    }

    /// Consumes a `:name` that precedes a value. In a call, SMCalFlow's scorer treats the name as a
    /// separate argument and prints it as `(:name)`; both forms are read as a name.
    std::string argumentName(NodeKind of) {
        const bool wrapped = of == NodeKind::Call && next_.kind == TokenKind::Open;
        const Token name = wrapped ? tokenAt(text_, next_.span.end) : next_;
        if (name.kind != TokenKind::Symbol || !isArgumentName(word(name))) return {};
        Token following = tokenAt(text_, name.span.end);
        if (wrapped) {
            if (following.kind != TokenKind::Close) return {};
            following = tokenAt(text_, following.span.end);
        }
        if (following.kind == TokenKind::Close) return {};
        while (next_.span.begin < following.span.begin) take();
        return std::string(word(name).substr(1));
    }

    std::string_view variable(const std::string& problem) {
        const Token token = take(TokenKind::Symbol, problem);
        if (word(token).starts_with(':')) fail(token.span, problem);
        return word(token);
    }

    Argument let(const Token& open) {
        const std::string shape = "a let is written (let (x0 value x1 value) body).";
        const Token bindings = take(TokenKind::Open, shape);
        std::vector<std::string_view> names;
        while (!closes(bindings)) {
            names.push_back(variable(shape));
            const NodeId bound = expression().node;
            variables_[names.back()].push_back(bound);
        }
        Argument result = expression();
        while (!closes(open)) result = expression();
        for (const std::string_view name : names) variables_[name].pop_back();
        return result;
    }

    [[gnu::noinline]] Argument lambda(const Token& open, const Token& head) {
        if (++openCalls_ > maxProgramDepth) failTooDeep(open.span);
        const std::string shape = "a lambda is written (lambda (^Type x) body).";
        Node parameter{.kind = NodeKind::Parameter, .name = "parameter"};
        take(TokenKind::Open, shape);
        if (next_.kind == TokenKind::Caret) {
            take();
            parameter.type = type();
        }
        parameter.span = parameter.head = next_.span;
        const std::string_view name = variable(shape);
        take(TokenKind::Close, shape);
        const Argument bound = add(std::move(parameter));

        variables_[name].push_back(bound.node);
        Argument body = expression();
        variables_[name].pop_back();
        if (!closes(open)) fail(next_.span, shape);
        if (std::vector<Argument> roots = unusedSince(bound.node + 1, body.node); !roots.empty()) {
            roots.push_back(body);
            body = add({.name = "do", .span = body.span}, std::move(roots));
        }
        --openCalls_;
        return add({NodeKind::Lambda, "lambda", {}, {}, {}, {open.span.begin, end_}, head.span},
                   {bound, body});
    }

    /// `(get e #(Path "field"))` is `(:field e)`.
    void shortenGet(Expression& get) const {
        const std::vector<Argument>& arguments = get.arguments;
        if (get.node.name != "get" || arguments.size() != 2 || !get.node.typeArguments.empty() ||
            !arguments[0].name.empty() || !arguments[1].name.empty()) {
            return;
        }
        const Node& path = expressions_[arguments[1].node].node;
        if (path.name != "Path" || !path.value.starts_with('"') || !path.type.empty() ||
            stats_[arguments[1].node].uses > 1) {
            return;
        }
        const std::string quoted = trimmedString(path.value);
        const std::string field = quoted.substr(1, quoted.size() - 2);
        if (!isOneSymbol(field)) return;
        get.node.name = ':' + field;
        get.arguments.pop_back();
    }

    std::string_view text_;
    Token next_;
    std::size_t end_ = 0;  ///< The end of the last token consumed.
    std::size_t nesting_ = 0;
    std::size_t openCalls_ = 0;  ///< Counts calls and lambdas.
    std::vector<Expression> expressions_;
    std::vector<NodeStats> stats_;
    std::unordered_map<std::string_view, std::vector<NodeId>> variables_;  ///< Innermost last.
};

}  // namespace

ProgramError::ProgramError(std::string_view text, Span where, const std::string& what)
    : InputError(positionOf(text, where.begin) + ": " + what), span(where), problem(what) {}

Program readProgram(std::string_view text) {
    return Program(Reader(text).read());
}

std::optional<Program> tryReadProgram(std::string_view text) {
    try {
        return readProgram(text);
    } catch (const ProgramError&) {
        return std::nullopt;
    }
}

std::vector<std::string> functionsIn(std::string_view text) {
    std::vector<std::string> functions;
    if (text.empty()) return functions;
    try {
        for (Expression& each : Reader(text).read()) {
            if (each.node.isFunction()) functions.push_back(std::move(each.node.name));
        }
    } catch (const ProgramError&) {
        return {};
    }
    sortUnique(functions);
    return functions;
}

bool hasFunction(std::string_view text, std::string_view function) {
    // A field can be written as a path, and `do` need not be written at all.
    const std::string_view written = function.substr(function.starts_with(':') ? 1 : 0);
    const bool mayHave = text.find(written) != std::string_view::npos ||
                         (function == "do" && text.find("let") != std::string_view::npos);
    return mayHave && std::ranges::binary_search(functionsIn(text), function);
}

}  // namespace tailscope
