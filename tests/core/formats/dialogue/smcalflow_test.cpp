#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/io/encoding.h"
#include "core/io/lines.h"
#include "tests/core/formats/reading.h"
#include "tests/support/packing.h"

namespace tailscope::test {
namespace {

using nlohmann::json;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;
using Dialogues = FormatTest;

json turn(int index, const std::string& user, bool skip = false) {
    return {{"turn_index", index},
            {"skip", skip},
            {"lispress", "(Say \"" + user + "\")"},
            {"fully_typed_lispress", "^Unit (Say)"},
            {"program_execution_oracle", {{"refer_are_correct", skip}}},
            {"user_utterance", {{"original_text", user}, {"tokens", {user}}}},
            {"agent_utterance", {{"original_text", user + "?"}, {"described_entities", {"e"}}}},
            {"tags", {{"original_lispress", "(say)"}}}};
}

std::string dialogue(const char* id, const std::vector<json>& turns) {
    return json{{"dialogue_id", id}, {"turns", turns}, {"tags", {{"a", 1}}}}.dump() + '\n';
}

std::vector<json> linesOf(std::string_view text) {
    std::vector<json> values;
    LineReader lines(text);
    while (const auto line = lines.next()) values.push_back(json::parse(*line));
    return values;
}

/// Only what every source has.
std::vector<Example> essence(std::vector<Example> rows) {
    for (Example& row : rows) {
        row = {
            .text = row.text, .split = row.split, .context = row.context, .program = row.program};
    }
    return rows;
}

const std::string file =
    dialogue("none", {turn(0, "x", true)}) +
    dialogue("d", {turn(0, "a", true), turn(1, "b"), turn(2, "c"), turn(3, "d", true)}) +
    dialogue("e", {turn(0, "f")}) + dialogue("last", {turn(0, "y", true)});

TEST_F(Dialogues, GiveARowForEachTurnThatIsNotSkipped) {
    const std::vector<Example> rows = read(file);
    ASSERT_THAT(rows, ElementsAre(Field(&Example::id, "d:1"), Field(&Example::id, "d:2"),
                                  Field(&Example::id, "e:0")));
    EXPECT_EQ(rows[1].text, "c");
    EXPECT_EQ(rows[1].program, "(Say \"c\")");
    EXPECT_THAT(rows[1].context, ElementsAre(Turn{"user", "a"}, Turn{"agent", "a?"},
                                             Turn{"user", "b"}, Turn{"agent", "b?"}));
    EXPECT_THAT(rows[0].extra, StartsWith(R"({"refer_are_correct":false)"));
    EXPECT_THAT(warnings, HasSubstr("line 1 and 3 more: a turn marked skip is context"));
}

TEST_F(Dialogues, SurviveExport) {
    EXPECT_EQ(linesOf(written(read(file), "smcalflow")), linesOf(file));
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(linesOf(written(read(written(read(file), "jsonl")), "smcalflow")), linesOf(file));
}

TEST_F(Dialogues, CarryEditsIntoTheExport) {
    std::vector<Example> rows = read(file);
    rows[0].text = "new words";
    rows[0].program = "(Broken";
    const json turns = linesOf(written(rows, "smcalflow")).at(1)["turns"];
    ASSERT_THAT(turns, SizeIs(4));
    EXPECT_EQ(turns[1]["lispress"], "(Broken");
    EXPECT_EQ(turns[1]["user_utterance"]["tokens"], json({"new", "words"}));
    EXPECT_TRUE(turns[1]["fully_typed_lispress"].is_null());
    EXPECT_EQ(turns[2], turn(2, "c"));

    rows.erase(rows.begin());
    EXPECT_THAT(essence(read(written(rows, "smcalflow"))), are(essence(rows)));
}

TEST_F(Dialogues, KeepAHundredTurnsOfContext) {
    std::vector<json> turns;
    turns.reserve(60);
    for (int index = 0; index < 60; ++index) turns.push_back(turn(index, std::to_string(index)));
    const std::vector<Example> rows = read(dialogue("long", turns));
    EXPECT_THAT(rows.back().context, SizeIs(100));
    EXPECT_EQ(rows.back().context.front().text, "9");
    EXPECT_EQ(linesOf(written(rows, "smcalflow")), linesOf(dialogue("long", turns)));
}

TEST_F(Dialogues, AreMadeFromRowsOfAnySource) {
    const std::vector<Example> rows{
        {.id = "d:0", .text = "a", .program = "(A)", .extra = R"({"turn": 3})"},
        {.id = "d:1", .text = "b", .context = {{"user", "a"}, {"agent", "r"}}, .program = "(B)"},
        {.id = "d:2", .text = "c", .context = {{"user", "b"}, {"agent", "s"}}},
        {.text = "é", .split = Split::Test, .context = {{"bot", "p"}, {"", "q"}, {"user", ""}}},
        {.id = "own", .text = "f", .intent = "x", .context = {{"user", "p"}, {"user", "q"}}}};
    const std::string exported = written(rows, "smcalflow");
    EXPECT_THAT(warnings, HasSubstr("intents (1 row)"));
    EXPECT_THAT(linesOf(exported), SizeIs(4));
    const std::vector<Example> back = read(exported);
    EXPECT_THAT(essence(back), are(essence(rows)));
    EXPECT_EQ(back.at(2).id, "d:2");
}

TEST_F(Dialogues, AreRefusedByLine) {
    const auto with = [this](const char* key, const json& value) {
        json changed = turn(0, "a");
        changed[key] = value;
        return refusalOf(dialogue("ok", {turn(0, "a")}) + dialogue("d", {changed}) + file);
    };
    EXPECT_THAT(with("skip", "no"), HasSubstr("line 2: a turn's skip"));
    EXPECT_THAT(with("lispress", 1), HasSubstr("line 2: a turn's lispress"));
    EXPECT_THAT(with("turn_index", -1), HasSubstr("line 2: the turn_index"));
    EXPECT_THAT(with("user_utterance", "a"), HasSubstr("line 2: a turn's user_utterance"));
    EXPECT_THAT(with("user_utterance", nullptr), HasSubstr("line 2: the text is empty"));
    EXPECT_THAT(refusalOf(file + "[]"), HasSubstr("line 5: this is not a dialogue"));
    EXPECT_THAT(refusalOf(file + file), HasSubstr("line 6: the id 'd:1' is also on line 2"));
}

const Example secondTurn{
    .id = "d:1", .text = "b", .context = {{"user", "a"}, {"agent", "r"}}, .program = "(B)"};

TEST_F(Dialogues, ComeAsOneTurnALine) {
    EXPECT_THAT(read(R"x({"user_turn_0": "a", "agent_turn_0": "r", "user_turn_1": "b", )x"
                     R"x("tgt": "(B)", "datum_id": {"dialogue_id": "d", "turn_index": 1}})x"),
                are({secondTurn}));
    EXPECT_THAT(read(R"x({"last_user_utterance": "a", "last_agent_utterance": "r", "utterance": )x"
                     R"x("b", "plan": "(B)", "dialogue_id": "d", "turn_part_index": 1})x"),
                are({secondTurn}));
    EXPECT_THAT(read(R"({"user_turn_0": null, "agent_turn_0": null, "user_turn_1": "b", "n": 1})"),
                are({{.text = "b", .extra = R"({"n":1})"}}));
    for (const char* bytes : {"text,lispress\nb,(B)\n", R"x({"text": "b", "lispress": "(B)"})x"}) {
        EXPECT_THAT(read(bytes), are({{.text = "b", .program = "(B)"}}));
    }
}

TEST_F(Dialogues, ComeAsSourcesAndTargets) {
    const auto sources = folder.write("in/a.src_tok", "__User a __Agent r __User b\n");
    const auto targets = folder.write("in/a.tgt", "(B)\n");
    using Paths = std::vector<std::filesystem::path>;
    for (const Paths& paths :
         {Paths{sources}, Paths{targets}, Paths{targets, sources}, Paths{folder / "in"}}) {
        EXPECT_THAT(readExamples(paths, {}, task()).examples, are(essence({secondTurn})));
        EXPECT_EQ(warnings, "");
    }
    folder.write("in/a.tgt", "(B)\n(C)\n");
    EXPECT_THAT(refusalOfPath(sources), HasSubstr("has 2 lines and a.src_tok has 1"));
    EXPECT_THAT(refusalOfPath(folder.write("b.tgt", "(B)\n")), HasSubstr("Put b.src_tok beside"));
    EXPECT_THAT(read("__User b __StartOfProgram\n"), are({{.text = "b"}}));
    EXPECT_THAT(warnings, HasSubstr("no programs"));
}

TEST_F(Dialogues, PredictionsGoByIdOrByPlace) {
    options.predictions = true;
    const ReadResult byId = readPath(folder.write(
        "p",
        gzipped(R"x({"datum_id": {"dialogue_id": "d", "turn_index": 1}, "lispress": "(B)"})x")));
    EXPECT_THAT(byId.examples, are({{.id = "d:1", .program = "(B)"}}));
    EXPECT_FALSE(byId.byPosition);

    const ReadResult byPlace = readPath(folder.write("p", "oh, no\n\n(B)\n"));
    EXPECT_THAT(byPlace.examples, are({{.program = "oh, no"}, {}, {.program = "(B)"}}));
    EXPECT_TRUE(byPlace.byPosition);
    EXPECT_THAT(byPlace.confidences, SizeIs(3));
    folder.write("a.src_tok", "__User b\n");
    EXPECT_THAT(readPath(folder.write("a.tgt", "text\n")).examples, are({{.program = "text"}}));
}

TEST_F(Dialogues, TheValidationSetSurvivesExport) {
    TAILSCOPE_NEEDS_CORPORA();
    const auto zip = corpora() / "smcalflow/valid.dataflow_dialogues.jsonl.zip";
    const std::vector<Example> rows = readPath(zip).examples;
    EXPECT_EQ(rows.size(), 13'496);
    EXPECT_TRUE(linesOf(written(rows, "smcalflow")) == linesOf(readTextFile(zip).text));
}

TEST_F(Dialogues, RealRowsOfOtherLayoutsSurviveExport) {
    TAILSCOPE_NEEDS_CORPORA();
    for (const auto& [name, size] :
         {std::pair{"smcalflow/benchclamp-valid", 12'271}, std::pair{"formats/src-tgt", 300}}) {
        const std::vector<Example> rows = readPath(corpora() / name).examples;
        EXPECT_EQ(rows.size(), size);
        options.split = rows.at(0).split;
        EXPECT_TRUE(essence(read(written(rows, "smcalflow"))) == essence(rows)) << name;
        options = {};
    }
}

}  // namespace
}  // namespace tailscope::test
