#include <algorithm>
#include <ostream>

#include "core/formats/bio.h"
#include "core/formats/corpora/conll.h"
#include "core/formats/dropped_fields.h"
#include "core/formats/native/native.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

/// Whether a comment gives the value back as it is, to us and to Python's splitlines().
bool fitsComment(std::string_view value) {
    for (std::size_t offset = 0; offset < value.size();) {
        if (breaksLine(nextCodePoint(value, offset))) return false;
    }
    return trimmed(value).size() == value.size();
}

std::string oneWord(std::string_view text, char glue) {
    std::string word;
    for (const Span& part : splitOnSpace(text)) {
        if (!word.empty()) word += glue;
        word += part.of(text);
    }
    return word;
}

/// The comments that are read back as this `extra`, in its order; empty if there are none.
std::string commentsOfExtra(const std::string& extra) {
    if (extra.empty()) return {};
    const JsonDocument json(extra, JsonScope::OneValue);
    const JsonView object = json.root();
    if (!object.isObject()) return {};
    std::string comments;
    for (const auto& [key, member] : object.members()) {
        if (!member.isString() || key.empty() || key == conllJsonKey) return {};
        const std::string value = member.text();
        const bool isNumber = key == "id" && isDigits(value) && comments.empty();
        const bool isFree =
            fieldsOf({key}, {.predictions = true})[0] == Field::Other &&
            !columnCalled({key},
                          "annotutt tags slottags nertags biotags iobtags bio iob ner labels");
        if ((!isNumber && !isFree) || key.find_first_of(" =:") != std::string::npos ||
            !fitsComment(key) || !fitsComment(value))
            return {};
        comments.append("# ").append(key).append(" = ").append(value) += '\n';
    }
    return comments;
}

std::string blockOf(const Example& example) {
    std::string block = commentsOfExtra(example.extra);
    std::string exact;
    const auto startExact = [&exact](std::string_view key) -> std::string& {
        return exact.append(exact.empty() ? "{\"" : ", \"").append(key).append("\": ");
    };
    if (block.empty() && !example.extra.empty()) appendExtra(startExact("extra"), example.extra);
    const auto add = [&](std::string_view key, std::string_view value) {
        if (value.empty()) return;
        const bool fits = fitsComment(value) && (key != "id" || !isDigits(value));
        if (!fits) appendJsonString(startExact(key), value);
        if (!fits && key != "text" && key != "intent") return;
        block.append("# ").append(key).append(" = ").append(fits ? std::string(value)
                                                                 : oneWord(value, ' ')) += '\n';
    };
    if (hasOwnId(example)) add("id", example.id);
    add("text", example.text);
    add("intent", example.intent);
    add("split", nameOf(example.split));
    if (example.count != 1) add("count", std::to_string(example.count));
    add("segment", nameOf(example.segment));
    add("program", example.program);
    if (!example.context.empty()) appendContext(startExact("context"), example);

    TaggedTokens tagged = tagsFromSlots(example.text, example.slots);
    for (std::string& tag : tagged.tags) tag = oneWord(tag, '_');
    const std::vector<std::string_view> tags(tagged.tags.begin(), tagged.tags.end());
    if (slotsFromTags(tagged.tokens, tags) != example.slots)
        appendSlots(startExact("slots"), example);
    if (!exact.empty())
        block.append("# ").append(conllJsonKey).append(" = ").append(exact) += "}\n";
    for (std::size_t at = 0; at < tags.size(); ++at) {
        block.append(tagged.tokens[at].of(example.text)).append("\t").append(tags[at]) += '\n';
    }
    return block + '\n';
}

}  // namespace

void writeConll(const ExampleList& examples, std::ostream& output, const Task& task) {
    writeEach(examples, task, [&output](const Example& example) { output << blockOf(example); });
}

}  // namespace tailscope
