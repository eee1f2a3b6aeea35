#include <algorithm>

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "core/base/files.h"
#include "core/data/marked_text.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string teamFile = R"(# The travel bot
version: "3.1"

nlu:
  - intent: fly   # the main one
    metadata:
      owner: Ada
    examples: |
      - fly to [the capital](city:Oslo)
      # seasonal
      - get me to [LA]{ "entity":"city", "role":"to" }  
      - hello

  - intent: greet
    examples: |
      - hi
      - hi

  - intent: moan
    examples:
      # from support
      - text: |
          too slow
        metadata: {mood: bad}  # checked
      - text: too dear
        metadata:
          count: 3

  - synonym: Oslo
    examples: |
      - the capital
  - regex: zip
    examples: |
      - \d{5}
  - lookup: city
    examples: |
      - Bergen

responses:
  utter_hi:
    - text: "Hi!"
)";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    EXPECT_NE(at, std::string::npos) << from;
    for (; at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

std::vector<std::string> sorted(const std::vector<Example>& rows) {
    std::vector<std::string> lines = asLines(rows);
    std::ranges::sort(lines);
    return lines;
}

class RasaExport : public FormatTest {
protected:
    void load(const std::filesystem::path& path) {
        ReadResult result = readPath(path);
        dataset = {.traits = {.extra = result.extra}, .examples = result.examples};
    }

    void loadText(std::string_view bytes) { load(folder.write("nlu", bytes)); }

    std::string exported(const std::string& format = "rasa-yaml", std::optional<Split> split = {}) {
        std::ostringstream output;
        writeExamples(dataset, {format, split}, output, task());
        return output.str();
    }

    Dataset dataset;
    std::vector<Example>& rows = dataset.examples;
};

TEST_F(RasaExport, ThreeEditsAreThreeLines) {
    const std::vector<std::string (*)(const std::string&)> savings{
        [](const std::string& text) { return text; },
        [](const std::string& text) { return "\xef\xbb\xbf" + replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return text.substr(0, text.size() - 1); }};
    for (const auto saved : savings) {
        loadText(saved(teamFile));
        EXPECT_EQ(exported(), saved(teamFile));
        rewrite(rows[0], "go to [the capital](city)");
        rewrite(rows[4], "hey");
        rewrite(rows[5], "far too slow");
        EXPECT_EQ(exported(), saved(replaced(replaced(replaced(teamFile, "- fly to", "- go to"),
                                                      "- hi\n\n", "- hey\n\n"),
                                             "too slow", "far too slow")));
        EXPECT_EQ(warnings, "");
    }
}

TEST_F(RasaExport, ARelabelledExampleMovesAsItIsSpelled) {
    loadText(teamFile);
    rows[1].intent = "greet";
    const std::string line = R"(      - get me to [LA]{ "entity":"city", "role":"to" })";
    EXPECT_EQ(exported(), replaced(replaced(teamFile, line + "  \n", ""), "- hi\n\n",
                                   "- hi\n" + line + "\n\n"));
}

TEST_F(RasaExport, ARenamedIntentIsOneLine) {
    loadText(teamFile);
    for (const int row : {0, 1, 2}) rows[row].intent = "no";
    EXPECT_EQ(exported(), replaced(teamFile, "intent: fly", "intent: \"no\""));
}

TEST_F(RasaExport, RowsAndIntentsComeAndGo) {
    loadText(teamFile);
    rows.erase(rows.begin() + 3, rows.begin() + 5);
    rows.push_back(example("take off", "fly"));
    rows.push_back(example("bye", "leave"));
    std::string wanted = replaced(teamFile, "- hello\n", "- hello\n      - take off\n");
    wanted = replaced(wanted, "  - intent: greet\n    examples: |\n      - hi\n      - hi\n\n", "");
    EXPECT_EQ(exported(),
              replaced(wanted, "count: 3\n",
                       "count: 3\n\n  - intent: leave\n    examples: |\n      - bye\n"));
}

TEST_F(RasaExport, ALayoutWithoutLinesIsWrittenAnew) {
    loadText("nlu: [{intent: a, examples: [{text: x}, {text: z}]}, {regex: r, examples: '- b'}]");
    rows[0].text = "w";
    EXPECT_EQ(exported(),
              "version: \"3.1\"\n\nnlu:\n- intent: a\n  examples: |\n    - w\n    - z\n"
              "- regex: r\n  examples: \"- b\"\n");
    EXPECT_THAT(warnings, HasSubstr("was rewritten"));
}

TEST_F(RasaExport, SeveralFilesGoToAFolderOrIntoOneDocument) {
    const std::string more = "nlu:\n- intent: bye\n  examples: |\n    - bye\n";
    const std::string tests = "# Held out\nnlu:\n- intent: greet\n  examples: |\n    - yo\n";
    folder.write("bot/data/a.yml", teamFile);
    folder.write("bot/data/more/b.yml", more);
    folder.write("bot/tests/test_nlu.yml", tests);
    load(folder / "bot");
    rows[2].intent = "bye";
    writeExamples(dataset, {.format = "rasa-yaml"}, folder / "out", task());
    EXPECT_EQ(readFile(folder / "out/data/a.yml"), replaced(teamFile, "      - hello\n", ""));
    EXPECT_EQ(readFile(folder / "out/data/more/b.yml"), more + "    - hello\n");
    EXPECT_EQ(readFile(folder / "out/tests/test_nlu.yml"), tests);
    EXPECT_EQ(exported("rasa-yaml", Split::Test), tests);

    const std::string one = exported();
    EXPECT_THAT(warnings, AllOf(HasSubstr("train on all"), Not(HasSubstr("rewritten"))));
    EXPECT_THAT(one, AllOf(HasSubstr("# The travel bot"), HasSubstr("# seasonal"),
                           HasSubstr("- \\d{5}"), HasSubstr("utter_hi")));
    EXPECT_EQ(sorted(read(one)), sorted(rows));
}

TEST_F(RasaExport, OtherDataIsFreshRasa) {
    rows = {example("to [Oslo](city)", "no"), example("hi", "greet", Split::Train, 4),
            example("- #1", "no"), example("yo", "greet", Split::Test)};
    EXPECT_EQ(exported("rasa-yaml", Split::Train), R"(version: "3.1"

nlu:
- intent: "no"
  examples: |
    - to [Oslo](city)
    - - #1
- intent: greet
  examples:
  - text: |
      hi
    metadata:
      count: 4
)");
    writeExamples(dataset, {.format = "rasa-json"}, folder / "out/", task());
    EXPECT_EQ(warnings, "");
    EXPECT_THAT(readPath(folder / "out").examples, are(rows));
    EXPECT_EQ(nlohmann::json::parse(
                  readFile(folder / "out/nlu.json"))["rasa_nlu_data"]["common_examples"][0],
              R"({"text": "to Oslo", "intent": "no", "entities":
                  [{"start": 3, "end": 7, "value": "Oslo", "entity": "city"}]})"_json);
}

