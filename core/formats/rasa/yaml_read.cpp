// Rasa's NLU data in YAML.

#include <fmt/format.h>

#include "core/formats/rasa/document.h"
#include "core/formats/rasa/export.h"
#include "core/formats/rasa/markup.h"
#include "core/formats/rasa/project.h"
#include "core/io/bad_row.h"
#include "core/io/lines.h"
#include "core/io/yaml/yaml_tree.h"

namespace tailscope {
namespace {

using Kind = YamlNode::Kind;

class Reader {
public:
    explicit Reader(RasaSink& sink) : sink_(sink), document_(sink.document) {}

    void read() {
        const std::vector<YamlNode> roots =
            readYaml(sink_.file(), "nlu", [this](const YamlNode& item) { readItem(item); });
        document_.isPlain = document_.isPlain && roots.size() == 1;
        for (const YamlNode& root : roots) readRoot(root);
        if (document_.nluLine == 0) {
            throw InputError(fmt::format(
                "{} has no examples: there is no list under a key nlu. Name a file such as "
                "data/nlu.yml, or the project's folder.",
                sink_.file().path.string()));
        }
    }

private:
    void readRoot(const YamlNode& root) {
        for (std::size_t at = 0; root.kind == Kind::Map && at < root.children.size(); at += 2) {
            const YamlNode& key = root.children[at];
            const YamlNode& value = root.children[at + 1];
            sink_.moveTo(key.line);
            if (key.text != "nlu") {
                if (key.text == "intent" || key.text == "examples") {
                    throw BadRow(
                        fmt::format("{} is outside the list under nlu. Line it up with "
                                    "the intents above it.",
                                    key.text));
                }
                if (!sink_.wantsDocument()) continue;
                RasaResources section;
                section.sections[key.text] = value.toJson();
                document_.resources.add(section);
            } else if (value.kind != Kind::List && !value.isNull()) {
                throw BadRow(
                    "nlu is not a list. Start each intent with a dash: `- intent: greet`.");
            } else if (document_.nluLine == 0) {
                document_.nluLine = key.line;
                document_.isPlain = document_.isPlain && !value.isInline;
            }
        }
    }

    void readItem(const YamlNode& item) {
        sink_.moveTo(item.line);
        if (document_.firstItemLine == 0) document_.firstItemLine = item.line;
        if (item.isNull()) return;
        if (const YamlNode* key = item.findKey("intent")) {
            readIntent(item, *key);
            return;
        }
        if (item.find("synonym") == nullptr && item.find("regex") == nullptr &&
            item.find("lookup") == nullptr) {
            if (item.kind != Kind::Map || item.find("examples") != nullptr) {
                throw BadRow(
                    "this item is not an intent, synonym, regex or lookup. Start it with `- "
                    "intent: "
                    "NAME`, or indent it under `examples: |`.");
            }
            sink_.note("the item is not an intent, synonym, regex or lookup, and gives no rows.");
        }
        if (sink_.wantsDocument()) document_.resources.items.push_back(item.toJson());
    }

    void readIntent(const YamlNode& item, const YamlNode& key) {
        const YamlNode& name = *item.find("intent");
        if (!name.isScalar())
            throw BadRow("the intent is a list or a map. Put its name in quotes.");
        if (name.text.empty()) sink_.note("the intent has no name, so its rows have no label.");
        usual_ = {.example = {.intent = name.text}};
        Json metadata = metadataOf(item);
        if (const Json split = metadata.is_object() ? metadata.value("split", Json()) : Json();
            split.is_string() && parseSplit(split.get<std::string>())) {
            usual_.split = parseSplit(split.get<std::string>());
            metadata.erase("split");
        }
        const std::size_t first = document_.entries.size();
        RasaBlock& block = document_.blocks.emplace_back(
            RasaBlock{.entries = {first, first},
                      .intent = cleanLabel(name.text),
                      .split = usual_.split.value_or(sink_.split()),
                      .metadata = metadata.empty() ? "" : metadata.dump(),
                      .line = item.line,
                      .intentLine = key.line,
                      .intentColumn = key.column});

        const YamlNode* examples = item.find("examples");
        if (examples == nullptr || examples->isNull()) {
            for (std::size_t at = 0; at < item.children.size(); at += 2) {
                const YamlNode& other = item.children[at];
                if (other.text == "intent" || other.text == "examples" || other.text == "metadata")
                    continue;
                sink_.moveTo(other.line);
                throw BadRow(fmt::format("the intent has {} and no examples. Write `examples: |`.",
                                         shown(other.text)));
            }
            sink_.note("the intent has no examples.");
        } else if (examples->isScalar()) {
            if (examples->kind == Kind::Literal && !examples->isInline)
                block.style = RasaBlock::Style::Lines;
            readLines(*examples);
        } else if (examples->kind == Kind::List) {
            if (!examples->isInline) block.style = RasaBlock::Style::List;
            for (const YamlNode& example : examples->children) readListed(example);
        } else {
            sink_.moveTo(examples->line);
            throw BadRow("the examples are a map. Write `examples: |` and a dashed line for each.");
        }
    }

