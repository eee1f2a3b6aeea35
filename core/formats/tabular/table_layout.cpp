#include "core/formats/tabular/table_layout.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>
#include <span>

#include "core/base/wording.h"
#include "core/formats/unread_table.h"
#include "core/io/bad_row.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

struct SampleRow {
    std::size_t line = 0;
    std::vector<std::string> cells;  ///< Trimmed.
    std::size_t filled = 0;
    bool padded = false;
};

using Sample = std::vector<SampleRow>;

Sample sampleOf(const std::vector<Record>& records) {
    Sample sample;
    for (const Record& record : records) {
        SampleRow& row = sample.emplace_back(SampleRow{.line = record.line});
        for (const Cell& cell : record.cells) {
            if (!row.cells.empty() && cell.text.starts_with(' ')) row.padded = !cell.quoted;
            row.filled += row.cells.emplace_back(trimmed(cell.text)).empty() ? 0 : 1;
        }
    }
    return sample;
}

Sample sampleOf(const TextFile& file, char separator) {
    Sample sample = sampleOf(firstRecords(file, separator));
    if (!sample.empty() && declaredSeparator(file.text)) sample.erase(sample.begin());
    return sample;
}

/// A single known name is weak evidence, since `query` is also an intent and `text` an utterance.
/// Such a header may have only titles above it, and the name may not repeat in its column.
bool isLikelyHeader(const Sample& sample, std::size_t row, const TableLayout& layout) {
    if (layout.knownColumns() > 1) return true;
    const auto isTitle = [&](const SampleRow& above) { return above.filled < sample[row].filled; };
    if (!std::ranges::all_of(std::span(sample).first(row), isTitle)) return false;
    if (sample[row].filled == 1) return true;
    const auto column =
        static_cast<std::size_t>(std::ranges::max_element(layout.fields) - layout.fields.begin());
    return std::ranges::none_of(std::span(sample).subspan(row + 1), [&](const SampleRow& below) {
        return column < below.cells.size() && below.cells[column] == layout.names[column];
    });
}

std::optional<TableLayout> withHeader(const Sample& sample, char separator,
                                      const ReadOptions& options) {
    std::optional<TableLayout> best;
    for (std::size_t row = 0; row < sample.size(); ++row) {
        TableLayout layout{.separator = sample[row].cells.size() > 1 ? separator : noSeparator,
                           .firstLine = sample[row].line,
                           .names = sample[row].cells,
                           .fields = fieldsOf(sample[row].cells, options),
                           .padded = sample[row].padded};
        if (!identifiesRows(layout.fields, options) || !isLikelyHeader(sample, row, layout))
            continue;
        // The first clear header wins, since a later row of data may happen to hold more known
        // names.
        if (layout.knownColumns() > 1) return layout;
        if (!best) best = std::move(layout);
    }
    return best;
}

/// In a table with no header, titles are comments, or single cells above an empty row.
std::span<const SampleRow> belowTitles(const Sample& sample) {
    std::size_t first = 0;
    for (std::size_t row = 0; row + 1 < sample.size() && sample[row].filled == 1; ++row) {
        const bool isComment = row == first && sample[row].cells[0].starts_with('#');
        if (isComment || sample[row + 1].line > sample[row].line + 1) first = row + 1;
    }
    return std::span(sample).subspan(first);
}

/// For options that name a column by number, as "column 2". With two columns, the other field
/// follows.
std::optional<TableLayout> byNumber(const SampleRow& first, char separator,
                                    const ReadOptions& options) {
    TableLayout layout{.separator = separator,
                       .firstLine = first.line,
                       .hasHeader = false,
                       .names = std::vector<std::string>(first.cells.size()),
                       .padded = first.padded};
    std::vector<Field>& fields = layout.fields = fieldsOf(layout.names, options);
    if (fields.size() == 2 && layout.knownColumns() == 1) {
        const Field missing = chosenColumn(Field::Text, options) ? Field::Intent : Field::Text;
        if (!chosenColumn(missing, options)) std::ranges::replace(fields, Field::Other, missing);
    }
    return identifiesRows(fields, options) ? std::optional(layout) : std::nullopt;
}

