// Tells SMCalFlow's layouts apart. They are one format, so `--format smcalflow` takes any of them.

#include "core/formats/dialogue/smcalflow.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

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

/// A poor parser's answers may be anything, so a third of them are enough.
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
