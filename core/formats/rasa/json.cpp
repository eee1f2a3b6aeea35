// Rasa's legacy JSON: {"rasa_nlu_data": {"common_examples": [...]}}.

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/formats/native/native.h"
#include "core/formats/rasa/document.h"
#include "core/formats/rasa/export.h"
#include "core/formats/rasa/markup.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

constexpr auto none = std::string_view::npos;

Row rowOf(Json object, const RasaSink& sink) {
    const Json& text = memberOf(object, "text");
    const Json& intent = memberOf(object, "intent");
    if (!text.is_string() || intent.is_structured()) {
        throw BadRow(R"(this is not an example. Write {"text": "hello", "intent": "greet"}.)");
    }
    Row row{.example = {.text = text.get<std::string>()}};
    Example& example = row.example;
    if (!intent.is_null()) example.intent = stringOrJson(intent);
    example.slots = slotsFromEntities(memberOf(object, "entities"), example.text);
    Json metadata = memberOf(object, "metadata");
    takeRasaMetadata(metadata, row);
    if (metadata.contains("count"))
        sink.note("the count is not a whole number from 1, and is kept as extra.");
    for (const char* key : {"text", "intent", "entities", "metadata"}) object.erase(key);
    example.extra = extraFromJson(std::move(metadata), std::move(object));
    return row;
}

void parse(RasaSink& sink) {
    RasaDocument& document = sink.document;
    const std::string_view text = sink.file().text;
    const JsonDocument json(sink.file());
    LineCounter lines(text);
    const auto moveTo = [&](JsonView value) {
        const auto begin = static_cast<std::size_t>(value.raw().data() - text.data());
        sink.moveTo(lines.lineOf(value.raw()));
        return Span{begin, begin + value.raw().size()};
    };
    sink.moveTo(1);
    const JsonView data = json.root()["rasa_nlu_data"];
    if (!data.isObject()) throw BadRow(R"(there is no "rasa_nlu_data". Leave out --format.)");
    for (const auto& [key, section] : data.members()) {
        if (key != "common_examples" && key != "intent_examples" && key != "entity_examples") {
            document.resources.sections[key] = parseJson(section.raw());
            continue;
        }
        const std::size_t first = document.entries.size();
        document.blocks.push_back({{first, first}, moveTo(section), key});
        if (!section.isArray()) section.refuse("a list");
        for (const JsonView example : section.items()) {
            const Span bytes = moveTo(example);
            sink.add(rowOf(parseJson(example.raw()), sink), {.bytes = bytes});
        }
    }
}

bool detectRasaJson(const Sniffer& input) {
    return input.json()["rasa_nlu_data"].exists();
}

void readRasaJson(const TextFile& file, Collector& rows) {
    rows.expect(file);
    RasaSink sink(file, rows);
    parse(sink);
}

/// Rewrites one list of examples with the file's own indentation and escapes.
class ListWriter {
public:
    ListWriter(const KeptFile& file, const RasaDocument& document, const RasaBlock& block)
        : file_(file), text_(file.text) {
        const std::string lineEnd = text_.find("\r\n") != none ? "\r\n" : "\n";
        if (block.entries.begin == block.entries.end) {
            const std::size_t line = text_.find_last_of("\r\n", block.bytes.begin) + 1;
            tail_ = lineEnd + std::string(text_.find_first_not_of(" \t", line) - line, ' ');
            lead_ = tail_ + step_;
        } else {
            const Span first = document.entries[block.entries.begin].bytes;
            lead_ = Span{block.bytes.begin + 1, first.begin}.of(text_);
            tail_ = Span{document.entries[block.entries.end - 1].bytes.end, block.bytes.end - 1}.of(
                text_);
            const std::string_view inside = first.of(text_).substr(1);
            const std::string_view inner = inside.substr(0, inside.find('"'));
            step_ = inner.size() > lead_.size() ? inner.substr(lead_.size()) : "";
            if (countLineEnds(inner) == 0) step_.clear();
        }
        const auto isAscii = [](unsigned char byte) { return byte < 0x80; };
        escapes_ = text_.find("\\u") != none && std::ranges::all_of(text_, isAscii);
    }

    /// `gap` is the text between this example and the previous one; empty for the first.
    void keep(const RasaEntry& entry, const Example& row, std::string_view gap) {
        const std::string_view source = entry.bytes.of(text_);
        if (isSameInRasa(row, entry.example)) {
            append(gap, source);
        } else {
            append(gap, serialised(readJson(source), &entry.example, row));
        }
    }

