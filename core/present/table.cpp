#include "core/present/table.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

#include "core/base/wording.h"
#include "core/io/table/delimited.h"
#include "core/text/escape.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

using Escape = std::string (*)(std::string_view);
using Line = std::vector<std::string>;

std::string forTerminal(std::string_view text) {
    std::string cell(text);
    std::ranges::replace_if(cell, [](unsigned char byte) { return byte < ' '; }, ' ');
    return escapeControls(cell);
}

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

bool isNumeric(const Table& table, std::size_t column) {
    return table.columns[column].ends_with('>');
}

/// The headings, and then the rows, all of one length.
std::vector<Line> escapedLines(const Table& table, Escape escape) {
    std::vector<Line> lines(1);
    for (std::string_view heading : table.columns) {
        if (heading.ends_with('>')) heading.remove_suffix(1);
        lines[0].push_back(escape(heading));
    }
    for (const Table::Row& row : table.rows) {
        Line& line = lines.emplace_back();
        for (const Table::Cell& cell : row)
            line.push_back(cell.isMarkup ? cell.text : escape(cell.text));
        line.resize(table.columns.size());
    }
    return lines;
}

std::string unlessEmpty(std::string_view before, const std::string& text, std::string_view after) {
    return text.empty() ? "" : fmt::format("{}{}{}", before, text, after);
}

std::string asText(const Table& table) {
    const std::vector<Line> lines = escapedLines(table, forTerminal);
    constexpr std::size_t widestColumn = 120;  // A longer cell juts out, and pads no other row.
    std::vector<std::size_t> widths(table.columns.size());
    for (const Line& line : lines) {
        for (std::size_t at = 0; at < line.size(); ++at)
            if (const std::size_t width = displayWidth(line[at]); width <= widestColumn)
                widths[at] = std::max(widths[at], width);
    }
    std::string text = unlessEmpty("", table.title, "\n");
    for (const Line& line : lines) {
        std::string padded;
        for (std::size_t at = 0; at < line.size(); ++at) {
            const std::string padding(widths[at] - std::min(widths[at], displayWidth(line[at])),
                                      ' ');
            padded += (isNumeric(table, at) ? padding + line[at] : line[at] + padding) + "  ";
        }
        text += padded.erase(padded.find_last_not_of(' ') + 1) + '\n';
    }
    return text + unlessEmpty("", table.note, "\n");
}

std::string asMarkdown(const Table& table) {
    std::vector<Line> lines = escapedLines(table, forMarkdown);
    Line& rule = *lines.emplace(lines.begin() + 1);
    for (std::size_t at = 0; at < table.columns.size(); ++at)
        rule.emplace_back(isNumeric(table, at) ? "---:" : "---");
    std::string text = unlessEmpty("**", forMarkdown(table.title), "**\n\n");
    for (const Line& line : lines) text += "| " + joined(line, " | ") + " |\n";
    return text + unlessEmpty("\n", forMarkdown(table.note), "\n");
}

std::string asCsv(const Table& table) {
    std::vector<Line> lines = escapedLines(table, forCsv);
    // Each segment is followed by a column named F1. Prefix those, so that CSV headers are unique.
    for (std::size_t at = 1; at < table.columns.size(); ++at) {
        if (lines[0][at] == "F1") lines[0][at] = lines[0][at - 1] + " F1";
    }
    std::string text;
    for (const Line& line : lines) text += joined(line, ",") + '\n';
    return text;
}

std::string asLatex(const Table& table) {
    std::string alignments;
    for (std::size_t at = 0; at < table.columns.size(); ++at)
        alignments += isNumeric(table, at) ? 'r' : 'l';
    std::string body;
    for (const Line& line : escapedLines(table, forLatex))
        body += joined(line, " & ") + (body.empty() ? " \\\\\n\\hline\n" : " \\\\\n");
    return fmt::format(
        "\\begin{{table}}\n\\centering\n\\begin{{tabular}}{{{}}}\n\\hline\n{}"
        "\\hline\n\\end{{tabular}}\n\\caption{{{}. {}}}\n\\end{{table}}\n",
        alignments, body, forLatex(table.title), forLatex(table.note));
}

std::string asHtml(const Table& table) {
    std::string html = "<table><thead>";
    bool isHeading = true;
    for (const Line& line : escapedLines(table, escapeXml)) {
        html += "<tr>";
        for (std::size_t at = 0; at < line.size(); ++at) {
            html +=
                fmt::format("<{0} {1}>{2}</{0}>", isHeading ? "th" : "td",
                            isNumeric(table, at) ? R"(class="number")" : R"(dir="auto")", line[at]);
        }
        html += std::exchange(isHeading, false) ? "</tr></thead><tbody>" : "</tr>\n";
    }
    return html + "</tbody></table>";
}

}  // namespace

std::string Table::render(TableFormat format) const {
    constexpr std::array renderers{asText, asMarkdown, asCsv, asLatex, asHtml};
    return renderers.at(static_cast<std::size_t>(format))(*this);
}

}  // namespace tailscope
