#include "core/io/table/delimited.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/io/limits.h"
#include "core/io/lines.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// Whether the text is a formula after any number of apostrophes. Escaping those too makes the
/// escape reversible.
bool needsGuard(std::string_view text) {
    const std::size_t start = text.find_first_not_of('\'');
    return start != npos && std::string_view("=+-@\t\r").find(text[start]) != npos;
}

void replaceAll(std::string& text, std::string_view from, char to) {
    std::size_t written = 0;
    for (std::size_t at = 0; at < text.size();) {
        const bool found = std::string_view(text).substr(at).starts_with(from);
        text[written++] = found ? to : text[at];
        at += found ? from.size() : 1;
    }
    text.resize(written);
}

std::string_view firstLineEnd(std::string_view text) {
    const std::size_t end = text.find_first_of("\r\n");
    if (end == npos) return "\n";
    return text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

DelimitedReader::DelimitedReader(const TextFile& file, char separator)
    : file_(file),
      text_(file.text),
      separator_(separator),
      lineEnd_(firstLineEnd(text_)),
      line_(file.linesBefore + 1) {}

bool DelimitedReader::next(Record& record) {
    const auto isBlank = [](const Cell& cell) { return trimmed(cell.text).empty(); };
    while (offset_ < text_.size()) {
        readRecord(record);
        if (!std::ranges::all_of(record.cells, isBlank)) return true;
    }
    return false;
}

void DelimitedReader::readRecord(Record& record) {
    record.line = line_;
    record.cells.clear();
    for (bool hasMore = true; hasMore; ++offset_) {
        if (record.cells.size() == limits::columns) {
            throw InputError(file_.path, line_,
                             fmt::format("the row has more than {} cells, which is the limit.",
                                         withCommas(limits::columns)));
        }
        Cell& cell = record.cells.emplace_back();
        if (!readQuoted(cell)) {
            const std::size_t start = offset_;
            while (!endsCell(offset_)) ++offset_;
            cell.text = text_.substr(start, std::min(offset_ - start, limits::rowBytes + 1));
        }
        if (cell.text.size() > limits::rowBytes) {
            throw InputError(file_.path, record.line,
                             fmt::format("a cell is larger than {} MB, which is the limit. Shorten "
                                         "it, or remove the row.",
                                         limits::rowBytes / 1'000'000));
        }
        if (cell.text.starts_with('\'') && needsGuard(cell.text)) cell.text.erase(0, 1);
        hasMore = offset_ < text_.size() && text_[offset_] == separator_;
    }
    if (text_.substr(offset_ - 1).starts_with("\r\n")) ++offset_;
    ++line_;
}

bool DelimitedReader::readQuoted(Cell& cell) {
    const std::size_t open = text_.find_first_not_of(' ', offset_);
    if (open == npos || text_[open] != '"') return false;
    std::size_t close = text_.find('"', open + 1);
    while (close != npos && text_.substr(close).starts_with("\"\"")) {
        close = text_.find('"', close + 2);
    }
    const std::string_view inside = text_.substr(open + 1, close - open - 1);
    const std::size_t lineEnds = countLineEnds(inside);
    const std::size_t after =
        close == npos ? npos : std::min(text_.find_first_not_of(' ', close + 1), text_.size());
    if (close == npos || !endsCell(after)) {
        // `"Stop" he said` comes from a program that never quotes: the marks are part of the text.
        if (close != npos && lineEnds == 0) return false;
        throw InputError(file_.path, line_,
                         "a quote opens here and never closes. Close it, or if it belongs to the "
                         "text, double it and put the whole cell in quotes.");
    }
    cell = {.text = std::string(inside), .quoted = true};
    if (inside.find('"') != npos) replaceAll(cell.text, "\"\"", '"');
    // A program that converted the file's line ends also converted those inside cells.
    if (lineEnds > 0) replaceAll(cell.text, lineEnd_, '\n');
    line_ += lineEnds;
    offset_ = after;
    return true;
}

bool DelimitedReader::endsCell(std::size_t offset) const {
    return offset == text_.size() || text_[offset] == separator_ || isLineEnd(text_[offset]);
}

std::vector<Record> firstRecords(const TextFile& file, char separator, std::size_t most) {
    std::vector<Record> records;
    DelimitedReader reader(file, separator);
    try {
        for (Record record; records.size() < most && reader.next(record);)
            records.push_back(record);
    } catch (const InputError&) {
        return records;
    }
    return records;
}

void appendCell(std::string& line, std::string_view text, char separator) {
    // Excel splits at semicolons in much of Europe, and the text after one could be a formula.
    const auto isSpecial = [separator](char byte) {
        return byte == separator || byte == ';' || byte == '\t' || byte == '"' || isLineEnd(byte);
    };
    const bool quoted = std::ranges::any_of(text, isSpecial) || trimmed(text).size() < text.size();
    if (quoted) line += '"';
    if (needsGuard(text)) line += '\'';
    for (const char byte : text) {
        if (byte == '"') line += '"';
        line += byte;
    }
    if (quoted) line += '"';
}

}  // namespace tailscope