    void add(const Example& row) { append({}, serialised(Json::object(), nullptr, row)); }

    [[nodiscard]] std::string finish() const { return list_.empty() ? "[]" : list_ + tail_ + ']'; }

private:
    void append(std::string_view gap, std::string_view example) {
        if (list_.empty()) {
            list_.append("[").append(lead_);
        } else if (gap.empty()) {
            list_.append(",").append(lead_);
        } else {
            list_ += gap;
        }
        list_ += example;
    }

    /// Sets only the members of `object` that differ between `was` and `row`.
    [[nodiscard]] std::string serialised(Json object, const Example* was,
                                         const Example& row) const {
        const auto set = [&object](const char* key, Json value) {
            if (value.is_null()) {
                object.erase(key);
            } else {
                object[key] = std::move(value);
            }
        };
        set("text", row.text);
        set("intent", row.intent.empty() ? Json() : Json(row.intent));
        if (was == nullptr || was->slots != row.slots ||
            (was->text != row.text && !row.slots.empty()))
            set("entities", entitiesOf(row));
        Json metadata = rasaMetadataOf(row, file_.split);
        if (was == nullptr || metadata != rasaMetadataOf(*was, file_.split)) {
            // The example's other keys are in the row's `extra`, which is written as metadata.
            Json known = Json::object();
            for (const char* key : {"text", "intent", "entities"}) {
                if (object.contains(key)) known[key] = object.at(key);
            }
            object = std::move(known);
            set("metadata", std::move(metadata));
        }
        const int indent = static_cast<int>(step_.size());
        const std::string dumped = object.dump(indent, step_.empty() ? ' ' : step_[0], escapes_);
        std::string json;
        for (std::size_t at = 0; at < dumped.size(); ++at) {
            if (dumped[at] != '\n') {
                json += dumped[at];
            } else if (!step_.empty()) {
                json += lead_;
            } else if (dumped[at - 1] == ',') {
                json += ' ';
            }
        }
        return json;
    }

    const KeptFile& file_;
    std::string_view text_;
    std::string step_ = "  ";  ///< Empty if an example is on one line.
    std::string lead_;         ///< The white space before an example.
    std::string tail_;
    bool escapes_ = false;
    std::string list_;
};

}  // namespace

RasaDocument parseRasaJson(const KeptFile& file) {
    const TextFile text{file.name, file.text};
    RasaSink sink(text, file.split);
    parse(sink);
    return std::move(sink.document);
}

std::string rasaJsonOf(const RasaResources& resources) {
    Json data = Json::object();
    for (const char* key :
         {"common_examples", "regex_features", "lookup_tables", "entity_synonyms"})
        data[key] = Json::array();
    data.update(resources.sections);
    return Json{{"rasa_nlu_data", data}}.dump(2) + '\n';
}

std::string patchRasaJson(const KeptFile& file, const RasaDocument& document,
                          const RasaChanges& changes) {
    const std::vector<RasaBlock>& blocks = document.blocks;
    if (blocks.empty()) {
        const KeptFile withList{.split = file.split, .text = rasaJsonOf(document.resources)};
        return patchRasaJson(withList, parseRasaJson(withList), changes);
    }
    const auto common = std::ranges::find(blocks, "common_examples", &RasaBlock::intent);
    const RasaBlock* forAdditions = common == blocks.end() ? blocks.data() : &*common;
    std::string json;
    std::size_t done = 0;
    for (const RasaBlock& block : blocks) {
        ListWriter list(file, document, block);
        for (std::size_t at = block.entries.begin; at < block.entries.end; ++at) {
            if (changes.rows[at] == nullptr) continue;
            const RasaEntry& entry = document.entries[at];
            const std::size_t gap =
                at == block.entries.begin ? entry.bytes.begin : document.entries[at - 1].bytes.end;
            list.keep(entry, *changes.rows[at], Span{gap, entry.bytes.begin}.of(file.text));
        }
        if (&block == forAdditions) {
            for (const RasaChanges::Addition& addition : changes.additions) list.add(*addition.row);
        }
        json.append(Span{done, block.bytes.begin}.of(file.text)).append(list.finish());
        done = block.bytes.end;
    }
    return json.append(file.text, done);
}

Format rasaJsonFormat() {
    return {.info = {rasaJsonName, "Rasa JSON (legacy)", ".json", true},
            .isDialect = true,
            .detect = detectRasaJson,
            .read = readRasaJson,
            .patch = exportRasa};
}

}  // namespace tailscope
