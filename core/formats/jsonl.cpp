// Tailscope's own format: one JSON object a line, of which only "text" is required.

#include <algorithm>
#include <format>
#include <map>
#include <ostream>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/formats/bad_row.h"
#include "core/formats/format.h"
#include "core/formats/json_text.h"
#include "core/formats/lines.h"
#include "core/formats/native.h"

namespace tailscope {
namespace {

class RowReader {
public:
    RowReader(Collector& rows, void (*adapt)(Json&)) : rows_(rows), adapt_(adapt) {}

    void read(std::string_view line) {
        Json object = parseJson(line);
        if (!object.is_object()) {
            throw BadRow(R"(this is not an object. Write a row as {"text": "hello"}.)");
        }
        if (adapt_ != nullptr) adapt_(object);
        auto& members = object.get_ref<Json::object_t&>();
        const auto& [fields, unreadSlots] = meaningOf(members);
        Row row;
        const Json* slots = nullptr;
        Json extra;
        Json others;
        auto field = fields.begin();
        for (auto& [key, value] : members) {
            const Field meaning = *field++;
            if (meaning == Field::Other) {
                others[key] = std::move(value);
            } else if (value.is_null()) {
                continue;
            } else if (meaning == Field::Slots) {
                slots = &value;
                rows_.expectSlots();
            } else if (meaning == Field::Extra) {
                extra = std::move(value);
            } else if (meaning != Field::Context) {
                setField(row, meaning, textOf(key, meaning, value));
            } else if (auto turns = contextFromJson(value)) {
                row.example.context = std::move(*turns);
            } else {
                rows_.note("the context is not a list of speakers and texts; it is kept as extra.");
                others[key] = std::move(value);
            }
        }
        if (slots != nullptr) row.example.slots = slotsFromJson(*slots, row.example.text);
        if (!unreadSlots.empty()) rows_.note(unreadSlots);
        row.example.extra = extraFromJson(std::move(extra), std::move(others));
        rows_.add(std::move(row));
    }

private:
    struct Meaning {
        std::vector<Field> fields;
        std::string unreadSlots;  ///< From `unreadSlotsNote`.
    };

    /// A file has few lists of keys, and nearly every row has that of the row before it.
    const Meaning& meaningOf(const Json::object_t& members) {
        const auto keyOf = [](const auto& member) -> const std::string& { return member.first; };
        if (last_ == meanings_.end() || !std::ranges::equal(members, last_->first, {}, keyOf)) {
            std::vector<std::string> keys(members.size());
            std::ranges::transform(members, keys.begin(), keyOf);
            last_ = meanings_.find(keys);
            if (last_ == meanings_.end()) last_ = meanings_.emplace(keys, interpret(keys)).first;
        }
        return last_->second;
    }

    [[nodiscard]] Meaning interpret(const std::vector<std::string>& keys) const {
        const ReadOptions& options = rows_.options();
        const std::vector<Field> fields = fieldsOf(keys, options);
        if (!identifiesRows(fields, options)) {
            throw BadRow(std::format(
                R"(the row has no "{}"{}. Write one object a line, such as {{"text": "hello", )"
                R"("intent": "greet"}}, or name the key with --text-column.)",
                options.textColumn.empty() ? "text" : options.textColumn,
                keys.empty() ? "" : ", only " + listed(keys)));
        }
        if (!options.intentColumn.empty() && std::ranges::count(fields, Field::Intent) == 0) {
            throw BadRow(unknownChoice("key", options.intentColumn, keys));
        }
        return {fields, unreadSlotsNote(keys, fields)};
    }

    std::string textOf(const std::string& key, Field field, Json& value) {
        if (value.is_string()) return std::move(value.get_ref<std::string&>());
        if (!value.is_number()) {
            throw BadRow(std::format("{} is {}. Write one string or number there.", shown(key),
                                     shown(value.dump())));
        }
        if (field == Field::Intent) rows_.note("the intent is a number, and is used as its name.");
        if (value.is_number_unsigned()) return std::to_string(value.get<std::uint64_t>());
        return value.dump();
    }

    Collector& rows_;
    void (*adapt_)(Json&);
    std::map<std::vector<std::string>, Meaning> meanings_;
    decltype(meanings_)::iterator last_ = meanings_.end();
};

Match detect(const TextFile& file, const ReadOptions&) {
    LineReader lines(file.text);
    // A comment above the rows is then refused as bad JSON, which says more than "not a table".
    for (auto line = lines.next(); line && lines.number() < 50; line = lines.next()) {
        const std::string_view start = trimmed(line->substr(0, 200));
        if (start.empty() || start.starts_with("//") || start.starts_with('#') ||
            start.starts_with("```")) {
            continue;
        }
        const bool opensKey =
            start.starts_with('{') && trimmed(start.substr(1)).find_first_of("\"'}") == 0;
        return opensKey ? Match::Certain : Match::No;
    }
    return Match::No;
}

void read(const TextFile& file, Collector& rows) {
    readJsonLines(file, rows);
}

void write(const ExampleList& examples, std::ostream& output, const Task& task) {
    std::string line;
    const auto add = [&line](std::string_view key, std::string_view text) {
        line += key;
        if (text.empty()) {
            line += "null";
        } else {
            appendJsonString(line, text);
        }
    };
    writeEach(examples, task, [&](const Example& example) {
        line.clear();
        add(R"({"id": )", example.id);
        add(R"(, "text": )", example.text);
        add(R"(, "intent": )", example.intent);
        appendSlots(line += R"(, "slots": )", example);
        add(R"(, "split": )", nameOf(example.split));
        line.append(R"(, "count": )").append(std::to_string(example.count));
        add(R"(, "segment": )", nameOf(example.segment));
        appendContext(line += R"(, "context": )", example);
        add(R"(, "program": )", example.program);
        appendExtra(line += R"(, "extra": )", example.extra);
        output << (line += "}\n");
    });
}

}  // namespace

void readJsonLines(const TextFile& file, Collector& rows, void (*adapt)(Json&)) {
    rows.expect(file);
    RowReader reader(rows, adapt);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        if (!line->starts_with('{') && trimmed(*line).empty()) continue;
        rows.moveTo(file, lines.number());
        reader.read(*line);
    }
}

Format jsonlFormat() {
    return {.info = {"jsonl", "JSON Lines", ".jsonl", true},
            .detect = detect,
            .read = read,
            .write = write};
}

}  // namespace tailscope