    void readLines(const YamlNode& examples) {
        LineReader lines(examples.text);
        while (const auto whole = lines.next()) {
            const std::string_view line = trimmed(*whole);
            if (line.empty() || line.starts_with('#')) continue;
            const std::size_t number =
                examples.line + (examples.kind == Kind::Literal ? lines.number() : 0);
            sink_.moveTo(number);
            if (examples.kind == Kind::Folded && line.find(" - ") != std::string_view::npos)
                throw BadRow("the > joins these examples into one. Write `examples: |`.");
            if (!line.starts_with('-')) {
                if (line.starts_with("examples:")) {
                    throw BadRow(
                        "the intent above this line is indented as an example. Line it up with the "
                        "other intents.");
                }
                sink_.note("the line has no dash before it, and is skipped, as Rasa does.");
                continue;
            }
            add(whole->substr(whole->find('-') + 1), nullptr, {.line = number});
        }
    }

    void readListed(const YamlNode& example) {
        sink_.moveTo(example.line);
        const YamlNode* key = example.findKey("text");
        const YamlNode& text = key == nullptr ? example : *example.find("text");
        if (!text.isScalar()) {
            throw BadRow(
                "this example has no text. Write `- text: ...`, or put | after `examples:` so "
                "that each dashed line is one.");
        }
        RasaEntry place{.line = example.line};
        if (key != nullptr && !key->isInline) {
            place.textLine = key->line;
            place.textColumn = key->column;
        }
        add(text.text, metadataOf(example), std::move(place));
    }

    static Json metadataOf(const YamlNode& node) {
        const YamlNode* metadata = node.find("metadata");
        return metadata == nullptr ? Json() : metadata->toJson();
    }

    void add(std::string_view written, Json metadata, RasaEntry place) {
        const std::string_view marked = strippedAsRasa(written);
        if (trimmed(marked).empty()) {
            sink_.note("the example is empty, and is skipped.");
            return;
        }
        Row row{.split = usual_.split};
        if (!takeExactForm(metadata, marked, row.example)) row.example = readRasaMarks(marked);
        row.example.intent = usual_.example.intent;
        takeRasaMetadata(metadata, row);
        if (metadata.contains("count"))
            sink_.note("the count is not a whole number from 1, and is kept as extra.");
        if (!metadata.is_null()) row.example.extra = metadata.dump();
        if (sink_.wantsDocument()) place.marked = marked;
        sink_.add(std::move(row), std::move(place));
    }

    RasaSink& sink_;
    RasaDocument& document_;
    Row usual_;  ///< What the examples of the current intent share.
};

bool detectRasaYaml(const Sniffer& input) {
    const TextFile& file = input.file;
    if (hasRasaNlu(file.text)) return true;
    // A domain or stories file is claimed too, so that the error can say that it has no examples.
    return isNamedYaml(file.path) && (file.text.find(":\n") != std::string::npos ||
                                      file.text.find(":\r") != std::string::npos);
}

void readRasaYaml(const TextFile& file, Collector& rows) {
    rows.expect(file);
    RasaSink sink(file, rows);
    Reader(sink).read();
}

}  // namespace

RasaDocument parseRasaYaml(const KeptFile& file) {
    const TextFile text{file.name, file.text};
    RasaSink sink(text, file.split);
    Reader(sink).read();
    return std::move(sink.document);
}

Format rasaYamlFormat() {
    return {.info = {rasaYamlName, "Rasa YAML", ".yml", true},
            .isDialect = true,
            .detect = detectRasaYaml,
            .read = readRasaYaml,
            .patch = exportRasa};
}

}  // namespace tailscope
