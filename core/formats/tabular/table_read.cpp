#include "core/formats/tabular/table_read.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <set>

#include <nlohmann/json.hpp>

#include "core/formats/bio.h"
#include "core/formats/label_names.h"
#include "core/formats/native/native.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

std::optional<Json> jsonIn(const std::string& cell) {
    return isJson(cell) ? std::optional(parseJson(cell)) : std::nullopt;
}

std::vector<Slot> slotsIn(std::string cell, const std::string& text) {
    const std::vector<Span> words = splitOnSpace(std::string_view(cell).substr(0, 64));
    if (words.empty()) return {};
    if (isTag(words[0].of(cell))) return slotsFromTags(splitOnSpace(text), cell);
    if (words[0].of(cell).front() != '[') return slotsFromJson(cell, text);
    // pandas writes a list as Python prints it.
    if (cell.find('"') == std::string::npos) std::ranges::replace(cell, '\'', '"');
    return slotsFromJson(parseJson(cell), text);
}

/// What Excel leaves in a cell whose formula failed, or whose text it took for a formula.
bool isExcelError(std::string_view cell) {
    constexpr std::array<std::string_view, 9> errors{
        "#NAME?", "#VALUE!", "#N/A", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"};
    return cell.starts_with('#') && std::ranges::count(errors, cell) > 0;
}

class TableReader {
public:
    TableReader(const TableLayout& layout, Collector& rows)
        : layout_(layout), rows_(rows), labelNames_(rows) {
        std::set<std::string> taken;
        for (std::size_t column = 0; column < layout.names.size(); ++column) {
            const std::string& name = layout.names[column];
            std::string key = name.empty() ? fmt::format("column {}", column + 1) : name;
            while (!taken.insert(key).second) key += fmt::format(" ({})", column + 1);
            keys_.push_back(std::move(key));
            const Field field = layout.fields[column];
            if (field == Field::Text || field == Field::Intent) neededCells_ = column + 1;
            if (field == Field::Slots) rows.expectSlots();
            if (field == Field::Intent) intentKey_ = keys_.back();
        }
        reportColumns(rows.report(), keys_, layout.fields);
    }

    void checkHeader() const {
        const ReadOptions& options = rows_.options();
        for (std::size_t column = 0; column < keys_.size(); ++column) {
            if (layout_.fields[column] == Field::Other) continue;
            if (std::ranges::count(layout_.names, layout_.names[column]) == 1) continue;
            throw BadRow(fmt::format("two columns are called {}. Rename one of them.",
                                     shown(layout_.names[column])));
        }
        const std::string unreadSlots = unreadSlotsNote(layout_.names, layout_.fields);
        if (!unreadSlots.empty()) rows_.note(unreadSlots);
        if (std::ranges::count(layout_.fields, Field::Intent) > 0) return;
        if (chosenColumn(Field::Intent, options) || options.predictions) return;
        if (std::ranges::count(layout_.fields, Field::Program) > 0) return;
        rows_.note(
            "no column is called intent, label or category, so the rows have no labels. Name the "
            "column with --intent-column.");
    }

    void read(Record& record, bool isLast) {
        trimCells(record);
        if (const char* kind = kindOfNonData(record, isLast)) {
            rows_.note(fmt::format("{} was skipped.", kind));
            return;
        }
        checkWidth(record);
        if (!takeValues(record)) return;
        Row row;
        std::string slots;
        Json extra;
        Json others;
        for (std::size_t column = 0; column < std::min(record.cells.size(), keys_.size());
             ++column) {
            std::string& cell = record.cells[column].text;
            const Field field = layout_.fields[column];
            if (cell.empty()) continue;
            if (field == Field::Slots) {
                slots = std::move(cell);
            } else if (field == Field::Other && isRowNumber(column, cell)) {
                rows_.note("the row number, in a column with no name, was left out.");
            } else if (!take(row, extra, field, cell)) {
                noteKept(column);
                others[keys_[column]] = std::move(cell);
            }
        }
        row.example.slots = slotsIn(std::move(slots), row.example.text);
        if (layout_.bracketedSlots) readMarks(row.example, others);
        if (auto name = labelNames_.ofIntent(intentKey_, row.example.intent)) {
            row.example.intent = std::move(*name);
        }
        row.example.extra = extraFromJson(std::move(extra), std::move(others));
        rows_.add(std::move(row));
    }

private:
    /// Resolves Excel's rounded numbers and error values. Returns false if the text is an error
    /// value.
    bool takeValues(Record& record) const {
        for (std::size_t column = 0; column < std::min(record.cells.size(), keys_.size());
             ++column) {
            Cell& cell = record.cells[column];
            const Field field = layout_.fields[column];
            const bool mayBeAnswer = field == Field::Other && rows_.options().predictions;
            if (!cell.exact.empty() &&
                (field == Field::Count || field == Field::Confidence || mayBeAnswer))
                cell.text = cell.exact;
            if (field == Field::Other) continue;
            if (cell.isUncomputed) {
                throw BadRow(
                    fmt::format("the formula under {} was saved without its value. Open the "
                                "workbook in a spreadsheet program, and save it again.",
                                shown(keys_[column])));
            }
            if (!isExcelError(cell.text)) continue;
            rows_.note(fmt::format(
                "the cell under {} holds Excel's error {}, so {}.", shown(keys_[column]), cell.text,
                field == Field::Text ? "the row was skipped" : "it was read as empty"));
            if (field == Field::Text) return false;
            cell.text.clear();
        }
        return true;
    }

    void readMarks(Example& example, const Json& others) const {
        Example marked = readBracketedSlots(example.text);
        example.text = std::move(marked.text);
        if (example.slots.empty()) example.slots = std::move(marked.slots);
        if (example.intent.empty() || keyOf(intentKey_) != "intent") return;
        for (const auto& [key, value] : others.items()) {
            if (foldCase(key) != "scenario") continue;
            const std::string prefix = std::string(trimmed(value.get<std::string>())) + '_';
            if (!example.intent.starts_with(prefix)) example.intent.insert(0, prefix);
        }
    }

    /// Trims the cells, except quoted ones and the text, whose spaces count in slot offsets.
    void trimCells(Record& record) const {
        for (std::size_t column = 0; column < record.cells.size(); ++column) {
            std::string& text = record.cells[column].text;
            if (record.cells[column].quoted) {
                noteSwallowedRows(text);
                continue;
            }
            if (layout_.padded && column > 0) text.erase(0, text.find_first_not_of(' '));
            const Field field = column < keys_.size() ? layout_.fields[column] : Field::Extra;
            if (field == Field::Text || field == Field::Other) continue;
            text = std::string(trimmed(text));
        }
    }

    /// Two stray quotes on different lines make a valid cell of all the rows between them.
    void noteSwallowedRows(const std::string& cell) const {
        const std::size_t lineEnds = countLineEnds(cell);
        if (lineEnds == 0 || keys_.size() < 2) return;
        // In prose a space follows a comma.
        std::size_t separators = 0;
        for (std::size_t at = 0; at + 1 < cell.size(); ++at)
            separators +=
                cell[at] == layout_.separator && (layout_.padded || cell[at + 1] != ' ') ? 1 : 0;
        if (separators < lineEnds * (keys_.size() - 1)) return;
        rows_.note("a cell in quotes holds lines that look like rows. Check for a stray quote.");
    }

    [[nodiscard]] const char* kindOfNonData(const Record& record, bool isLast) const {
        const std::vector<Cell>& cells = record.cells;
        if (keys_.size() < 2) return nullptr;
        if (cells.size() == 1 && cells[0].text.starts_with('#')) return "a comment";
        const auto content = [](const Cell& cell) {
            // Concatenated files may have a byte-order mark at the start of any line.
            return trimmed(
                std::string_view(cell.text).substr(cell.text.starts_with("\ufeff") ? 3 : 0));
        };
        if (std::ranges::equal(cells, layout_.names, {}, content)) return "a repeat of the header";
        if (!isLast || normalise(cells[0].text) != "total") return nullptr;
        for (std::size_t column = 1; column < std::min(cells.size(), keys_.size()); ++column) {
            const Field field = layout_.fields[column];
            if ((field == Field::Text || field == Field::Intent) && !cells[column].text.empty()) {
                return nullptr;
            }
        }
        return "the total";
    }

    void checkWidth(const Record& record) const {
        std::size_t used = record.cells.size();
        while (used > keys_.size() && trimmed(record.cells[used - 1].text).empty()) --used;
        if (used > keys_.size()) refuseRowWidth(used, keys_.size());
        if (used >= neededCells_) return;
        refuseRowWidth(
            used, keys_.size(),
            "Add what is missing, or put a cell that holds a line break in double quotes.");
    }

    /// Whether this is the index column that pandas and R write first.
    [[nodiscard]] bool isRowNumber(std::size_t column, std::string_view cell) const {
        return isDigits(cell) && std::all_of(layout_.names.begin(),
                                             layout_.names.begin() + column + 1, isUnnamedColumn);
    }

    /// Returns false if the cell belongs in `extra`. A user's column called segment, context or
    /// extra may mean something different from Tailscope's field.
    static bool take(Row& row, Json& extra, Field field, std::string& cell) {
        if (field == Field::Other || (field == Field::Segment && !parseSegment(cell)) ||
            (field == Field::IsTraining && !parseFlag(cell))) {
            return false;
        }
        if (field != Field::Extra && field != Field::Context) {
            setField(row, field, std::move(cell));
            return true;
        }
        auto json = jsonIn(cell);
        if (json && field == Field::Extra) {
            extra = std::move(*json);
            return true;
        }
        auto turns = json ? contextFromJson(*json) : std::nullopt;
        if (turns) row.example.context = std::move(*turns);
        return turns.has_value();
    }

    void noteKept(std::size_t column) const {
        if (layout_.names[column].empty()) {
            rows_.note(fmt::format("{} has no name; its cell is kept as extra.", keys_[column]));
        } else if (layout_.fields[column] == Field::Segment) {
            rows_.note("the segment is not head, body, tail or original; it is kept as extra.");
        } else if (layout_.fields[column] == Field::Context) {
            rows_.note("the context is not a list of speakers and texts; it is kept as extra.");
        }
    }

    const TableLayout& layout_;
    Collector& rows_;
    LabelNames labelNames_;
    std::string intentKey_;
    std::vector<std::string> keys_;  ///< The names, made unique and not empty.
    std::size_t neededCells_ = 0;    ///< Later cells may be left off a row.
};

}  // namespace