TEST_F(RasaExport, SynonymsRegexesAndLookupsCrossBetweenTheFormats) {
    loadText(teamFile);
    const std::string json = exported("rasa-json");
    EXPECT_THAT(warnings, HasSubstr("responses and the metadata of intents"));
    const auto data = nlohmann::json::parse(json)["rasa_nlu_data"];
    EXPECT_EQ(data["entity_synonyms"], R"([{"value": "Oslo", "synonyms": ["the capital"]}])"_json);
    EXPECT_EQ(data["regex_features"], R"([{"name": "zip", "pattern": "\\d{5}"}])"_json);
    EXPECT_EQ(data["lookup_tables"], R"([{"name": "city", "elements": ["Bergen"]}])"_json);
    const std::vector<Example> before = rows;
    loadText(json);
    EXPECT_THAT(rows, are(before));
    EXPECT_THAT(exported(), HasSubstr("- regex: zip\n  examples: |\n    - \\d{5}\n"));

    rows[2].intent = "hail";
    EXPECT_EQ(exported("rasa-json"), replaced(json, "\"hello\",\n        \"intent\": \"fly\"",
                                              "\"hello\",\n        \"intent\": \"hail\""));
}

TEST_F(RasaExport, AnEditedExampleOutranksItsExactForm) {
    rows = {example("x", "a")};
    rows[0].text = "see [1](2)";
    const std::string text = exported();
    EXPECT_THAT(warnings, HasSubstr("cannot express 1 row"));
    EXPECT_THAT(read(text), are(rows));
    EXPECT_THAT(read(replaced(text, "see (1)(2)", "look")), are({example("look", "a")}));
}

