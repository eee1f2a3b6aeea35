// JSON documents of no particular tool: a list of rows, alone or inside an object.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/formats/bio.h"
#include "core/formats/format.h"
#include "core/formats/json_file.h"
#include "core/formats/native/json_rows.h"
#include "core/io/bad_row.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

using Members = std::vector<std::pair<std::string, JsonView>>;

/// Recognises keys such as `test`, and CLINC's `oos_test`.
std::optional<Split> splitOfKey(const std::string& key) {
    return parseSplit(std::string_view(key).substr(key.find_last_of("_-") + 1));
}

class DocumentReader {
public:
    DocumentReader(const TextFile& file, Collector& rows)
        : json_(file, rows, JsonScope::AllValues), rows_(rows), reader_(rows) {}

    void read() {
        for (const JsonView value : json_.roots()) {
            json_.moveTo(value);
            if (value.isObject()) {
                readObject(value);
            } else {
                readList(value, {});
            }
        }
        checkChosenColumns(rows_.report(), rows_.options(), "key");
    }

private:
    [[nodiscard]] bool isNestedRow(JsonView object) const {
        constexpr std::size_t largest = 1'000'000;
        return object.raw().size() < largest && reader_.isNestedRow(parseRow(object));
    }

    void readObject(JsonView object) {
        const Members members = object.members();
        std::vector<std::string> keys(members.size());
        std::ranges::transform(members, keys.begin(), &Members::value_type::first);
        const std::vector<Field> fields = fieldsOf(keys, rows_.options());
        const auto text = std::ranges::find(fields, Field::Text) - fields.begin();
        const JsonView texts = text < std::ssize(fields) ? members[text].second : JsonView();
        const auto isList = [](const auto& member) { return member.second.isArray(); };
        const auto isColumn = [](const auto& member) { return !member.second.first().isNull(); };
        const auto isTags = [](const auto& member) {
            return member.second.first().isString() && isTag(member.second.first().text());
        };
        const bool hasTexts = texts.first().isString();
        const bool isNested = isNestedRow(object);
        if (!isNested && hasTexts && std::ranges::all_of(members, isColumn) &&
            std::ranges::none_of(members, isTags)) {
            readColumns(members);
        } else if (hasTexts || texts.isString() || columnCalled(keys, "tokens") ||
                   std::ranges::none_of(members, isList) || isNested) {
            add(parseRow(object), {});
        } else {
            readLists(members);
        }
    }

    /// Reads lists of rows under any keys, or a list of utterances under each intent's name.
    void readLists(const Members& members) {
        const auto holdsRows = [this](const auto& member) {
            const JsonView row = member.second.isArray() ? member.second.first() : JsonView();
            if (!row.isObject()) return row.isArray();
            std::vector<std::string> keys;
            for (auto& [key, value] : row.members()) keys.push_back(std::move(key));
            return identifiesRows(fieldsOf(keys, rows_.options()), rows_.options()) ||
                   columnCalled(keys, "tokens words") || !utterancesOf(row).isNull() ||
                   isNestedRow(row);
        };
        const bool hasRows = std::ranges::any_of(members, holdsRows);
        const bool isByIntent = std::ranges::all_of(members, [](const auto& member) {
            const JsonView first = member.second.first();
            return member.second.isArray() && (first.isString() || first.isNull());
        });
        if (!hasRows && !isByIntent) {
            throw BadRow(
                R"(there is no list of rows here. Write one such as [{"text": "hello", "intent": "greet"}], or name the key with --text-column.)");
        }
        for (const auto& member : members) {
            const auto& [key, list] = member;
            json_.moveTo(list);
            if (isByIntent) {
                readUtterances(list, key, {});
            } else if (holdsRows(member)) {
                readList(list, splitOfKey(key));
            } else if (!list.first().isNull()) {
                rows_.note(shown(key) + " holds no rows, and was not read.");
            }
        }
    }

    /// Reads a table by columns, as pandas and `datasets` write it: each is a list, or an object
    /// keyed by row number.
    void readColumns(const Members& members) {
        std::vector<std::vector<JsonView>> columns;
        columns.reserve(members.size());
        for (const auto& [key, column] : members) {
            json_.moveTo(column);
            auto& cells =
                columns.emplace_back(column.isArray() ? column.items() : std::vector<JsonView>());
            if (column.isObject()) {
                for (const auto& [number, cell] : column.members()) cells.push_back(cell);
            }
            if (cells.size() == columns[0].size()) continue;
            throw BadRow(shown(key) + " and " + shown(members[0].first) +
                         " differ in length. Give each row one value in both.");
        }
        for (std::size_t row = 0; row < columns[0].size(); ++row) {
            json_.moveTo(columns[0][row]);
            Json object;
            for (std::size_t column = 0; column < columns.size(); ++column) {
                object[members[column].first] = parseRow(columns[column][row]);
            }
            add(std::move(object), {});
        }
    }

