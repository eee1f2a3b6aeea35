// The files of a sequence-to-sequence parser: line n of each belongs to row n.

#include <fmt/format.h>

#include "core/formats/corpora/seq.h"
#include "core/formats/dialogue/smcalflow.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

/// From "__User a __Agent b __User c". Text before any mark is the user's.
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

}  // namespace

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

void readProgramLines(const TextFile& file, Collector& rows) {
    rows.expect(file);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        rows.moveTo(file, lines.number());
        rows.addByPosition({.example = {.program = std::string(trimmed(*line))}});
    }
}

}  // namespace tailscope
