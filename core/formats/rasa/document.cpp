#include "core/formats/rasa/document.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

#include "core/base/wording.h"
#include "core/formats/rasa/markup.h"
#include "core/io/json/json_text.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

void join(Json& first, const Json& second) {
    if (first.is_null()) {
        first = second;
    } else if (first.is_array() && second.is_array()) {
        first.insert(first.end(), second.begin(), second.end());
    } else if (first.is_object() && second.is_object()) {
        for (const auto& [key, value] : second.items()) join(first[key], value);
    }
}

Json examplesOf(const Json& item) {
    const Json& examples = memberOf(item, "examples");
    if (!examples.is_string()) return examples.is_array() ? examples : Json::array();
    Json list = Json::array();
    LineReader lines(examples.get_ref<const std::string&>());
    while (const auto line = lines.next()) {
        if (line->starts_with('-')) list.push_back(strippedAsRasa(line->substr(1)));
    }
    return list;
}

RasaResources asJson(const RasaDocument& yaml, std::set<std::string>& lost) {
    RasaResources json;
    for (const Json& item : yaml.resources.items) {
        const Json examples = examplesOf(item);
        if (item.contains("synonym")) {
            json.sections["entity_synonyms"].push_back(
                Json{{"value", stringOrJson(item.at("synonym"))}, {"synonyms", examples}});
        } else if (item.contains("lookup")) {
            json.sections["lookup_tables"].push_back(
                Json{{"name", stringOrJson(item.at("lookup"))}, {"elements", examples}});
        } else if (item.contains("regex")) {
            for (const Json& pattern : examples) {
                json.sections["regex_features"].push_back(
                    Json{{"name", stringOrJson(item.at("regex"))}, {"pattern", pattern}});
            }
        } else {
            lost.insert("items of an unknown kind");
        }
    }
    for (const auto& [key, value] : yaml.resources.sections.items()) {
        if (key != "version") lost.insert(key);
    }
    for (const RasaBlock& block : yaml.blocks) {
        if (!block.metadata.empty()) lost.insert("the metadata of intents");
    }
    return json;
}

RasaResources asYaml(const RasaDocument& json, std::set<std::string>& lost) {
    RasaResources yaml;
    const auto add = [&](const char* kind, const Json& name, const Json& examples) {
        if (!examples.is_array()) {
            lost.insert(fmt::format("the {} {}, which is not a list", kind, stringOrJson(name)));
            return;
        }
        std::string lines;
        for (const Json& example : examples) lines += fmt::format("- {}\n", stringOrJson(example));
        yaml.items.push_back(Json{{kind, stringOrJson(name)}, {"examples", lines}});
    };
    for (const auto& [key, list] : json.resources.sections.items()) {
        for (const Json& item : list) {
            if (key == "entity_synonyms") {
                add("synonym", memberOf(item, "value"), memberOf(item, "synonyms"));
            } else if (key == "lookup_tables") {
                add("lookup", memberOf(item, "name"), memberOf(item, "elements"));
            } else if (key == "regex_features") {
                add("regex", memberOf(item, "name"), Json::array({memberOf(item, "pattern")}));
            } else {
                lost.insert(key);
            }
        }
    }
    return yaml;
}

}  // namespace

void RasaResources::add(const RasaResources& other) {
    join(items, other.items);
    join(sections, other.sections);
}

void RasaSink::moveTo(std::size_t line) const {
    if (rows_ != nullptr) rows_->moveTo(file_, line);
}

void RasaSink::note(std::string_view message) const {
    if (rows_ != nullptr) rows_->note(message);
}

void RasaSink::add(Row row, RasaEntry place) {
    if (rows_ != nullptr) {
        rows_->add(std::move(row));
        return;
    }
    cleanLabels(row.example);
    place.example = std::move(row.example);
    place.example.split = row.split.value_or(split_);
    place.block = document.blocks.size() - 1;
    document.entries.push_back(std::move(place));
    document.blocks.back().entries.end = document.entries.size();
}

bool RasaChanges::changeNothingIn(const RasaDocument& document) const {
    const auto isSame = [](const Example* row, const RasaEntry& entry) {
        return row != nullptr && isSameInRasa(*row, entry.example);
    };
    return additions.empty() && std::ranges::equal(rows, document.entries, isSame);
}

bool isSameInRasa(const Example& first, const Example& second) {
    return first.text == second.text && first.intent == second.intent &&
           first.slots == second.slots && first.split == second.split &&
           first.segment == second.segment && first.count == second.count &&
           first.extra == second.extra;
}

RasaResources convertResources(const KeptFile& file, const Task& task) {
    std::set<std::string> lost;
    const bool isYaml = file.format == rasaYamlName;
    RasaResources resources =
        isYaml ? asJson(parseRasaYaml(file), lost) : asYaml(parseRasaJson(file), lost);
    if (!lost.empty()) {
        task.warn(fmt::format("Left out from {}: {}. Export as {} to keep everything.",
                              file.name.string(), listed({lost.begin(), lost.end()}), file.format));
    }
    return resources;
}

}  // namespace tailscope
