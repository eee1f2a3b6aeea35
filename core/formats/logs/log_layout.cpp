#include "core/formats/logs/log_layout.h"

#include <algorithm>
#include <cstdlib>

#include "core/formats/format.h"
#include "core/formats/tabular/table_layout.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

using Kind = LogLayout::Kind;

bool isNumber(const Cell& cell) {
    const std::string_view text = trimmed(cell.text);
    return isDigits(text.substr(0, 1)) &&
           text.find_first_not_of("0123456789.,") == std::string_view::npos;
}

std::optional<LogLayout> withHeader(const TextFile& start, char separator,
                                    const ReadOptions& options) {
    const std::vector<Record> records = firstRecords(start, separator);
    for (auto header = records.begin(); header != records.end(); ++header) {
        LogLayout layout{Kind::Table, separator, header->line};
        for (const Cell& cell : header->cells) layout.names.emplace_back(trimmed(cell.text));
        layout.columns = logColumnsOf(layout.names, options);
        if (!layout.columns.text || layout.names.size() < 2) continue;
        // An utterance such as "hello, question" looks like a header, but the lines below it then
        // have different numbers of commas.
        const auto alike = std::count_if(header + 1, records.end(), [&](const Record& row) {
            return row.cells.size() == layout.names.size();
        });
        if (layout.columns.count ||
            2 * alike >= std::max<std::ptrdiff_t>(1, records.end() - header - 1))
            return layout;
    }
    return std::nullopt;
}

/// Accepts two columns, if one is all numbers and they are not row numbers.
std::optional<LogLayout> withoutHeader(const std::vector<Record>& records, char separator) {
    for (const std::size_t count : {1, 0}) {
        const auto fits = [count](const Record& row) {
            return row.cells.size() == 2 && isNumber(row.cells[count]);
        };
        if (records.size() < 2 || !std::ranges::all_of(records, fits)) continue;
        const auto isOutOfStep = [count](const Record& row, const Record& next) {
            return std::strtod(next.cells[count].text.c_str(), nullptr) !=
                   std::strtod(row.cells[count].text.c_str(), nullptr) + 1;
        };
        if (records.size() > 2 && std::ranges::adjacent_find(records, isOutOfStep) == records.end())
            continue;
        return LogLayout{Kind::Table, separator, 0, {"", ""}, {1 - count, count}};
    }
    return std::nullopt;
}

/// Prose has a space after its commas, and not the same number of them on every line.
bool looksLikeTable(const std::vector<Record>& records) {
    const auto isRow = [](const Record& row) {
        return row.cells.size() > 1 && !row.cells[1].text.starts_with(' ');
    };
    return records.size() > 1 &&
           4 * std::ranges::count_if(records, isRow) >= 3 * std::ssize(records);
}

bool hasCountedLines(const TextFile& start) {
    LineReader lines(start.text);
    bool any = false;
    for (auto line = lines.next(); line && lines.number() <= 50; line = lines.next()) {
        if (line->empty()) continue;
        const auto parts = splitCountedLine(*line);
        // `uniq -c` pads counts to at least four columns, unlike the utterance "2 tickets please".
        if (!parts || parts->first.data() + parts->first.size() - line->data() < 4) return false;
        any = any || line->starts_with(' ');
    }
    return any;
}

}  // namespace

LogColumns logColumnsOf(const std::vector<std::string>& names, const ReadOptions& options) {
    ReadOptions asPredictions = options;
    asPredictions.predictions = true;
    const std::vector<Field> fields = fieldsOf(names, asPredictions);
    const auto columnOf = [&](Field field,
                              std::string_view otherKeys) -> std::optional<std::size_t> {
        const auto found = std::ranges::find(fields, field);
        return found != fields.end() ? found - fields.begin() : columnCalled(names, otherKeys);
    };
    return {
        columnOf(
            Field::Text,
            options.textColumn.empty()
                ? "querytext userinput inputtext usermessage userutterance transcript transcription"
                : ""),
        columnOf(Field::Count, "counts count(*) freq cnt n hits times requests volume total"),
        columnOf(Field::Intent, "topintent matchedintent")};
}

std::optional<std::pair<std::string_view, std::string_view>> splitCountedLine(
    std::string_view line) {
    line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
    const std::string_view count = line.substr(0, line.find(' '));
    if (!isDigits(count)) return std::nullopt;
    return std::pair(count, line.substr(count.size()));
}

LogLayout findLogLayout(const TextFile& start, const ReadOptions& options) {
    const Sniffer input(start, options);
    if (jsonlFormat().detect(input)) return {Kind::Json};
    const std::string separators = separatorsToTry(start, anySeparator);
    for (const char separator : separators) {
        if (auto layout = withHeader(start, separator, options)) return *layout;
    }
    if (const auto first = firstRecords(start, noSeparator, 1); !first.empty()) {
        const std::vector<std::string> names{first[0].cells[0].text};
        if (logColumnsOf(names, options).text)
            return {Kind::Table, noSeparator, first[0].line, names, {0}};
    }
    if (!options.textColumn.empty()) refuseTable(start, separators, options);
    if (hasCountedLines(start)) return {Kind::CountedLines};
    for (const Format& format : {jsonFormat(), conllFormat(), topFormat()}) {
        if (!format.detect(input)) continue;
        throw InputError(start.path.string() + " looks like " + format.info.title +
                         ", and not like a log. Write one utterance or one row a line.");
    }
    input.refuseMarkup();
    for (const char separator : separators) {
        const std::vector<Record> records = firstRecords(start, separator);
        if (auto layout = withoutHeader(records, separator)) return *layout;
        if (looksLikeTable(records)) refuseTable(start, separators, options);
    }
    return {};
}

}  // namespace tailscope