TEST_F(RasaExport, RealFilesComeBackByteForByte) {
    TAILSCOPE_NEEDS_CORPORA();
    load(corpora() / "formats/rasa-yaml");
    EXPECT_EQ(dataset.intents().size(), 17);
    EXPECT_EQ(exported(), readFile(corpora() / "formats/rasa-yaml/nlu.yml"));
    load(corpora() / "formats/rasa-json");
    EXPECT_EQ(rows.size(), 1076);
    EXPECT_EQ(exported("rasa-json"), readFile(corpora() / "formats/rasa-json/hwu-test.json"));
}

std::size_t below(std::size_t bound) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bound));
}

std::string anyOf(const std::vector<std::string>& choices) {
    return choices[below(choices.size())];
}

std::string anyText() {
    std::string text;
    for (std::size_t left = 1 + below(5); left > 0; --left) {
        text += anyOf({"a",  "no", "null", "7",      " ",      "- ",     "#",     ": ",
                       "[",  "]",  "](",   "(",      ")",      "]{",     "}",     "\"",
                       "'",  "\\", "|",    "\n",     "\r",     "\t",     "*a",    "上海",
                       "🎵", "İ",  "\x04", "\u00a0", "\u0085", "\u2028", "\ufeff"});
    }
    return trimmed(text).empty() ? text + "x" : text;
}

std::string anyLabel() {
    const std::string label = cleanLabel(anyText());
    return label.empty() ? "x" : label;
}

Example anyRow() {
    Example row{
        .text = anyText(),
        .intent = below(4) == 0 ? anyLabel() : anyOf({"no", "null", "fly", "moan"}),
        .split = below(4) == 0 ? Split::Test : Split::Train,
        .segment = below(8) == 0 ? Segment::Head : Segment::None,
        .count = below(4) == 0 ? 7 : 1,
        .extra = anyOf({"", "", "", "", R"("no")", R"({"a":[1.5,[null],{"no":"1"}],"":{}})"})};
    const std::size_t length = codePointCount(row.text);
    for (std::size_t left = below(3); left > 0; --left) {
        const std::size_t start = below(length);
        const std::size_t end = start + 1 + below(length - start);
        row.slots.push_back({below(2) == 0 ? "city" : anyLabel(),
                             {byteOffsetOfCodePoint(row.text, start).value_or(0),
                              byteOffsetOfCodePoint(row.text, end).value_or(0)},
                             anyOf({"", "", R"({"value":"b}"})", R"({"role":"to"})", "[1]"})});
    }
    cleanLabels(row);
    sortSlots(row.slots);
    return row;
}

TEST_F(RasaExport, ThenImportIsTheIdentity) {
    for (const std::string format : {"rasa-yaml", "rasa-json"}) {
        EXPECT_TRUE(rc::check(format, [&] {
            rows.clear();
            for (std::size_t left = 1 + below(6); left > 0; --left) rows.push_back(anyRow());
            const std::string bytes = exported(format);
            RC_LOG() << bytes;
            RC_ASSERT(sorted(read(bytes)) == sorted(rows));
        }));
    }
}

TEST_F(RasaExport, AnyEditsReadBackAndKeepTheRest) {
    loadText(teamFile);
    const std::vector<std::pair<std::string, std::string>> sources{
        {"rasa-yaml", teamFile}, {"rasa-json", exported("rasa-json")}};
    for (const auto& source : sources) {
        EXPECT_TRUE(rc::check(source.first, [&] {
            loadText(source.second);
            for (std::size_t left = 1 + below(5); left > 0; --left) {
                const std::size_t at = below(rows.size());
                const Example other = anyRow();
                switch (below(6)) {
                    case 0: rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(at)); break;
                    case 1: rows.push_back(other); break;
                    case 2: rows[at].intent = other.intent; break;
                    case 3: rows[at].count = other.count; break;
                    case 4: rows[at].intent = "greet"; break;
                    default: rows[at].text = other.text; rows[at].slots = other.slots;
                }
            }
            const std::string bytes = exported(source.first);
            RC_LOG() << bytes;
            RC_ASSERT(warnings.find("rewritten") == std::string::npos);
            RC_ASSERT(bytes.find("Bergen") != std::string::npos);
            RC_ASSERT(sorted(read(bytes)) == sorted(rows));
        }));
    }
}

}  // namespace
}  // namespace tailscope::test
