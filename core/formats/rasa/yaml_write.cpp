#include "core/formats/rasa/yaml_write.h"

#include <algorithm>

#include "core/formats/rasa/markup.h"
#include "core/io/yaml/yaml_lines.h"
#include "core/io/yaml/yaml_text.h"

namespace tailscope {
namespace {

/// The lines from `nlu:` to the next key, with the comments above them, at the left margin.
std::string linesUnderNlu(const KeptFile& file, const RasaDocument& document) {
    const YamlLines lines(file.text);
    std::string text;
    for (std::size_t line = 1; line < document.firstItemLine; ++line) {
        if (lines.isComment(line) && (line > document.nluLine || lines.indentOf(line) == 0))
            text += lines.copy(line, line, 0);
    }
    const std::size_t first = lines.dashOf(document.firstItemLine);
    const auto isInList = [&](std::size_t line) {
        return lines.isBlank(line) || lines.isComment(line) ||
               lines.indentOf(line) > lines.indentOf(document.nluLine) ||
               lines.at(line).substr(lines.indentOf(line)).starts_with('-');
    };
    std::size_t last = first;
    while (last < lines.count() && isInList(last + 1)) ++last;
    return text + lines.copy(first, last, 0);
}

/// The items under `nlu`, generated from the document and not copied from its lines.
std::string itemsOf(const RasaDocument& document, Split usual) {
    std::string text;
    for (const RasaBlock& block : document.blocks) {
        for (const Split split : allSplits) {
            std::vector<RasaChanges::Addition> rows;
            for (std::size_t at = block.entries.begin; at < block.entries.end; ++at) {
                const RasaEntry& entry = document.entries[at];
                if (entry.example.split == split) rows.push_back({&entry.example, &entry});
            }
            if (!rows.empty()) text += rasaIntentOf(rows, block.metadata, usual, 0);
        }
    }
    for (const Json& item : document.resources.items) appendYamlItem(text, item, 0);
    return text;
}

std::string documentOf(const std::string& items, const Json& sections) {
    std::string text;
    appendYamlMember(text, "version", sections.value("version", Json("3.1")), 0);
    text.append("\nnlu:\n").append(items);
    for (const auto& [key, value] : sections.items()) {
        if (key != "version") appendYamlMember(text += '\n', key, value, 0);
    }
    return text;
}

/// Lines with aliases cannot be copied: an anchor may be outside the list, or clash with another
/// file's.
bool mayHaveAliases(std::string_view text) {
    return text.find(": *") != std::string_view::npos && text.find(" &") != std::string_view::npos;
}

}  // namespace

RasaExampleYaml::RasaExampleYaml(const Example& row, Split usual, const RasaEntry* was)
    : metadata(rasaMetadataOf(row, usual)) {
    RasaMarks marks = writeRasaMarks(row, was == nullptr ? std::string_view() : was->marked);
    const bool isAsItWas = marks.isExact && was != nullptr && !was->marked.empty() &&
                           was->example.text == row.text && was->example.slots == row.slots;
    marked = isAsItWas ? was->marked : marks.text;
    if (!marks.isExact) addExactForm(metadata, row);
}

bool RasaExampleYaml::fitsLine() const {
    return metadata.is_null() && fitsYamlLine(marked);
}

std::string RasaExampleYaml::asLine(std::size_t indent) const {
    return std::string(indent, ' ').append("- ").append(marked).append("\n");
}

std::string RasaExampleYaml::asItem(std::size_t indent) const {
    std::string text = std::string(indent, ' ') + "- ";
    appendYamlMember(text, "text", fitsYamlLine(marked) ? marked + '\n' : marked, indent + 2);
    if (!metadata.is_null())
        appendYamlMember(text.append(indent + 2, ' '), "metadata", metadata, indent + 2);
    return text;
}

std::string rasaIntentOf(const std::vector<RasaChanges::Addition>& rows,
                         const std::string& metadata, Split usual, std::size_t indent) {
    const Example& first = *rows.front().row;
    Json head{{"intent", first.intent}};
    Json own = metadata.empty() ? Json() : readJson(metadata);
    if (first.split != usual && (own.is_null() || own.is_object())) {
        own["split"] = nameOf(first.split);
        usual = first.split;
    }
    if (!own.is_null()) head["metadata"] = std::move(own);
    std::vector<RasaExampleYaml> spellings;
    spellings.reserve(rows.size());
    for (const auto& [row, was] : rows) spellings.emplace_back(*row, usual, was);

    const bool fitsLines = std::ranges::all_of(spellings, &RasaExampleYaml::fitsLine);
    std::string text;
    appendYamlItem(text, head, indent);
    text.append(indent + 2, ' ').append(fitsLines ? "examples: |\n" : "examples:\n");
    for (const RasaExampleYaml& each : spellings)
        text += fitsLines ? each.asLine(indent + 4) : each.asItem(indent + 2);
    return text;
}

std::string rasaYamlOf(const RasaResources& resources) {
    return documentOf(itemsOf({.resources = resources}, Split::Train), resources.sections);
}

std::string joinRasaYaml(const std::vector<KeptFile>& files, Split split) {
    std::string items;
    RasaResources all;
    for (const KeptFile& file : files) {
        const RasaDocument document = parseRasaYaml(file);
        all.add({.sections = document.resources.sections});
        if (document.firstItemLine == 0) continue;
        const bool isCopied = document.isPlain && file.split == split && !mayHaveAliases(file.text);
        items += isCopied ? linesUnderNlu(file, document) : itemsOf(document, split);
    }
    return documentOf(items, all.sections);
}

}  // namespace tailscope