std::optional<TableLayout> withoutHeader(std::span<const SampleRow> sample, char separator,
                                         const ReadOptions& options) {
    if (sample.empty()) return {};
    if (chosenColumn(Field::Text, options) || chosenColumn(Field::Intent, options)) {
        return byNumber(sample[0], separator, options);
    }
    std::array<std::size_t, 2> phrases{};
    std::array<std::set<std::string>, 2> values;
    std::size_t pairs = 0;
    for (const SampleRow& row : sample) {
        if (row.filled != 2 || row.cells[0].empty() || row.cells[1].empty()) continue;
        ++pairs;
        for (const std::size_t column : {0, 1}) {
            phrases[column] += splitOnSpace(row.cells[column]).size() > 1 ? 1 : 0;
            values[column].insert(row.cells[column]);
        }
    }
    if (sample[0].filled != 2 || 2 * pairs <= sample.size()) return {};
    // The first row is a header, but one with no text column.
    const std::vector<Field> named = fieldsOf(sample[0].cells, options);
    if (std::ranges::count(named, Field::Id) + std::ranges::count(named, Field::Intent) > 0)
        return {};
    const std::size_t intent = phrases[0] == 0 && 2 * phrases[1] > pairs ? 0 : 1;
    // Labels repeat, or are single words. Otherwise this is prose with commas, or numbered lines.
    const bool repeats = values[intent].size() < pairs;
    if (!repeats && (intent == 0 || 2 * phrases[intent] > pairs)) return {};
    if (intent == 0 && sample[0].padded) return {};
    TableLayout layout{.separator = separator,
                       .firstLine = sample[0].line,
                       .hasHeader = false,
                       .names = {"", ""},
                       .fields = {Field::Text, Field::Text},
                       .padded = sample[0].padded};
    layout.fields[intent] = Field::Intent;
    return layout;
}

std::optional<TableLayout> layoutOf(const Sample& sample, char separator,
                                    const ReadOptions& options) {
    auto layout = withHeader(sample, separator, options);
    return layout ? layout : withoutHeader(belowTitles(sample), separator, options);
}

[[noreturn]] void refuse(const std::filesystem::path& path, const std::vector<Sample>& samples,
                         const ReadOptions& options) {
    // Find the most common number of cells. The first row with that many is the likeliest header.
    SampleRow header{.line = 1};
    std::ptrdiff_t mostAlike = -1;
    for (const Sample& sample : samples) {
        for (const SampleRow& row : sample) {
            const auto isAlike = [&row](const SampleRow& other) {
                return row.filled > 1 && other.cells.size() == row.cells.size();
            };
            const auto alike = std::ranges::count_if(sample, isAlike);
            if (alike <= mostAlike) continue;
            mostAlike = alike;
            header = row;
        }
    }
    std::erase(header.cells, "");
    std::vector<std::string> names(header.cells.size());
    std::ranges::transform(header.cells, names.begin(), shown);
    const std::string found = names.empty() ? "" : "; this line has " + listed(names);
    if (const auto named = chosenColumn(Field::Text, options)) {
        throw UnreadTable({path, header.line,
                           fmt::format("no column is called {}{}. Give --text-column one of the "
                                       "header's names.",
                                       shown(*named), found)},
                          header.cells);
    }
    throw UnreadTable(
        {path, header.line,
         fmt::format("no column is called text, utterance, sentence or query{}. Add a header line "
                     "such as text,intent, or name the column with --text-column.",
                     found)},
        header.cells);
}

}  // namespace

std::size_t TableLayout::knownColumns() const {
    return fields.size() - static_cast<std::size_t>(std::ranges::count(fields, Field::Other));
}

std::optional<TableLayout> findTableLayout(const TextFile& file, std::string_view separators,
                                           const ReadOptions& options) {
    const auto score = [](const TableLayout& layout) {
        return std::tuple(layout.hasHeader, layout.knownColumns(), layout.names.size());
    };
    std::optional<TableLayout> best;
    for (const char separator : separatorsToTry(file, separators)) {
        auto layout = layoutOf(sampleOf(file, separator), separator, options);
        if (layout && (!best || score(*layout) > score(*best))) best = std::move(layout);
    }
    return best;
}

std::optional<TableLayout> findSheetLayout(const std::vector<Record>& records,
                                           const ReadOptions& options) {
    return layoutOf(sampleOf(records), noSeparator, options);
}

void refuseSheet(const std::filesystem::path& path, const std::vector<Record>& records,
                 const ReadOptions& options) {
    refuse(path, {sampleOf(records)}, options);
}

void refuseTable(const TextFile& file, std::string_view separators, const ReadOptions& options) {
    std::vector<Sample> samples;
    samples.reserve(separators.size());
    for (const char separator : separatorsToTry(file, separators)) {
        samples.push_back(sampleOf(file, separator));
    }
    refuse(file.path, samples, options);
}

std::string separatorsToTry(const TextFile& file, std::string_view separators) {
    const auto declared = declaredSeparator(file.text);
    return declared ? std::string(1, *declared) : std::string(separators);
}

std::optional<char> declaredSeparator(std::string_view text) {
    std::string_view line = LineReader(text.substr(0, 16)).next().value_or("");
    if (line.size() == 7 && line.starts_with('"') && line.ends_with('"')) line = line.substr(1, 5);
    if (line.size() != 5 || foldCase(line.substr(0, 4)) != "sep=") return std::nullopt;
    return line.back();
}

}  // namespace tailscope
