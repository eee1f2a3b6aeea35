#include "ui/programs/code_box.h"

#include <QScrollBar>
#include <QSyntaxHighlighter>
#include <algorithm>

#include "core/program/lexer.h"
#include "core/program/literals.h"
#include "core/program/printer.h"
#include "ui/graph/program_colours.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

TokenRole roleOf(std::string_view symbol) {
    if (symbol.starts_with(':')) return TokenRole::ArgumentName;
    if (symbol.starts_with('x') && isDigitRun(symbol.substr(1))) return TokenRole::Variable;
    const bool isLong = symbol.ends_with('L') && isDigitRun(symbol.substr(0, symbol.size() - 1));
    const bool isLiteral = isLong || isJsonNumber(symbol) || symbol == "true" || symbol == "false";
    return isLiteral ? TokenRole::Literal : TokenRole::Function;
}

QColor inkOf(TokenKind kind, std::string_view word) {
    switch (kind) {
        case TokenKind::String:
        case TokenKind::OpenString: return colourOf(TokenRole::Literal);
        case TokenKind::Symbol: return colourOf(roleOf(word));
        case TokenKind::Caret: return colourOf(TokenRole::Type);
        default: return colours().muted;
    }
}

/// Uses only the tokenizer, so that text that does not parse keeps its colours.
class Highlighter : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& block) override {
        const std::string line = block.toStdString();
        std::size_t done = 0;
        int position = 0;
        int typeDepth = 0;
        bool afterCaret = false;
        for (Token token = tokenAt(line, 0); token.kind != TokenKind::End;
             token = tokenAt(line, done)) {
            const bool isType = afterCaret || typeDepth > 0;
            if (isType && token.kind == TokenKind::Open) ++typeDepth;
            if (typeDepth > 0 && token.kind == TokenKind::Close) --typeDepth;
            afterCaret = token.kind == TokenKind::Caret;
            const auto length = static_cast<int>(utf16Length(Span{done, token.span.end}.of(line)));
            setFormat(position, length,
                      isType ? colourOf(TokenRole::Type) : inkOf(token.kind, token.span.of(line)));
            position += length;
            done = token.span.end;
        }
    }
};

/// The innermost expression at `offset`, or the node that a variable there refers to.
std::optional<NodeId> nodeAt(const Program& program, std::size_t offset) {
    std::optional<NodeId> found;
    std::size_t shortest = std::string::npos;
    const auto consider = [&](NodeId id, Span span) {
        if (offset < span.begin || offset > span.end || span.end - span.begin >= shortest) return;
        found = id;
        shortest = span.end - span.begin;
    };
    for (NodeId id = 0; id < program.size(); ++id) {
        consider(id, program.node(id).span);
        for (const Argument& argument : program.argumentsOf(id))
            consider(argument.node, argument.span);
    }
    return found;
}

/// Marks a selected node. Its name and its variables go above the other marks, and its body below.
void markNode(const Program& program, NodeId id, std::vector<TextMark>& marks) {
    const Node& node = program.node(id);
    const QColor strong = tint(colours().accent, 0.34);
    marks.insert(marks.begin(), tinted(node.span, tint(colours().accent, 0.12)));
    marks.push_back(tinted(node.head, strong));
    for (NodeId user = id + 1; user < program.size(); ++user) {
        for (const Argument& argument : program.argumentsOf(user)) {
            const bool isVariable =
                argument.span.begin >= node.span.end || argument.span.end <= node.span.begin;
            if (argument.node == id && isVariable) marks.push_back(tinted(argument.span, strong));
        }
    }
}

/// An error at the end of the text has an empty span, so the last word is marked instead.
Span visibleSpan(std::string_view text, Span span) {
    if (span.begin < span.end) return span;
    const std::vector<Span> runs = splitOnSpace(text);
    return runs.empty() ? span : runs.back();
}

}  // namespace

CodeBox::CodeBox(const QString& name) : TextBox(name), highlighter_(new Highlighter(document())) {
    QFont font("Ubuntu Mono");
    font.setStyleHint(QFont::Monospace);
    font.setPixelSize(textFont(14).pixelSize());
    setFont(font);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    read();
    connect(this, &QPlainTextEdit::textChanged, this, [this] {
        if (text() == read_) return;  // Rehighlighting also emits textChanged.
        isUnedited_ = false;
        selection_.reset();
        read();
        Q_EMIT edited();
    });
    connect(this, &TextBox::pointedAt, this, [this](std::size_t offset) {
        if (!program_) return;
        selection_ = nodeAt(*program_, offset);
        mark();
        Q_EMIT selected(selection_);
    });
}

void CodeBox::setSource(const std::string& source) {
    const std::optional<Program> program = tryReadProgram(source);
    selection_.reset();
    isUnedited_ = true;
    replaceText(program ? indented(*program) : source);
    scrollToNode();
}

void CodeBox::indent() {
    if (!program_) return;
    QTextCursor cursor(document());
    cursor.select(QTextCursor::Document);
    cursor.insertText(qt(indented(*program_)));
}

void CodeBox::select(std::optional<NodeId> node) {
    selection_ = program_ && node < program_->size() ? node : std::nullopt;
    mark();
    if (selection_) scrollToNode();
}

void CodeBox::restyle() {
    highlighter_->rehighlight();
    mark();
}

void CodeBox::resizeEvent(QResizeEvent* event) {
    TextBox::resizeEvent(event);
    if (!isUnedited_) return;
    if (program_) {
        if (const std::string fitted = indented(*program_); fitted != read_) replaceText(fitted);
    }
    scrollToNode();
}

void CodeBox::scrollToNode() {
    if (error_) {
        reveal(error_->span.begin);
    } else if (const std::optional<NodeId> node = selection_ ? selection_ : defaultNode()) {
        reveal(program_->node(*node).head.begin);
    }
}

std::string CodeBox::indented(const Program& program) const {
    // Always reserve the scroll bar's width, or its appearance would reindent the text in a loop.
    const double room = width() - verticalScrollBar()->sizeHint().width() - 20;
    const double columns = room / QFontMetricsF(font()).horizontalAdvance('x');
    return printIndented(program, static_cast<std::size_t>(std::max(columns, 20.0)));
}

void CodeBox::replaceText(const std::string& text) {
    {
        const QSignalBlocker quiet(this);
        setPlainText(qt(text));
    }
    read();
    viewport()->update();
}

void CodeBox::read() {
    read_ = text();
    // Wrapping would garble indentation, but a program on one line needs it.
    setLineWrapMode(read_.find('\n') == std::string::npos ? WidgetWidth : NoWrap);
    program_.reset();
    error_.reset();
    try {
        program_ = readProgram(read_);
    } catch (const ProgramError& error) {
        error_ = error;
    }
    mark();
}

void CodeBox::mark() {
    std::vector<TextMark> marks;
    if (error_) {
        marks.push_back(underlined(visibleSpan(read_, error_->span), colours().bad,
                                   QTextCharFormat::WaveUnderline));
        marks.back().format.setBackground(tint(colours().bad, 0.25));
    } else {
        marks = extraMarks();
        if (selection_) markNode(*program_, *selection_, marks);
    }
    setMarks(marks);
}

}  // namespace tailscope::ui
