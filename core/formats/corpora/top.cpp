// TOP's trees, one in the last tab-separated column of each line. Quotes are ordinary characters.

#include "core/formats/corpora/top.h"

#include <algorithm>

#include "core/formats/format.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

[[noreturn]] void refuseTree(std::string_view fault) {
    throw BadRow(std::string(fault) +
                 ". Write a tree such as [IN:GET_EVENT concerts [SL:DATE_TIME next week ] ].");
}

/// Cuts the last column off the line.
std::string_view takeColumn(std::string_view& line) {
    const std::size_t tab = line.rfind('\t');
    const std::string_view column = line.substr(tab + 1);
    line = line.substr(0, tab == std::string_view::npos ? 0 : tab);
    return column;
}

bool endsInTree(std::string_view line) {
    line = trimmed(line);
    return trimmed(takeColumn(line)).starts_with("[IN:");
}

/// A decoupled tree has only its slots' words, so its text is the column before it.
void moveToUtterance(Example& example, std::string_view utterance) {
    std::size_t covered = 0;
    std::size_t from = 0;
    std::vector<Slot> slots = example.slots;
    for (Slot& slot : slots) {
        const std::string_view value = slot.span.of(example.text);
        covered += value.size() + 1;
        std::size_t begin = utterance.find(value, from);
        if (begin == std::string_view::npos) begin = utterance.find(value);
        if (begin == std::string_view::npos) return;
        from = begin + value.size();
        slot.span = {begin, from};
    }
    if (covered < example.text.size() || utterance.empty()) return;
    sortSlots(slots);
    example.text = utterance;
    example.slots = std::move(slots);
}

Example exampleOn(std::string_view line, Collector& rows) {
    const std::string_view written = trimmed(takeColumn(line));
    TopTree tree = readTopTree(written);
    Example& example = tree.example;
    checkLength(example.text);
    const auto keep = [&example](const std::string& key, std::string_view value) {
        appendJsonString(example.extra += (example.extra.empty() ? "{\"" : ",\"") + key + "\":",
                         value);
    };
    moveToUtterance(example, trimmed(line.substr(line.rfind('\t') + 1)));
    for (std::size_t column = 1; !line.empty(); ++column) {
        const std::string_view cell = line.substr(0, line.find('\t'));
        line.remove_prefix(std::min(line.size(), cell.size() + 1));
        if (!cell.empty() && cell != example.text) keep("column " + std::to_string(column), cell);
    }
    if (tree.isNested) {
        rows.note(
            "the tree is nested; the row has its outer intent and slots, and the tree as extra.");
        keep("tree", written);
    }
    if (!example.extra.empty()) example.extra += '}';
    return std::move(example);
}

bool detectTop(const Sniffer& input) {
    if (!input.options.textColumn.empty() || !input.options.intentColumn.empty()) return false;
    std::size_t filled = 0;
    std::size_t trees = 0;
    LineReader lines(std::string_view(input.file.text).substr(0, 1 << 16));
    while (const auto line = lines.next()) {
        // A TSV export from Tailscope may also have trees in its last column.
        if (lines.number() == 1 && line->find("text\tintent\t") != std::string_view::npos)
            return false;
        filled += trimmed(*line).empty() ? 0 : 1;
        trees += endsInTree(*line) ? 1 : 0;
    }
    return trees > 0 && 2 * trees >= filled;
}

void readTop(const TextFile& file, Collector& rows) {
    rows.expect(file);
    rows.expectSlots();
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        const std::string_view content = trimmed(*line);
        if (content.empty()) continue;
        rows.moveTo(file, lines.number());
        checkRowSize(content.size());
        if (rows.report().rows == 0 && content.find('[') == std::string_view::npos) {
            rows.note("a header or title above the trees was skipped.");
        } else {
            rows.add({.example = exampleOn(content, rows)});
        }
    }
}

}  // namespace

TopTree readTopTree(std::string_view tree) {
    if (!trimmed(tree).starts_with("[IN:")) refuseTree("the last column is not a tree");
    const std::vector<Span> tokens = splitOnSpace(tree);
    const auto opens = [](std::string_view token) {
        return token.starts_with("[IN:") || token.starts_with("[SL:");
    };
    // A bracket at the end of a word closes a node only if there are too few separate brackets.
    std::ptrdiff_t unclosed = 0;
    for (const Span& span : tokens)
        unclosed += opens(span.of(tree)) ? 1 : (span.of(tree) == "]" ? -1 : 0);
    TopTree result;
    Example& example = result.example;
    std::size_t depth = 0;
    bool inSlot = false;
    for (const Span& span : tokens) {
        std::string_view token = span.of(tree);
        std::size_t closes = 0;
        for (; token.ends_with(']') && (unclosed > 0 || span.of(tree) == "]"); ++closes)
            token.remove_suffix(1);
        if (depth == 0 && span != tokens.front()) refuseTree("there is more after the tree's end");
        if (opens(token)) {
            const std::string label(token.substr(4));
            if (label.empty()) refuseTree("a bracket has no label");
            ++depth;
            if (depth == 1) {
                example.intent = label;
            } else if (depth == 2 && token[1] == 'S') {
                const std::size_t begin = example.text.empty() ? 0 : example.text.size() + 1;
                example.slots.push_back({.label = label, .span = {begin, begin}});
                inSlot = true;
            } else {
                result.isNested = true;
            }
        } else if (!token.empty()) {
            example.text.append(example.text.empty() ? "" : " ").append(token);
            if (inSlot) example.slots.back().span.end = example.text.size();
        }
        if (closes > depth) refuseTree("a bracket closes that was never opened");
        depth -= closes;
        inSlot = inSlot && depth > 1;
    }
    if (depth > 0) refuseTree("a bracket never closes");
    const auto isEmpty = [](const Slot& slot) { return slot.span.begin == slot.span.end; };
    if (std::erase_if(example.slots, isEmpty) > 0 && !result.isNested)
        refuseTree("a slot has no words");
    return result;
}

Format topFormat() {
    return {.info = {"top", "TOP trees", ".tsv"},
            .isDialect = true,
            .detect = detectTop,
            .read = readTop};
}

}  // namespace tailscope