    /// The item's list of utterances if it describes an intent; otherwise missing.
    static JsonView utterancesOf(JsonView item) {
        for (const char* key : {"examples", "utterances", "patterns"}) {
            if (item[key].isArray() && item["text"].isNull()) return item[key];
        }
        return {};
    }

    void readList(JsonView list, std::optional<Split> split) {
        // Only the first item is examined, to save a search in every row.
        const bool isByIntent = utterancesOf(list.first()).isArray();
        json_.forEach(list, [&](JsonView item) {
            if (isByIntent) {
                const JsonView name =
                    item[item["intent"].isNull() ? (item["name"].isNull() ? "tag" : "name")
                                                 : "intent"];
                if (name.isNull() || utterancesOf(item).isNull())
                    item.refuse("an intent with its utterances");
                readUtterances(utterancesOf(item), name.text(), split);
                return;
            }
            Json row = parseRow(item);
            if (row.is_array() && row.size() == 2) {
                row = Json::object({{"text", row[0]}, {"intent", row[1]}});
            }
            add(std::move(row), split);
        });
    }

    void readUtterances(JsonView list, const std::string& intent, std::optional<Split> split) {
        json_.forEach(list, [&](JsonView item) {
            Json row = item.isObject() ? parseRow(item) : Json::object({{"text", item.text()}});
            row.emplace("intent", intent);
            add(std::move(row), split);
        });
    }

    void add(Json object, std::optional<Split> split) {
        Row row = reader_.read(object);
        if (!row.split) row.split = split;
        rows_.add(std::move(row));
    }

    JsonFile json_;
    Collector& rows_;
    JsonRowReader reader_;
};

bool detectJsonDocument(const Sniffer& input) {
    const JsonView root = input.json();
    if (!root.isArray() && !root.isObject()) return false;
    const std::string_view raw = trimmed(root.raw());
    // A table or a log may start with a bracket too.
    const std::string_view next = trimmed(raw.substr(1)).substr(0, 1);
    if (root.isArray()) return next.find_first_not_of("{[\"]") != 0;
    if (trimmed(LineReader(raw).next().value_or("")) == "{") return true;
    if (raw != trimmed(input.file.text) || !raw.ends_with('}') || next.find_first_of("\"'}") != 0)
        return false;
    if (countLineEnds(raw) > 0) return raw.find("\n{") == std::string_view::npos;
    // One object on one line is a row of JSON Lines, unless it has lists and no text.
    return !root["text"].isString() && !root["id"].isString() &&
           raw.find_first_of("[{", 1) != std::string_view::npos;
}

void collectKeys(JsonView value, std::vector<std::string>& keys) {
    if (value.isArray()) {
        for (const JsonView item : value.items()) collectKeys(item, keys);
    } else if (value.isObject()) {
        for (const auto& [key, member] : value.members()) {
            keys.push_back(key);
            collectKeys(member, keys);
        }
    }
}

void readJsonDocument(const TextFile& file, Collector& rows) {
    DocumentReader(file, rows).read();
}

}  // namespace

bool jsonMayHoldRows(const TextFile& file, const ReadOptions& options) {
    const JsonDocument start(std::string_view(file.text).substr(0, 1 << 16), JsonScope::AllValues);
    const JsonView root = start.root();
    const JsonView pair = (root.isObject() ? root.first() : root).first();
    if (pair.isArray() && pair.first().isString()) return true;
    std::vector<std::string> keys;
    for (const JsonView value : start.roots()) collectKeys(value, keys);
    // The index ends at a syntax error. A file of rows must then be refused, and not skipped.
    const std::string_view head = std::string_view(file.text).substr(0, 1 << 16);
    if (!isJson(head)) {
        for (std::size_t end = head.find("\":"); end != std::string_view::npos && end > 0;
             end = head.find("\":", end + 2)) {
            const std::size_t begin = head.rfind('"', end - 1) + 1;
            const std::string key(head.substr(begin, end - begin));
            if (std::ranges::count(keys, key) == 0) keys.push_back(key);
        }
    }
    const std::vector<Field> fields = fieldsOf(keys, options);
    const bool hasLabels =
        std::ranges::count(fields, Field::Intent) + std::ranges::count(fields, Field::Program) > 0;
    return columnCalled(keys, "tokens utterances patterns querytext topintent") ||
           (hasLabels && columnCalled(keys, "examples")) ||
           (identifiesRows(fields, options) && (hasLabels || columnCalled(keys, "text utterance")));
}

Format jsonFormat() {
    return {.info = {"json", "JSON document", ".json"},
            .isDialect = true,
            .detect = detectJsonDocument,
            .read = readJsonDocument};
}

}  // namespace tailscope
