#include "core/formats/label_map.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"
#include "core/io/table/delimited.h"

namespace tailscope {
namespace {

bool isPair(const Record& record) {
    const auto filled = [](const Cell& cell) { return !trimmed(cell.text).empty(); };
    return std::ranges::count_if(record.cells, filled) == 2 && filled(record.cells[0]) &&
           filled(record.cells[1]);
}

std::string_view unquoted(std::string_view text) {
    text = trimmed(text);
    const bool isQuoted = text.size() > 1 && text.front() == text.back() &&
                          (text.front() == '"' || text.front() == '\'');
    return isQuoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

LabelMap::LabelMap(const std::string& given) {
    if (given.empty()) return;
    if (std::error_code ignored;
        std::filesystem::exists(given, ignored) && !std::filesystem::is_directory(given, ignored)) {
        readFile(given);
    } else if (given == "collapse" || given == "rasa") {
        collapses_ = true;
    } else {
        for (const auto piece : std::views::split(given, ',')) {
            const std::string_view pair(piece.begin(), piece.end());
            const std::size_t equals = pair.find('=');
            if (equals == std::string_view::npos) {
                throw InputError(fmt::format(
                    "The label map {} is not a file. Name a table of old and new labels, "
                    "write old=new, or write "
                    "collapse to make faq/hours into faq.",
                    shown(given)));
            }
            add(pair.substr(0, equals), pair.substr(equals + 1));
        }
    }
}

void LabelMap::add(std::string_view from, std::string_view to) {
    from = unquoted(from);
    to = unquoted(to);
    if (from.empty() || to.empty() || firstInvalidUtf8(to))
        throw BadRow("a label of the label map is empty, or is not UTF-8.");
    const bool isPrefix = from.ends_with('*');
    const auto entry =
        (isPrefix ? prefixes_ : names_)
            .emplace(cleanLabel(from.substr(0, from.size() - (isPrefix ? 1 : 0))), cleanLabel(to))
            .first;
    if (entry->second != cleanLabel(to)) {
        throw BadRow(fmt::format("{} is mapped to both {} and {}. Keep one.", shown(from),
                                 shown(entry->second), shown(to)));
    }
}

void LabelMap::readFile(const std::string& path) {
    const TextFile file = readTextFile(path);
    Record record{.line = 1};
    try {
        if (trimmed(file.text).starts_with('{')) {
            const Json object = parseJson(JsonDocument(file).root().raw());
            for (const auto& [from, to] : object.items()) add(from, stringOrJson(to));
            return;
        }
        // A header is harmless: it is read as a pair that renames a label which no row has.
        constexpr std::string_view separators = "\t,;=:";
        const char separator = std::ranges::max(separators, {}, [&file](char each) {
            return std::ranges::count_if(firstRecords(file, each), isPair);
        });
        for (DelimitedReader reader(file, separator); reader.next(record);) {
            const std::string& first = record.cells[0].text;
            if (first.starts_with('#') || first.starts_with("sep=") || first == "---") continue;
            if (isPair(record)) {
                add(first, record.cells[1].text);
            } else if (!names_.empty() ||
                       !prefixes_.empty()) {  // Before the first pair, it is a title.
                throw BadRow("this is not two labels. Write the old one, then the new one.");
            }
        }
        if (names_.empty() && prefixes_.empty())
            throw BadRow("there is no pair of labels. Write the old one, then the new one.");
    } catch (const BadRow& problem) {
        throw InputError(path, record.line, problem.what());
    }
}

std::string LabelMap::operator()(const std::string& label) const {
    if (label.empty()) return label;
    if (collapses_) return label.substr(0, label.find('/', 1));
    if (const auto name = names_.find(label); name != names_.end()) return name->second;
    for (const auto& [prefix, name] : std::views::reverse(prefixes_)) {  // The longest prefix wins.
        if (label.starts_with(prefix)) return name;
    }
    return label;
}

void LabelMap::apply(std::vector<Example>& examples, const Task& task) const {
    if (!collapses_ && names_.empty() && prefixes_.empty()) return;
    std::int64_t rows = 0;
    for (Example& example : examples) {
        std::string intent = (*this)(example.intent);
        bool changed = std::exchange(example.intent, intent) != intent;
        for (Slot& slot : example.slots) {
            const std::string label = ofSlot(slot.label);
            changed |= std::exchange(slot.label, label) != label;
        }
        sortSlots(example.slots);
        rows += changed ? 1 : 0;
    }
    task.warn(fmt::format("The label map changed {}.", counted(rows, "row")));
}

}  // namespace tailscope