bool isUnnamedColumn(std::string_view name) {
    return name.empty() || name.starts_with("Unnamed: ");
}

void readTable(const TextFile& file, const TableLayout& layout, Collector& rows) {
    rows.expect(file);
    DelimitedReader reader(file, layout.separator);
    if (Record declaration; declaredSeparator(file.text)) reader.next(declaration);
    readRecords(file, [&reader](Record& record) { return reader.next(record); }, layout, rows);
}

void readRecords(const TextFile& file, const std::function<bool(Record&)>& next,
                 const TableLayout& layout, Collector& rows) {
    TableReader table(layout, rows);
    rows.moveTo(file, layout.firstLine);
    checkChosenColumns(rows.report(), rows.options(), "column");
    if (!layout.hasHeader && !chosenColumn(Field::Text, rows.options())) {
        rows.note(fmt::format(
            "there is no header, so this line is a row, with the {}. If it is a header, name its "
            "columns with --text-column and --intent-column.",
            layout.fields[0] == Field::Text ? "text first and the intent second"
                                            : "intent first and the text second"));
    }
    Record record;
    Record following;
    bool hasMore = next(following);
    while (hasMore) {
        std::swap(record, following);
        hasMore = next(following);
        rows.moveTo(file, record.line);
        if (record.line < layout.firstLine) {
            rows.note("a title above the table was skipped.");
        } else if (record.line == layout.firstLine && layout.hasHeader) {
            table.checkHeader();
        } else {
            table.read(record, !hasMore);
        }
    }
}

}  // namespace tailscope
