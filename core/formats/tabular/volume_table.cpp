#include "core/formats/tabular/volume_table.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "core/formats/tabular/table_layout.h"
#include "core/io/bad_row.h"
#include "core/io/numbers.h"
#include "core/io/read_warnings.h"

namespace tailscope {
namespace {

struct Layout {
    char separator = ',';
    std::size_t firstLine = 1;  ///< The line of the first data row.
    std::vector<std::string> names;
    std::size_t entity = 0;
    std::optional<std::size_t> volume;
    std::optional<std::size_t> least;
    std::optional<std::size_t> most;
};

std::vector<std::string> textsOf(const Record& record) {
    std::vector<std::string> texts;
    texts.reserve(record.cells.size());
    for (const Cell& cell : record.cells) texts.emplace_back(trimmed(cell.text));
    return texts;
}

bool startsWithDigit(std::string_view text) {
    return isDigits(trimmed(text).substr(0, 1));
}

std::optional<Layout> byNames(const Record& header, char separator) {
    const std::vector<std::string> names = textsOf(header);
    const auto entity = columnCalled(names,
                                     "keyword keywords entity entities slotvalue term searchterm "
                                     "query text phrase word name value");
    const Layout layout{
        separator,
        header.line + 1,
        names,
        entity.value_or(0),
        columnCalled(names,
                     "avg.monthlysearches avgmonthlysearches averagemonthlysearches "
                     "monthlysearches searchvolume volume searches esv count frequency"),
        columnCalled(names, "minsearchvolume"),
        columnCalled(names, "maxsearchvolume")};
    return entity && (layout.volume || (layout.least && layout.most)) ? std::optional(layout)
                                                                      : std::nullopt;
}

/// Two columns need no known names: the entity comes first.
std::optional<Layout> byShape(const std::vector<Record>& records, char separator) {
    const auto isRow = [](const Record& row) {
        return row.cells.size() == 2 && startsWithDigit(row.cells[1].text);
    };
    if (records.empty() || records[0].cells.size() != 2 ||
        2 * std::ranges::count_if(records, isRow) < std::ssize(records))
        return std::nullopt;
    const bool hasHeader = !isRow(records[0]) && !trimmed(records[0].cells[1].text).empty();
    return Layout{separator, records[0].line + (hasHeader ? 1 : 0), {"", ""}, 0, 1};
}

Layout findLayout(const TextFile& file) {
    for (const char separator : anySeparator) {
        for (const Record& record : firstRecords(file, separator)) {
            if (auto layout = byNames(record, separator)) return *layout;
        }
    }
    for (const char separator : anySeparator) {
        if (auto layout = byShape(firstRecords(file, separator), separator)) return *layout;
    }
    throw InputError(file.path, 1,
                     "no header names a column of entities and one of volumes. Add a line such as "
                     "entity,volume, or use Keyword Planner's export in English.");
}

/// Ranges are decades, such as 1K to 10K, so their middle is taken on a log scale.
double middleOf(double least, double most) {
    return least > 0 ? std::sqrt(least * most) : most / 2;
}

std::optional<double> volumeIn(std::string_view cell) {
    const std::string word = normalise(cell);
    for (const char* unknown :
         {"", "-", "--", "–", "—", "n/a", "#n/a", "na", "nan", "null", "none", "unknown"}) {
        if (word == unknown) return std::nullopt;
    }
    if (const auto volume = parseAmount(cell)) return volume;
    for (const std::string_view dash : {"–", "-"}) {
        const std::size_t at = cell.find(dash);
        if (at == std::string_view::npos) continue;
        const auto least = parseAmount(cell.substr(0, at));
        const auto most = parseAmount(cell.substr(at + dash.size()));
        if (least && most && *least <= *most) return middleOf(*least, *most);
    }
    throw BadRow(
        fmt::format("the volume is {}. Write a number from 0, or leave it blank if it is unknown.",
                    shown(cell)));
}

std::optional<double> volumeOf(const std::vector<std::string>& cells, const Layout& layout) {
    const auto in = [&cells](std::optional<std::size_t> column) {
        return column ? volumeIn(cells[*column]) : std::nullopt;
    };
    if (const auto volume = in(layout.volume)) return volume;
    const auto least = in(layout.least);
    const auto most = in(layout.most);
    return least && most ? middleOf(*least, *most) : (least ? least : most);
}

}  // namespace

std::string keywordOf(std::string_view entity) {
    constexpr std::string_view symbols = R"(,!@%^*()[]={};~`<>?\|")";
    std::string keyword(entity);
    std::ranges::replace_if(
        keyword, [symbols](char byte) { return symbols.find(byte) != std::string_view::npos; },
        ' ');
    return normalise(keyword);
}

std::optional<double> VolumeTable::find(std::string_view entity) const {
    const auto found = byKeyword.find(keywordOf(entity));
    return found == byKeyword.end() ? std::nullopt : std::optional(found->second);
}

VolumeTable readVolumeTable(const std::filesystem::path& path, const std::string& encoding,
                            const Task& task) {
    const TextFile file = readTextFile(path, encoding, task);
    const Layout layout = findLayout(file);
    VolumeTable table;
    ReadWarnings notes;
    double sum = 0;
    DelimitedReader reader(file, layout.separator);
    for (Record record; reader.next(record);) try {
            task.throwIfStopped();
            std::vector<std::string> cells = textsOf(record);
            if (record.line < layout.firstLine || cells == layout.names) continue;
            while (cells.size() > layout.names.size() && cells.back().empty()) cells.pop_back();
            if (cells.size() > layout.names.size())
                refuseRowWidth(cells.size(), layout.names.size());
            cells.resize(layout.names.size());
            // Keyword Planner's totals are rows with no keyword.
            const std::string keyword = keywordOf(cells[layout.entity]);
            const auto volume = keyword.empty() ? std::nullopt : volumeOf(cells, layout);
            if (!volume) continue;
            if (keyword.ends_with("total") && std::abs(*volume - sum) < 1) {
                notes.add(path.string(), record.line, "the total was skipped.");
                continue;
            }
            sum += *volume;
            double& known = table.byKeyword.try_emplace(keyword, *volume).first->second;
            if (known != *volume)
                notes.add(path.string(), record.line,
                          "the entity is there twice; its larger volume was taken.");
            known = std::max(known, *volume);
        } catch (const BadRow& problem) {
            throw InputError(path, record.line, problem.what());
        }
    if (table.byKeyword.empty())
        throw InputError(path, layout.firstLine, "no entity has a volume. Fill some in.");
    notes.tell(task);
    return table;
}

}  // namespace tailscope
