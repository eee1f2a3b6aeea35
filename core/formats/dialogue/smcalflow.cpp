// Tells SMCalFlow's layouts apart. They are one format, so `--format smcalflow` takes any of them.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/formats/corpora/seq.h"
#include "core/formats/dialogue/dialogue_read.h"
#include "core/formats/dialogue/dialogue_write.h"
#include "core/formats/dialogue/turn_rows.h"
#include "core/formats/native/native.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/limits.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

enum class Layout : std::uint8_t { Other, OtherJson, Dialogues, TurnRows, Sources, Programs };

Layout layoutOfJson(std::string_view line) {
    if (line.size() > limits::rowBytes) return Layout::OtherJson;
    try {
        const Json object = parseJson(line);
        const auto turns = object.find("turns");
        if (turns != object.end() && turns->is_array() && !object.contains("text")) {
            return Layout::Dialogues;
        }
        return isTurnRow(object) ? Layout::TurnRows : Layout::OtherJson;
    } catch (const BadRow&) {
        return Layout::OtherJson;  // Any reader of JSON Lines will say what is wrong.
    }
}

/// A weak parser may predict anything, so it is enough if a third of the lines look like programs.
bool holdsPrograms(std::string_view text) {
    std::size_t filled = 0;
    std::size_t programs = 0;
    LineReader lines(text);
    for (auto line = lines.next(); line && lines.number() <= 1000; line = lines.next()) {
        const std::string_view content = trimmed(*line);
        filled += content.empty() ? 0 : 1;
        programs += content.find_first_of("(^") == 0 || content.starts_with("#(") ? 1 : 0;
    }
    return programs > 0 && 3 * programs >= filled;
}

std::string_view firstFilledLine(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
    return LineReader(text).next().value_or("");
}

Layout layoutOf(const TextFile& file, const ReadOptions& options) {
    const std::string extension = extensionOf(file.path);
    if (extension == ".tgt") return Layout::Programs;
    const std::string_view first = firstFilledLine(file.text);
    if (extension == ".src_tok" || first.starts_with("__User ")) return Layout::Sources;
    const Layout layout = first.starts_with('{') ? layoutOfJson(first) : Layout::Other;
    const bool isKnown = layout == Layout::Dialogues || layout == Layout::TurnRows;
    return !isKnown && options.predictions && holdsPrograms(file.text) ? Layout::Programs : layout;
}

/// Parses "__User a __Agent b __User c". Text before the first marker is the user's.
std::vector<Turn> turnsOf(std::string_view line) {
    std::vector<Turn> turns{{userSpeaker, ""}};
    for (const Span& span : splitOnSpace(line)) {
        const std::string_view word = span.of(line);
        if (word == "__User" || word == "__Agent") {
            if (turns.back().text.empty()) turns.pop_back();
            turns.push_back({word == "__User" ? userSpeaker : agentSpeaker, ""});
        } else if (word != "__StartOfProgram") {
            std::string& text = turns.back().text;
            text.append(text.empty() ? "" : " ").append(word);
        }
    }
    return turns;
}

std::optional<TextFile> programsFor(const TextFile& sources, Collector& rows) {
    const std::filesystem::path name = withoutGz(sources.path).replace_extension(".tgt");
    const auto path = rows.files().find(name);
    if (!path) {
        rows.task().warn(fmt::format("{} has no {} beside it, so its rows have no programs.",
                                     sources.path.string(), name.filename().string()));
        return std::nullopt;
    }
    TextFile programs = rows.files().text(*path, rows.options().encoding);
    checkLinesMatch(sources, programs);
    return programs;
}

/// A parser's inputs, with their programs on the same lines of the .tgt file beside them.
void readSourceLines(const TextFile& file, Collector& rows) {
    rows.expect(file);
    const std::optional<TextFile> programs = programsFor(file, rows);
    LineReader programLines(programs ? programs->text : std::string_view());
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        const std::string_view program = trimmed(programLines.next().value_or(""));
        if (trimmed(*line).empty() && program.empty()) continue;
        rows.moveTo(file, lines.number());
        std::vector<Turn> turns = turnsOf(*line);
        if (turns.back().speaker != userSpeaker) {
            throw InputError(file.path, lines.number(),
                             "the line ends with the agent's turn. End it with __User and the "
                             "utterance to parse.");
        }
        std::string text = std::move(turns.back().text);
        turns.pop_back();
        rows.add({.example = {.text = std::move(text),
                              .context = contextAfter(turns),
                              .program = std::string(program)}});
    }
}

/// A parser's predictions, one a line.
void readProgramLines(const TextFile& file, Collector& rows) {
    rows.expect(file);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        rows.moveTo(file, lines.number());
        rows.addByPosition({.example = {.program = std::string(trimmed(*line))}});
    }
}

bool detect(const Sniffer& input) {
    const Layout layout = layoutOf(input.file, input.options);
    return layout != Layout::Other && layout != Layout::OtherJson;
}

void read(const TextFile& file, Collector& rows) {
    const Layout layout = layoutOf(file, rows.options());
    if (layout == Layout::TurnRows) {
        readJsonLines(file, rows, makeNativeRow);
    } else if (layout == Layout::Sources) {
        readSourceLines(file, rows);
    } else if (rows.options().predictions &&
               (layout == Layout::Programs || layout == Layout::Other)) {
        readProgramLines(file, rows);
    } else if (layout == Layout::Programs) {
        throw InputError(fmt::format(
            "{} has programs and no utterances. Put {} beside it, or give it to score as "
            "predictions.",
            file.path.string(),
            withoutGz(file.path).filename().replace_extension(".src_tok").string()));
    } else {
        readDialogues(file, rows);
    }
}

}  // namespace

Format smcalflowFormat() {
    return {.info = {"smcalflow", "SMCalFlow dialogues", ".jsonl", true},
            .isDialect = true,
            .detect = detect,
            .read = read,
            .write = writeDialogues,
            .pair = {".src_tok", ".tgt"},
            .warnOfDroppedFields = warnOfDroppedDialogueFields};
}

}  // namespace tailscope
