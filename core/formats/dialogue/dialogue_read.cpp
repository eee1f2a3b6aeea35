#include "core/formats/dialogue/dialogue_read.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/limits.h"
#include "core/io/lines.h"
#include "core/io/numbers.h"

namespace tailscope {
namespace {

/// The text of the turn's utterance under `key`; empty if it has none.
std::string utteranceText(const Json& turn, const char* key) {
    const Json& utterance = memberOf(turn, key);
    if (utterance.is_null()) return {};
    const Json& text = memberOf(utterance, "original_text");
    if (!text.is_string()) {
        throw BadRow(fmt::format(R"(a turn's {} is {}. Write it as {{"original_text": "hello"}}.)",
                                 key, shown(utterance.dump())));
    }
    checkLength(text.get_ref<const std::string&>());
    return text.get<std::string>();
}

bool isSkipped(const Json& turn) {
    if (!turn.contains("user_utterance")) {
        throw BadRow(
            fmt::format(R"(the turn {} has no user_utterance. Write a turn as {{"user_utterance": )"
                        R"x({{"original_text": "hello"}}, "lispress": "(GenericPleasantry)"}}.)x",
                        shown(turn.dump())));
    }
    const Json& skip = memberOf(turn, "skip");
    if (skip.is_null() || skip.is_boolean()) return skip == true;
    throw BadRow(fmt::format("a turn's skip is {}. Write true or false.", shown(skip.dump())));
}

std::string programOf(const Json& turn) {
    const Json& program = memberOf(turn, "lispress");
    if (program.is_null()) return {};
    if (program.is_string()) return program.get<std::string>();
    throw BadRow(
        fmt::format("a turn's lispress is {}. Write one string there.", shown(program.dump())));
}

class DialogueReader {
public:
    DialogueReader(const TextFile& file, Collector& rows, Keep keep)
        : file_(file), rows_(rows), keepsAll_(keep == Keep::Everything) {}

    void read(Json dialogue, std::size_t line) {
        if (!memberOf(dialogue, "turns").is_array()) {
            throw BadRow(
                R"(this is not a dialogue. Write one a line, as {"dialogue_id": "a", "turns": []}.)");
        }
        Json turns = std::exchange(dialogue["turns"], nullptr);
        Json skipped = Json::array();
        std::vector<PendingRow> found;
        std::vector<Turn> said;
        for (std::size_t at = 0; at < turns.size(); ++at) {
            Json& turn = turns[at];
            if (isSkipped(turn)) {
                if (keepsAll_) rows_.note("a turn marked skip is context, and not an example.");
                appendUtterances(said, turn);
                skipped.push_back(std::move(turn));
                continue;
            }
            PendingRow& pending =
                found.emplace_back(rowOf(dialogue, turn, at), Json::object(), line);
            pending.row.example.context = contextAfter(said);
            appendUtterances(said, turn);
            // Growing would copy every member, since the keys are const.
            pending.extra.get_ref<Json::object_t&>().reserve(7);
            pending.extra[kept::referFlag] =
                memberOf(memberOf(turn, "program_execution_oracle"), kept::referFlag) != false;
            keep(pending, kept::turn, turn);
            keep(pending, kept::turnsBefore, skipped);
        }
        if (found.empty()) {
            dialogue["turns"] = std::move(skipped);
            if (keepsAll_) skippedDialogues_.push_back(std::move(dialogue));
            return;
        }
        keep(found.front(), kept::dialogue, dialogue);
        keep(found.front(), kept::dialoguesBefore, skippedDialogues_);
        keep(found.back(), kept::turnsAfter, skipped);
        flush();
        pending_ = std::move(found);
    }

    void finish() {
        if (!pending_.empty()) keep(pending_.back(), kept::dialoguesAfter, skippedDialogues_);
        flush();
    }

private:
    /// Rows are held back until the next dialogue, since the last row stores any skipped dialogues
    /// that follow it.
    struct PendingRow {
        Row row;
        Json extra;
        std::size_t line = 0;
    };

    static Row rowOf(const Json& dialogue, const Json& turn, std::size_t position) {
        const Json& index = memberOf(turn, "turn_index");
        Row row{.example = {.id = turnId(memberOf(dialogue, "dialogue_id"),
                                         index.is_null() ? Json(position) : index),
                            .text = utteranceText(turn, "user_utterance"),
                            .program = programOf(turn)}};
        if (const Json& split = memberOf(dialogue, "split"); split.is_string()) {
            setField(row, Field::Split, split.get<std::string>());
        }
        return row;
    }

    /// Moves `value` into the row's `extra`, and leaves an empty list behind.
    void keep(PendingRow& pending, const char* key, Json& value) const {
        Json taken = std::exchange(value, Json::array());
        if (keepsAll_ && !taken.empty()) pending.extra[key] = std::move(taken);
    }

    void flush() {
        for (PendingRow& pending : pending_) {
            rows_.moveTo(file_, pending.line);
            pending.row.example.extra = pending.extra.dump();
            rows_.add(std::move(pending.row));
        }
    }

    const TextFile& file_;
    Collector& rows_;
    bool keepsAll_;
    std::vector<PendingRow> pending_;
    Json skippedDialogues_ = Json::array();
};

}  // namespace

void appendUtterances(std::vector<Turn>& said, const Json& turn) {
    for (const auto& [key, usual] :
         {std::pair{"user_utterance", userSpeaker}, std::pair{"agent_utterance", agentSpeaker}}) {
        std::string text = utteranceText(turn, key);
        const Json& speaker = memberOf(memberOf(turn, key), "speaker");
        if (speaker.is_string()) {
            said.push_back({speaker.get<std::string>(), std::move(text)});
        } else if (!text.empty()) {
            said.push_back({usual, std::move(text)});
        }
    }
}

std::vector<Turn> contextAfter(const std::vector<Turn>& said) {
    const auto length = static_cast<std::ptrdiff_t>(std::min(said.size(), limits::contextTurns));
    return {said.end() - length, said.end()};
}

std::string turnId(const Json& dialogueId, const Json& turnIndex) {
    const std::string dialogue = stringOrJson(dialogueId);
    if (dialogue.empty() || !(dialogueId.is_string() || dialogueId.is_number())) {
        throw BadRow("there is no dialogue_id. Give each dialogue a string of its own.");
    }
    std::string index = stringOrJson(turnIndex);
    if (index.ends_with(".0")) index.resize(index.size() - 2);  // pandas writes 3 as 3.0.
    if (!isDigits(index)) {
        throw BadRow(fmt::format("the turn_index is {}. Write a whole number that counts from 0.",
                                 shown(turnIndex.dump())));
    }
    return dialogue + ':' + index;
}

void readDialogues(const TextFile& file, Collector& rows, Keep keep) {
    rows.expect(file);
    DialogueReader reader(file, rows, keep);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        if (!line->starts_with('{') && trimmed(*line).empty()) continue;
        rows.task().throwIfStopped();
        rows.moveTo(file, lines.number());
        reader.read(parseJson(*line), lines.number());
    }
    reader.finish();
}

}  // namespace tailscope
