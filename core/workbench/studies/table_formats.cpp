#include <fmt/format.h>
#include <map>

#include "core/base/wording.h"
#include "core/io/table/delimited.h"
#include "core/workbench/studies/methods.h"

namespace tailscope {
namespace {

using Cells = std::vector<std::string>;
using Escape = std::string (*)(std::string_view);

std::string forMarkdown(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (std::string_view("\\`*_[]<>|&~$").find(byte) != std::string_view::npos) escaped += '\\';
        escaped += byte == '\n' || byte == '\r' ? ' ' : byte;
    }
    return escaped;
}

std::string forCsv(std::string_view text) {
    std::string cell;
    appendCell(cell, text, ',');
    return cell;
}

std::string forLatex(std::string_view text) {
    const std::map<std::string_view, std::string_view> commands{{"\\", "\\textbackslash{}"},
                                                                {"~", "\\textasciitilde{}"},
                                                                {"^", "\\textasciicircum{}"},
                                                                {"<", "\\textless{}"},
                                                                {">", "\\textgreater{}"},
                                                                {"|", "\\textbar{}"},
                                                                {"[", "{[}"},
                                                                {"\n", " "},
                                                                {"±", "$\\pm$"},
                                                                {"▲", "$\\uparrow$"},
                                                                {"▼", "$\\downarrow$"}};
    std::string escaped;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        nextCodePoint(text, offset);
        const std::string_view character = Span{start, offset}.of(text);
        if (character.find_first_of("#$%&_{}") == 0) escaped += '\\';
        escaped += commands.contains(character) ? commands.at(character) : character;
    }
    return escaped;
}

std::string lines(const std::vector<Cells>& rows, Escape escape, std::string_view opening,
                  std::string_view between, std::string_view closing) {
    std::string text;
    for (Cells cells : rows) {
        for (std::string& cell : cells) cell = escape(cell);
        text += fmt::format("{}{}{}\n", opening, joined(cells, between), closing);
    }
    return text;
}

std::string markdownOf(const PaperTable& table) {
    Cells rule(table.columns.size(), "---:");
    rule.front() = "---";
    return fmt::format("**{}**\n\n{}{}\n{}\n", forMarkdown(table.title),
                       lines({table.columns, rule}, forMarkdown, "| ", " | ", " |"),
                       lines(table.rows, forMarkdown, "| ", " | ", " |"), forMarkdown(table.note));
}

/// A program needs each column to have a name of its own.
std::string csvOf(const PaperTable& table) {
    Cells columns = table.columns;
    for (std::size_t at = 1; at < columns.size(); ++at) {
        if (columns[at] == "F1") columns[at] = columns[at - 1] + " F1";
    }
    return lines({columns}, forCsv, "", ",", "") + lines(table.rows, forCsv, "", ",", "");
}

std::string latexOf(const PaperTable& table) {
    return fmt::format(
        "\\begin{{table}}\n\\centering\n\\begin{{tabular}}{{l{}}}\n\\hline\n{}\\hline\n{}"
        "\\hline\n\\end{{tabular}}\n\\caption{{{}. {}}}\n\\end{{table}}\n",
        std::string(table.columns.size() - 1, 'r'),
        lines({table.columns}, forLatex, "", " & ", " \\\\"),
        lines(table.rows, forLatex, "", " & ", " \\\\"), forLatex(table.title),
        forLatex(table.note));
}

}  // namespace

std::string render(const PaperTable& table, TableFormat format) {
    if (format == TableFormat::Markdown) return markdownOf(table);
    return format == TableFormat::Csv ? csvOf(table) : latexOf(table);
}

}  // namespace tailscope
