#include "core/formats/dialogue/dialogue_write.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <ostream>
#include <span>

#include <nlohmann/json.hpp>

#include "core/formats/dialogue/dialogue_read.h"
#include "core/formats/dropped_fields.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/limits.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

struct Place {
    std::string dialogue;
    std::optional<std::size_t> index;  ///< Absent for an id that is not "DIALOGUE_ID:TURN_INDEX".
};

Place placeOf(const std::string& id) {
    const std::size_t colon = id.rfind(':');
    if (colon == 0 || colon == std::string::npos) return {id};
    std::size_t index = 0;
    std::from_chars(id.data() + colon + 1, id.data() + id.size(), index);
    if (std::to_string(index) != id.substr(colon + 1)) return {id};
    return {id.substr(0, colon), index};
}

/// Absent unless every item is a valid turn, since an `extra` may come from another format.
std::optional<std::vector<Turn>> utterancesOf(const Json& turns) {
    std::vector<Turn> said;
    try {
        for (const Json& turn : turns) {
            if (!memberOf(turn, "user_utterance").is_object()) return std::nullopt;
            appendUtterances(said, turn);
        }
    } catch (const BadRow&) {
        return std::nullopt;
    }
    return said;
}

/// Returns what `readDialogues` stored in `extra`. From any other `extra`, only the refer flag is
/// used.
Json keptOf(const Example& example) {
    Json extra = tryReadJson(example.extra);
    if (utterancesOf(Json::array({memberOf(extra, kept::turn)}))) return extra;
    return Json::object({{kept::referFlag, memberOf(extra, kept::referFlag)}});
}

Json utteranceOf(const std::string& text) {
    Json tokens = Json::array();
    for (const Span& token : splitTokens(text)) tokens.push_back(token.of(text));
    return {{"original_text", text}, {"tokens", std::move(tokens)}};
}

/// Names the speaker only if the reader could not infer it.
Json utteranceOf(const Turn& turn) {
    Json utterance = utteranceOf(turn.text);
    if (turn.text.empty() || (turn.speaker != userSpeaker && turn.speaker != agentSpeaker)) {
        utterance["speaker"] = turn.speaker;
    }
    return utterance;
}

Json blankTurn(bool skip, const Json& referFlag = {}) {
    return {{"lispress", skip ? "()" : ""},
            {"program_execution_oracle",
             {{"has_exception", false}, {kept::referFlag, referFlag != false}}},
            {"skip", skip},
            {"turn_index", 0},
            {"user_utterance", utteranceOf("")},
            {"agent_utterance", utteranceOf("")}};
}

/// Writes the row's text and program into the turn, and clears the fields derived from the old
/// ones.
void carryEdits(Json& turn, const Example& example) {
    if (Json& said = turn["user_utterance"]; said["original_text"] != example.text) {
        said.update(utteranceOf(example.text));
    }
    const Json& program = memberOf(turn, "lispress");
    if (program == example.program || (program.is_null() && example.program.empty())) return;
    turn["lispress"] = example.program;
    for (const char* key : {"expansion_lispress", "fully_typed_lispress"}) {
        if (turn.contains(key)) turn[key] = nullptr;
    }
    if (memberOf(turn, "tags").is_object()) turn["tags"].erase("original_lispress");
}

/// Appends a row to the current dialogue if it would be read back with the same context. Otherwise
/// the row starts a new dialogue, with its context as skipped turns.
class DialogueWriter {
public:
    DialogueWriter(std::ostream& output, bool namesSplits)
        : output_(output), namesSplits_(namesSplits) {}

    void add(const Example& example) {
        const Json extra = keptOf(example);
        ++rows_;
        const Place place = placeOf(example.id.empty() ? std::to_string(rows_) : example.id);
        const Json& before = memberOf(extra, kept::turnsBefore);
        if (!continues(example, place) || !leadUpTo(example, before, place)) {
            start(example, extra, place);
            leadUpTo(example, before, place);
        }
        const Json& given = memberOf(extra, kept::turn);
        Json turn = given.is_object() ? given : blankTurn(false, memberOf(extra, kept::referFlag));
        lastIndex_ = place.index.value_or(turns_.size());
        if (turn.contains("turn_index") || lastIndex_ != turns_.size()) {
            turn["turn_index"] = lastIndex_;
        }
        // The context of later rows has the original text, and not the edited one.
        if (given.is_object()) appendUtterances(said_, turn);
        carryEdits(turn, example);
        if (!given.is_object()) appendUtterances(said_, turn);
        turns_.push_back(std::move(turn));
        awaitsReply_ = !given.is_object();
        addSkipped(memberOf(extra, kept::turnsAfter));
        following_ = memberOf(extra, kept::dialoguesAfter);
    }

