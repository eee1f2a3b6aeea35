#include "core/formats/corpora/seq.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/formats/bio.h"
#include "core/formats/dropped_fields.h"
#include "core/formats/format.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

void readFolder(const fs::path& folder, Collector& rows) {
    const auto load = [&](const char* name) -> std::optional<TextFile> {
        const auto path = rows.files().find(folder / name);
        if (!path) return std::nullopt;
        return rows.files().text(*path, rows.options().encoding);
    };
    const SeqFiles files{load("seq.in").value(), load("seq.out"), load("label")};
    if (!files.labels) {
        rows.task().warn(fmt::format("{} has no file called label, so its rows have no intents.",
                                     folder.string()));
    }
    readSeqFiles(files, rows);
}

void writeFolder(const ExampleList& examples, const fs::path& folder, const Task& task) {
    std::string words;
    std::string tags;
    std::string labels;
    writeEach(examples, task, [&](const Example& example) {
        const TaggedTokens tagged = tagsFromSlots(example.text, example.slots);
        for (std::size_t at = 0; at < tagged.tokens.size(); ++at) {
            words.append(at > 0 ? " " : "").append(tagged.tokens[at].of(example.text));
            tags.append(at > 0 ? " " : "").append(joinWords(tagged.tags[at], '_'));
        }
        words += '\n';
        tags += '\n';
        labels.append(joinWords(example.intent, ' ')) += '\n';
    });
    writeFile(folder / "seq.in", words);
    writeFile(folder / "seq.out", tags);
    writeFile(folder / "label", labels);
}

void warnOfDroppedFields(const ExampleList& examples, const Task& task) {
    DroppedFields dropped;
    for (const Example* example : examples) {
        task.throwIfStopped();
        const TaggedTokens tagged = tagsFromSlots(example->text, example->slots);
        std::string text;
        for (const Span& token : tagged.tokens) {
            text.append(text.empty() ? "" : " ").append(token.of(example->text));
        }
        const auto hasSpace = [](const Slot& slot) {
            return joinWords(slot.label, '_') != slot.label;
        };
        const auto hasExtra = [](const Slot& slot) { return !slot.extra.empty(); };
        dropped.note(text != example->text, "the spacing of the text");
        dropped.note(tagged.lostSlots > 0, "overlapping or blank slots");
        dropped.note(joinWords(example->intent, ' ') != example->intent ||
                         std::ranges::any_of(example->slots, hasSpace),
                     "white space in labels");
        dropped.note(hasOwnId(*example), "ids");
        dropped.note(example->count != 1, "counts");
        dropped.note(example->segment != Segment::None, "segments");
        dropped.note(!example->context.empty(), "context");
        dropped.note(!example->program.empty(), "programs");
        dropped.note(!example->extra.empty() || std::ranges::any_of(example->slots, hasExtra),
                     "extra data");
    }
    dropped.tell("seq", task);
}

}  // namespace

void checkLinesMatch(const TextFile& words, const TextFile& other) {
    const auto lastFilled = [](std::string_view text) {
        const std::size_t last = text.find_last_not_of(" \t\r\n");
        return last == std::string_view::npos ? 0 : lineAt(text, last);
    };
    const std::size_t needed = lastFilled(words.text);
    const std::size_t lines =
        std::max(lastFilled(other.text), std::min(needed, countLineEnds(other.text)));
    if (lines == needed) return;
    throw InputError(
        other.path, std::min(lines, needed) + 1,
        fmt::format("this file has {} and {} has {}. Give each utterance one line.",
                    counted(static_cast<std::int64_t>(lines), "line"),
                    words.path.filename().string(), withCommas(static_cast<std::int64_t>(needed))));
}

void readSeqFiles(const SeqFiles& files, Collector& rows) {
    rows.expect(files.words);
    if (files.tags) rows.expectSlots();
    if (files.tags) checkLinesMatch(files.words, *files.tags);
    if (files.labels) checkLinesMatch(files.words, *files.labels);
    LineReader wordLines(files.words.text);
    LineReader tagLines(files.tags ? files.tags->text : std::string_view());
    LineReader labelLines(files.labels ? files.labels->text : std::string_view());
    while (const auto line = wordLines.next()) {
        const std::string_view tags = tagLines.next().value_or("");
        Row row{.example = {.text = joinWords(*line, ' '),
                            .intent = std::string(trimmed(labelLines.next().value_or("")))}};
        const std::vector<Span> tokens = splitOnSpace(row.example.text);
        if (tokens.empty() && row.example.intent.empty() && trimmed(tags).empty()) continue;
        if (files.tags && !tokens.empty()) {
            rows.moveTo(*files.tags, wordLines.number());
            row.example.slots = slotsFromTags(tokens, tags);
        }
        rows.moveTo(files.words, wordLines.number());
        rows.add(std::move(row));
    }
}

Format seqFormat() {
    return {.info = {"seq", "Folder of seq.in, seq.out and label", "", true},
            .members = {"seq.in", "seq.out", "label"},
            .readFolder = readFolder,
            .writeFolder = writeFolder,
            .warnOfDroppedFields = warnOfDroppedFields};
}

}  // namespace tailscope
