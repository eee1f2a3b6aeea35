#include "core/formats/native/json_rows.h"

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/data/intent_set.h"
#include "core/formats/bio.h"
#include "core/formats/native/json_dialects.h"
#include "core/formats/native/native.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_path.h"
#include "core/io/json/json_text.h"

namespace tailscope {
namespace {

const std::string& stringOf(const Json& value) {
    return value.get_ref<const std::string&>();
}

bool isListOfWords(const Json& value) {
    return value.is_array() && !value.empty() &&
           std::ranges::all_of(value, [](const Json& item) { return item.is_string(); });
}

/// Tags are a list or a space-separated string. A list of numbers counts only with `numbers`.
bool holdsTags(const Json& value, bool numbers) {
    if (value.is_string()) {
        const std::string_view text = trimmed(stringOf(value));
        return isTag(text.substr(0, text.find(' ')));
    }
    if (!value.is_array() || value.empty()) return false;
    return value[0].is_string() ? isTag(stringOf(value[0])) : numbers && value[0].is_number();
}

}  // namespace

JsonRowReader::JsonRowReader(Collector& rows) : rows_(rows), labelNames_(rows) {
    const ReadOptions& options = rows.options();
    paths_ = {options.textColumn, options.intentColumn};
    for (const auto& [field, name] : options.columns) paths_.push_back(name);
    std::erase_if(paths_,
                  [](const std::string& name) { return name.find('.') == std::string::npos; });
}

bool JsonRowReader::isNestedRow(const Json& object) const {
    return dialectOf(object) != nullptr ||
           std::ranges::any_of(
               paths_, [&](const std::string& path) { return !valueAt(object, path).is_null(); });
}

Row JsonRowReader::read(Json& object) {
    return read(object, Json());
}

Row JsonRowReader::read(Json& object, Json others) {
    if (!object.is_object()) refuseNonObject();
    for (const std::string& path : paths_) {
        Json value = valueAt(object, path);
        // A path that no row has had is left out, so that it is reported as an unknown key.
        if (!value.is_null() || std::ranges::count(rows_.report().columns, path) > 0)
            object.emplace(path, std::move(value));
    }
    if (const JsonDialect* dialect = dialectOf(object)) translate(*dialect, object, rows_);
    const KeyLayout& layout = layoutOf(object);
    Row row;
    const std::string* slotsKey = nullptr;
    const Json* slots = nullptr;
    Json extra;
    auto fields = layout.fields.begin();
    for (auto& [key, value] : object.get_ref<Json::object_t&>()) {
        const Field field = *fields++;
        const bool isNoFlag = field == Field::IsTraining && !parseFlag(stringOrJson(value));
        if (field == Field::Other || isNoFlag) {
            others[key] = std::move(value);
        } else if (value.is_null()) {
            continue;
        } else if (field == Field::Slots) {
            slotsKey = &key;
            slots = &value;
        } else if (field == Field::Extra) {
            extra = std::move(value);
        } else if (field != Field::Context) {
            setField(row, field, textOf(key, field, value));
        } else if (auto turns = contextFromJson(value)) {
            row.example.context = std::move(*turns);
        } else {
            rows_.note("the context is not a list of speakers and texts; it is kept as extra.");
            others[key] = std::move(value);
        }
    }
    readSlots(row.example, layout, others, slotsKey, slots);
    row.example.extra = extraFromJson(std::move(extra), std::move(others));
    return row;
}

/// Removes the members that it uses from `others`.
void JsonRowReader::readSlots(Example& example, const KeyLayout& layout, Json& others,
                              const std::string* key, const Json* slots) {
    const auto holds = [&others](const std::string& name, const auto& test) {
        return !name.empty() && test(memberOf(others, name.c_str()));
    };
    const bool hasTokens = holds(layout.tokens, isListOfWords);
    std::vector<std::string> tags;
    if (slots != nullptr && holdsTags(*slots, true)) {
        tags = tagsIn(*key, *slots);
    } else if (holds(layout.tags, [&](const Json& list) { return holdsTags(list, hasTokens); })) {
        tags = tagsIn(layout.tags, takeMember(others, layout.tags));
    }
    std::vector<Span> spans;
    if (hasTokens && (!tags.empty() || example.text.empty())) {
        const Json list = takeMember(others, layout.tokens);
        std::vector<std::string_view> tokens;
        tokens.reserve(list.size());
        for (const Json& token : list) tokens.emplace_back(stringOf(token));
        spans = fit(example, tokens, others);
    } else if (!tags.empty()) {
        spans = splitOnSpace(example.text);
    } else if (holds(layout.marked, [](const Json& text) { return text.is_string(); })) {
        const Example marked = readBracketedSlots(stringOf(takeMember(others, layout.marked)));
        if (example.text.empty()) example.text = marked.text;
        TaggedTokens tagged = tagsFromSlots(marked.text, marked.slots);
        if (tagged.lostSlots > 0) throw BadRow("a slot is empty. Give it words, or remove it.");
        std::vector<std::string_view> tokens;
        tokens.reserve(tagged.tokens.size());
        for (const Span& token : tagged.tokens) tokens.push_back(token.of(marked.text));
        spans = fit(example, tokens, others);
        tags = std::move(tagged.tags);
    }
    if (!tags.empty()) {
        example.slots =
            slotsFromTags(spans, std::vector<std::string_view>(tags.begin(), tags.end()));
    } else if (slots != nullptr) {
        const Json byLabel = slots->is_object() ? nativeSlots(*slots, example.text) : Json();
        example.slots = slotsFromJson(byLabel.is_null() ? *slots : byLabel, example.text);
    } else {
        if (!layout.unreadSlots.empty() && memberOf(others, "entities") != Json::array())
            rows_.note(layout.unreadSlots);
        return;
    }
    rows_.expectSlots();
}

std::vector<Span> JsonRowReader::fit(Example& example, const std::vector<std::string_view>& tokens,
                                     Json& others) {
    const std::string given = example.text;
    std::vector<Span> spans = fitText(example.text, tokens);
    if (!given.empty() && given != example.text) {
        rows_.note(refittedText);
        others["original_text"] = given;
    }
    return spans;
}

std::vector<std::string> JsonRowReader::tagsIn(const std::string& key, const Json& value) {
    std::vector<std::string> tags;
    if (value.is_string()) {
        const std::vector<Span> words = splitOnSpace(stringOf(value));
        tags.reserve(words.size());
        for (const Span& word : words) tags.emplace_back(word.of(stringOf(value)));
        return tags;
    }
    tags.reserve(value.size());
    for (const Json& tag : value) {
        tags.push_back(tag.is_string() ? stringOf(tag) : labelNames_.ofTag(key, tag.dump()));
    }
    return tags;
}

/// Layouts are cached, since nearly every row has the same keys as the row before it.
const JsonRowReader::KeyLayout& JsonRowReader::layoutOf(const Json& object) {
    const auto& members = object.get_ref<const Json::object_t&>();
    const auto keyOf = [](const auto& member) -> const std::string& { return member.first; };
    if (last_ == layouts_.end() || !std::ranges::equal(members, last_->first, {}, keyOf)) {
        std::vector<std::string> keys(members.size());
        std::ranges::transform(members, keys.begin(), keyOf);
        last_ = layouts_.find(keys);
        if (last_ == layouts_.end()) last_ = layouts_.emplace(keys, interpret(keys)).first;
    }
    return last_->second;
}

JsonRowReader::KeyLayout JsonRowReader::interpret(const std::vector<std::string>& keys) {
    const ReadOptions& options = rows_.options();
    KeyLayout layout{.fields = fieldsOf(keys, options)};
    const auto other = [&](std::string_view names) {
        const auto at = columnCalled(keys, names);
        return at && layout.fields[*at] == Field::Other ? keys[*at] : "";
    };
    layout.tokens = other("tokens words");
    if (!chosenColumn(Field::Slots, options)) {
        layout.unreadSlots = unreadSlotsNote(keys, layout.fields);
        if (std::ranges::count(layout.fields, Field::Slots) == 0) {
            layout.tags = other("slottags nertags biotags iobtags tags bio iob ner labels");
            layout.marked = other("annotutt");
        }
    }
    reportColumns(rows_.report(), keys, layout.fields);
    const auto named = chosenColumn(Field::Text, options);
    if (!identifiesRows(layout.fields, options) &&
        (named || (layout.tokens.empty() && layout.marked.empty()))) {
        throw BadRow(fmt::format(
            R"(the row has no "{}"{}. Write each row as an object, such as {{"text": "hello", )"
            R"("intent": "greet"}}, or name the key with --text-column.)",
            named.value_or("text"), keys.empty() ? "" : ", only " + listed(keys)));
    }
    if (!options.intentColumn.empty() && std::ranges::count(layout.fields, Field::Intent) == 0) {
        throw BadRow(unknownChoice("key", options.intentColumn, keys));
    }
    return layout;
}

std::string JsonRowReader::textOf(const std::string& key, Field field, Json& value) {
    if (value.is_string()) return std::move(value.get_ref<std::string&>());
    if (field == Field::Text && isListOfWords(value)) {
        return joined(value.get<std::vector<std::string>>(), " ");
    }
    if (field == Field::Intent && value.is_array() && !holdsTags(value, false) &&
        std::ranges::all_of(value, [](const Json& each) { return each.is_primitive(); })) {
        std::vector<std::string> intents;
        for (Json& each : value) intents.push_back(cleanLabel(textOf(key, field, each)));
        if (std::ranges::count(intents, "0") > 1)
            throw BadRow(shown(key) + " is a list of flags. Write the names of the row's intents.");
        return joinIntents(std::move(intents));
    }
    if (value.is_boolean() && (field == Field::Declined || field == Field::IsTraining))
        return value.dump();
    if (!value.is_number()) refuseNonScalar(key, value.dump());
    std::string number =
        value.is_number_unsigned() ? std::to_string(value.get<std::uint64_t>()) : value.dump();
    if (field != Field::Intent) return number;
    if (auto name = labelNames_.ofIntent(key, number)) return std::move(*name);
    rows_.note(
        "the intent is a number, and is used as its name. To name the numbers, list the names in "
        "label_names.txt beside this file.");
    return number;
}

}  // namespace tailscope