    void finish() {
        if (turns_.empty()) return;
        dialogue_["turns"] = std::exchange(turns_, Json::array());
        writeLine(dialogue_);
        writeLines(following_);
        said_.clear();
        awaitsReply_ = false;
    }

private:
    [[nodiscard]] bool continues(const Example& example, const Place& place) const {
        return !turns_.empty() && place.dialogue == id_ && example.split == split_ &&
               place.index > lastIndex_;
    }

    void start(const Example& example, const Json& extra, const Place& place) {
        finish();
        writeLines(memberOf(extra, kept::dialoguesBefore));
        id_ = place.dialogue;
        split_ = example.split;
        dialogue_ = memberOf(extra, kept::dialogue);
        if (!dialogue_.is_object()) dialogue_ = {{"dialogue_id", id_}, {"turns", nullptr}};
        if (dialogue_["dialogue_id"].dump() != id_) dialogue_["dialogue_id"] = id_;
        if (namesSplits_ || dialogue_.contains("split")) dialogue_["split"] = nameOf(split_);
    }

    /// Adds the turns that lie between the dialogue so far and the row. False if there are none
    /// that would give the row its context.
    bool leadUpTo(const Example& example, const Json& skipped, const Place& place) {
        const std::vector<Turn>& context = example.context;
        if (const auto between = utterancesOf(skipped)) {
            std::vector<Turn> all = contextAfter(said_);
            all.insert(all.end(), between->begin(), between->end());
            if (contextAfter(all) == context) {
                addSkipped(skipped);
                return true;
            }
        }
        if (std::ranges::mismatch(said_, context).in1 != said_.end()) return false;
        addContext(std::span(context).subspan(said_.size()), place);
        return true;
    }

    void addSkipped(const Json& turns) {
        const auto said = utterancesOf(turns);
        if (!said || turns.empty()) return;
        said_.insert(said_.end(), said->begin(), said->end());
        for (const Json& turn : turns) turns_.emplace_back(turn)["skip"] = true;
        awaitsReply_ = false;
    }

    void addContext(std::span<const Turn> context, const Place& place) {
        const std::size_t first = turns_.size();
        for (const Turn& turn : context) {
            const bool isUser = turn.speaker == userSpeaker;
            if (isUser || !awaitsReply_) turns_.push_back(blankTurn(true));
            turns_.back()[isUser ? "user_utterance" : "agent_utterance"] = utteranceOf(turn);
            awaitsReply_ = isUser;
            said_.push_back(turn);
        }
        const std::size_t next = std::max(place.index.value_or(0), turns_.size());
        for (std::size_t at = first; at < turns_.size(); ++at) {
            turns_[at]["turn_index"] = next - turns_.size() + at;
        }
    }

    void writeLines(const Json& dialogues) {
        for (const Json& dialogue : dialogues) writeLine(dialogue);
    }

    /// Escapes all but ASCII, since Python's splitlines() would end a line at U+2028.
    void writeLine(const Json& dialogue) { output_ << dialogue.dump(-1, ' ', true) << '\n'; }

    std::ostream& output_;
    bool namesSplits_;
    std::size_t rows_ = 0;

    Json dialogue_;
    Json turns_ = Json::array();
    Json following_;
    std::vector<Turn> said_;
    std::string id_;
    Split split_ = Split::Train;
    std::size_t lastIndex_ = 0;
    bool awaitsReply_ = false;
};

}  // namespace

void writeDialogues(const ExampleList& examples, std::ostream& output, const Task& task) {
    const auto differs = [&](const Example* row) { return row->split != examples.front()->split; };
    DialogueWriter writer(output, std::ranges::any_of(examples, differs));
    writeEach(examples, task, [&writer](const Example& example) { writer.add(example); });
    writer.finish();
}

void warnOfDroppedDialogueFields(const ExampleList& examples, const Task& task) {
    const std::string ours = fmt::format(R"({{"{}":)", kept::referFlag);
    DroppedFields dropped;
    for (const Example* example : examples) {
        dropped.note(hasOwnId(*example) && !placeOf(example->id).index, "ids without a turn index");
        dropped.note(!example->intent.empty(), "intents");
        dropped.note(!example->slots.empty(), "slots");
        dropped.note(example->count != 1, "counts");
        dropped.note(example->segment != Segment::None, "segments");
        dropped.note(example->context.size() > limits::contextTurns, "so long a context");
        dropped.note(!example->extra.empty() && !example->extra.starts_with(ours), "extra data");
    }
    dropped.tell("smcalflow", task);
}

}  // namespace tailscope
