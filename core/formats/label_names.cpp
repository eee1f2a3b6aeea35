#include "core/formats/label_names.h"

#include <algorithm>

#include "core/formats/bio.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_view.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

using Names = std::map<std::string, std::string>;

// The stems of the files to look for, each with .txt or .json.
constexpr std::string_view intentFiles =
    "dataset_info dataset_infos label_names intent_names intent_label intent_labels id2label "
    "label2id class_names labels intents classes categories names";
constexpr std::string_view tagFiles =
    "dataset_info dataset_infos tag_names slot_names slot_label slot_labels tags slots id2label "
    "label2id label_names labels";

Names namesInLines(std::string_view text) {
    Names names;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        const std::string_view name = trimmed(*line);
        if (!name.empty()) names.emplace(std::to_string(lines.number() - 1), name);
    }
    return names;
}

/// True if at least half are tags, since an intent may be called E-mail, and a tag PAD or UNK.
bool areTags(const Names& names) {
    std::size_t tags = 0;
    bool hasLabel = false;
    for (const auto& [number, name] : names) {
        if (!isTag(name)) continue;
        ++tags;
        hasLabel = hasLabel || name != "O";
    }
    return hasLabel && 2 * tags >= names.size();
}

/// Accepts a list, an object from numbers to names or the reverse, or Hugging Face's `features`.
/// Returns no names for anything else, such as a file of rows.
Names namesInJson(JsonView value, const std::string& key) {
    for (const JsonView features : {value["features"], value.first()["features"]}) {
        if (!features.isObject()) continue;
        const JsonView feature = features[key];
        value = (feature["feature"].isObject() ? feature["feature"] : feature)["names"];
    }
    for (const JsonView inner : {value[key], value["names"], value["id2label"]}) {
        if (inner.isArray() || inner.isObject()) value = inner;
    }
    Names names;
    if (value.isArray()) {
        for (const JsonView name : value.items()) {
            if (!name.isString()) return {};
            names.emplace(std::to_string(names.size()), name.text());
        }
    } else if (value.isObject()) {
        for (const auto& [name, member] : value.members()) {
            if (isDigits(member.raw())) {
                names.emplace(member.raw(), name);
            } else if (isDigits(name) && member.isString()) {
                names.emplace(name, member.text());
            } else {
                return {};
            }
        }
    }
    return names;
}

}  // namespace

const std::string& LabelNames::List::at(const std::string& number) const {
    if (const auto name = names.find(number); name != names.end()) return name->second;
    throw BadRow("the label " + shown(number) + " has no name in " + file +
                 ", where the first name is label 0. Add its name there.");
}

const LabelNames::List& LabelNames::listFor(const std::string& key, std::string_view files,
                                            bool ofTags) {
    const auto [entry, isNew] = lists_.try_emplace(key);
    List& list = entry->second;
    if (!isNew) return list;
    const std::filesystem::path source = rows_.report().path;
    for (const Span& stem : splitOnSpace(files)) {
        for (const std::string extension : {".txt", ".json"}) {
            const auto path = source.parent_path() / (std::string(stem.of(files)) + extension);
            if (path == source || !rows_.files().exists(path)) continue;
            const TextFile file = rows_.files().text(path);
            Names names = extension == ".txt"
                              ? namesInLines(file.text)
                              : namesInJson(JsonDocument(file, JsonScope::AllValues).root(), key);
            // labels.txt may name either the intents or the tags.
            const auto isNumber = [](const auto& name) { return isDigits(name.second); };
            if (areTags(names) != ofTags || std::ranges::all_of(names, isNumber)) continue;
            list = {path.filename().string(), std::move(names)};
            rows_.note("the numbers in " + shown(key) + " got their names from " + list.file + ".");
            return list;
        }
    }
    return list;
}

std::optional<std::string> LabelNames::ofIntent(const std::string& key, const std::string& label) {
    const bool isNumber = isDigits(label) && (label[0] != '0' || label.size() == 1);
    if (!isNumber && label != "-1") return std::nullopt;
    const List& list = listFor(key, intentFiles, false);
    if (list.file.empty()) return std::nullopt;
    if (isNumber) return list.at(label);
    rows_.note("the label is -1, so the row has none.");
    return "";
}

std::string LabelNames::ofTag(const std::string& key, const std::string& number) {
    const List& list = listFor(key, tagFiles, true);
    if (!list.file.empty()) return list.at(number);
    throw BadRow(
        "the tags are numbers. Put their names, one a line, in tag_names.txt beside this file.");
}

bool isNamesFile(const std::filesystem::path& path) {
    // Names such as intents.json and labels.txt are left out, since those files may hold rows.
    const std::string stem = path.stem().string();
    return stem.starts_with("dataset_info") || stem == "id2label" || stem == "label2id" ||
           stem == "label_names" || stem == "intent_names" || stem == "class_names" ||
           stem == "tag_names" || stem == "slot_names";
}

}  // namespace tailscope
