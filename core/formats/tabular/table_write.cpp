#include "core/formats/tabular/table_write.h"

#include <algorithm>
#include <array>
#include <ostream>
#include <set>

#include <nlohmann/json.hpp>

#include "core/base/ranges.h"
#include "core/formats/native/native.h"
#include "core/formats/tabular/table_read.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

using Names = std::vector<std::string>;

struct Column {
    std::string_view name;
    /// Null for a column that is always written.
    bool (*isUsed)(const Example&);
    std::string (*cell)(const Example&);
};

template <void (*Append)(std::string&, const Example&), auto List>
std::string jsonCell(const Example& row) {
    std::string json;
    if (!(row.*List).empty()) Append(json, row);
    return json;
}

constexpr std::array<Column, 9> ownColumns{{
    {"id", nullptr, [](const Example& row) { return row.id; }},
    {"text", nullptr, [](const Example& row) { return row.text; }},
    {"intent", nullptr, [](const Example& row) { return row.intent; }},
    {"slots", [](const Example& row) { return !row.slots.empty(); },
     jsonCell<appendSlots, &Example::slots>},
    {"split", nullptr, [](const Example& row) { return std::string(nameOf(row.split)); }},
    {"count", nullptr, [](const Example& row) { return std::to_string(row.count); }},
    {"segment", [](const Example& row) { return row.segment != Segment::None; },
     [](const Example& row) { return std::string(nameOf(row.segment)); }},
    {"context", [](const Example& row) { return !row.context.empty(); },
     jsonCell<appendContext, &Example::context>},
    {"program", [](const Example& row) { return !row.program.empty(); },
     [](const Example& row) { return row.program; }},
}};

/// The columns for the rows' `extra`. A row's value is spread over columns of its own if reading
/// them gives the same value back, and otherwise goes as JSON into a column called extra.
class ExtraColumns {
public:
    ExtraColumns(const ExampleList& examples, const Task& task) {
        std::set<Names> lists;
        for (const Example* example : examples) {
            if (example->extra.empty()) continue;
            task.throwIfStopped();
            lists.insert(keysOfStrings(readJson(example->extra)));
        }
        // The longest lists of keys are the best evidence of the original column order.
        std::vector<Names> longestFirst(lists.begin(), lists.end());
        std::ranges::stable_sort(longestFirst, std::greater(), &Names::size);
        for (const Names& keys : longestFirst) {
            if (!keys.empty() && std::ranges::all_of(keys, canBeColumn) && merge(keys)) {
                spread_.insert(keys);
            }
        }

        if (spread_.size() < lists.size()) names_.emplace_back("extra");
    }

    [[nodiscard]] const Names& names() const { return names_; }

    [[nodiscard]] Names cellsOf(const Example& example) const {
        Names cells(names_.size());
        if (example.extra.empty()) return cells;
        const Json value = readJson(example.extra);
        if (!spread_.contains(keysOfStrings(value))) {
            cells.back() = example.extra;
            return cells;
        }
        for (std::size_t at = 0; at < names_.size(); ++at) cells[at] = value.value(names_[at], "");
        return cells;
    }

private:
    /// Empty unless the value is an object of strings that are not empty.
    static Names keysOfStrings(const Json& value) {
        if (!value.is_object()) return {};
        Names keys;
        for (const auto& [key, member] : value.get_ref<const Json::object_t&>()) {
            if (!member.is_string() || member.get_ref<const std::string&>().empty()) return {};
            keys.push_back(key);
        }
        return keys;
    }

    static bool canBeColumn(const std::string& key) {
        if (isUnnamedColumn(key) || trimmed(key) != key || countLineEnds(key) > 0) return false;
        Names header;
        for (const Column& column : ownColumns) {
            if (column.name == key) return false;
            if (column.isUsed == nullptr) header.emplace_back(column.name);
        }
        header.push_back(key);
        return fieldsOf(header, {}).back() == Field::Other;
    }

    /// Adds the keys that are new, unless the others are in another order.
    bool merge(const Names& keys) {
        Names merged = names_;
        auto next = merged.begin();
        for (const std::string& key : keys) {
            const auto known = std::ranges::find(merged, key);
            if (known < next) return false;
            next = (known == merged.end() ? merged.insert(next, key) : known) + 1;
        }
        if (merged.size() > mostColumns) return false;
        names_ = std::move(merged);
        return true;
    }

    /// If every row had different keys, the table would be huge and nearly empty.
    static constexpr std::size_t mostColumns = 1000;

    Names names_;
    std::set<Names> spread_;
};

const Example& pointee(const Example* example) {
    return *example;
}

bool isAscii(const Example& example) {
    const auto plain = [](const std::string& text) { return codePointCount(text) == text.size(); };
    return plain(example.id) && plain(example.text) && plain(example.intent) &&
           plain(example.program) && plain(example.extra) &&
           std::ranges::all_of(example.slots, plain, &Slot::label) &&
           std::ranges::all_of(example.context, plain, &Turn::text);
}

}  // namespace

void forEachTableRow(const ExampleList& examples, const Task& task,
                     const std::function<void(const std::vector<std::string>&)>& take) {
    std::vector<Column> columns;
    std::ranges::copy_if(ownColumns, std::back_inserter(columns), [&](const Column& column) {
        return column.isUsed == nullptr || std::ranges::any_of(examples, column.isUsed, pointee);
    });
    const ExtraColumns extras(examples, task);

    Names cells =
        transformed(columns, [](const Column& column) { return std::string(column.name); });
    std::ranges::copy(extras.names(), std::back_inserter(cells));
    take(cells);
    writeEach(examples, task, [&](const Example& example) {
        cells.clear();
        for (const Column& column : columns) cells.push_back(column.cell(example));
        std::ranges::move(extras.cellsOf(example), std::back_inserter(cells));
        take(cells);
    });
}

void writeTable(const ExampleList& examples, char separator, std::ostream& output,
                const Task& task) {
    // Without the mark, Excel reads UTF-8 as the local code page.
    if (!std::ranges::all_of(examples, isAscii, pointee)) output << "\ufeff";
    std::string line;
    forEachTableRow(examples, task, [&](const Names& cells) {
        line.clear();
        for (const std::string& cell : cells) {
            appendCell(line, cell, separator);
            line += separator;
        }
        line.back() = '\n';
        output << line;
    });
}

}  // namespace tailscope
