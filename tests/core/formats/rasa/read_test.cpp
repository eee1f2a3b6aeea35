#include <fmt/format.h>

#include "tests/core/formats/reading.h"
#include "tests/support/packing.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using RasaRead = FormatTest;

std::string nluOf(std::string_view intent, std::string_view line) {
    return fmt::format("version: \"3.1\"\nnlu:\n- intent: {}\n  examples: |\n    - {}\n", intent,
                       line);
}

std::string repeated(std::string_view text, int times) {
    std::string all;
    for (int left = times; left > 0; --left) all += text;
    return all;
}

TEST_F(RasaRead, EveryFormOfEntity) {
    Example row = example("[a](x) [b](x) [c](x) [d](y)", "go");
    row.text += " [e] (f) [g][h]";
    row.slots[1].extra = R"({"value":"B:1"})";
    row.slots[2].extra = R"({"role":"to","group":"1"})";
    row.slots.push_back({"z", row.slots[3].span});
    EXPECT_THAT(
        read(nluOf("go", R"([a](x) [b](x:B:1) [c]{"entity": "x", "role": "to", "group": "1"} )"
                         R"([d][{"entity": "z"}, {"entity": "y"}] [e] (f) [g][h])")),
        are({row}));
    EXPECT_EQ(warnings, "");
}

TEST_F(RasaRead, TheAwkwardCases) {
    const std::filesystem::path inputs = sourcePath("tests/core/formats/inputs");
    EXPECT_THAT(readPath(inputs / "boolean-intent.yml").examples,
                are({example("nope", "no"), example("never # really", "no")}));
    EXPECT_THAT(readPath(inputs / "scripts.yml").examples,
                are({example("[明天](date)去[上海](city)", "go"), example("👍", "go"),
                     example("गाना बजाओ", "go"), example("İzmir to [Ankara](city)", "go"),
                     example("leave at [7](hour)am", "go")}));
    Example drift = example("[NY](city) to [LA](city)", "fly");
    drift.slots[0].extra = R"({"value":"New York"})";
    drift.slots[1].extra = R"({"role":"to"})";
    EXPECT_THAT(readPath(inputs / "synonym-drift.yml").examples, are({drift}));
}

TEST_F(RasaRead, NamesStayAsTheyAreSpelled) {
    for (const char* name : {"no", "null", "~", "007", "1.10", "faq/hours"})
        EXPECT_THAT(read(nluOf(name, "a # b")), are({example("a # b", name)}));
}

TEST_F(RasaRead, ListsHaveMetadata) {
    Example row = example("fly to [Oslo](city)", "fly", Split::Dev, 12);
    row.extra = R"({"mood":"no","rank":2})";
    EXPECT_THAT(
        read(R"(nlu:
  - intent: fly
    metadata: {split: dev}
    examples:
      - text: |
          fly to [Oslo](city)
        metadata:
          mood: no
          count: 12
          rank: 2
      - text: "a\_b\nc"
      - bare
)"),
        are({row, example("a\u00a0b\nc", "fly", Split::Dev), example("bare", "fly", Split::Dev)}));
}

TEST_F(RasaRead, ACountIsAWholeNumberHoweverItIsTyped) {
    const auto countOf = [this](std::string_view typed) {
        return read(fmt::format("nlu:\n- intent: a\n  examples:\n  - text: b\n    metadata:\n      "
                                "count: {}\n",
                                typed))
            .at(0)
            .count;
    };
    for (const char* typed : {"3", "'3'", "3.0"}) EXPECT_EQ(countOf(typed), 3) << typed;
    for (const char* typed : {"0", "2.5", "many"}) {
        EXPECT_EQ(countOf(typed), 1);
        EXPECT_THAT(warnings, HasSubstr("line 4: the count is not a whole number"));
    }
}

TEST_F(RasaRead, RefusesASlotTypeThatCannotBeSeen) {
    EXPECT_THAT(refusalOf("nlu:\n- intent: fly\n  examples: |\n    - to [Oslo](\u200b)\n"),
                HasSubstr("line 4: a slot's type has no visible character"));
}

TEST_F(RasaRead, AnyWayOfSavingGivesTheSameRows) {
    for (const std::string_view bytes : {
             "\xef\xbb\xbfnlu:\r\n- intent: go\r\n  examples: |\r\n    - Köln\r\n",
             "nlu:\r- intent: go\r  examples: |-\r    - Köln",
             "# Ours\n\n---\n  \"nlu\" :  # all\n\n  -\n    intent: 'go'\n    examples: |+\n\n"
             "      -Köln  \n      # - Bonn\n",
             "nlu:\n- examples: '- Köln\n\n    '\n  intent: go\nversion: '3.1'\n",
             "nlu: [{intent: go, examples: [{text: Köln}]}]",
             "version: '3'\nall: &all |\n  - Köln\nnlu:\n- {intent: go, examples: *all}\n",
             R"({"rasa_nlu_data":{"common_examples":[{"intent":"go","text":"Köln"}]}})",
         }) {
        EXPECT_THAT(read(bytes), are({example("Köln", "go")})) << bytes;
    }
    options.encoding = "Shift_JIS";
    EXPECT_THAT(read(nluOf("go", "[\x93\x8c\x8b\x9e](city)")),
                are({example("[東京](city)", "go")}));
}

TEST_F(RasaRead, TellsWhatItSkips) {
    EXPECT_THAT(read(nluOf("go", "a\n    b\n    -\n- intent: empty")), SizeIs(1));
    EXPECT_THAT(warnings, AllOf(HasSubstr("line 6: the line has no dash"),
                                HasSubstr("line 7: the example is empty"),
                                HasSubstr("line 8: the intent has no examples")));
}

TEST_F(RasaRead, RefusesWithTheLine) {
    const std::string json = R"({"rasa_nlu_data": {"common_examples": [)"
                             "\n"
                             R"({"text": "a"},)"
                             "\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {nluOf("go", "a\n    - [b]{entity: x}"), "line 6: this is not valid JSON"},
        {nluOf("go", R"([b]{"role": "x"})"), "line 5: the entity"},
        {nluOf("go", "a\n  intent: b"), "line 6: the key 'intent' is there twice"},
        {nluOf("go", "a\n- intent: b\n  example: |\n    - c"), "line 7: the intent has 'example'"},
        {nluOf("go", "a\n- intnet: b\n  examples: |\n    - c"),
         "line 6: this item is not an intent"},
        {nluOf("go", "a\n    - intent: b\n      examples: |"), "line 7: the intent above"},
        {nluOf("go", "a\n- intent: \"b\n  examples: |\n    - c"), "line 6: a quote"},
        {nluOf("go", "a\n\t- b"), "line 6: this is not valid YAML"},
        {nluOf("go", "a\x04"), "line 5: there is a control character"},
        {"nlu:\n- intent: a\n  examples: >\n    - b\n    - c\n", "line 3: the > joins"},
        {json + R"({"text": "b", "entities": [{"entity": "x", "start": 0, "end": 2}]}]}})",
         "line 3: the slot 'x' ends at 2"},
        {json + "]}}", "line 3"},
        {json + R"({"text": "b"})", "line 3"},
    };
    for (const auto& [bytes, message] : cases) EXPECT_THAT(refusalOf(bytes), HasSubstr(message));
    EXPECT_THAT(refusalOfPath(folder.write("domain.yml", "intents:\n- a\n")),
                HasSubstr("has no examples"));
}

TEST_F(RasaRead, RefusesBombs) {
    std::string laughs = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level) {
        laughs += fmt::format("a{0}: &a{0} [{1}x]\n", level,
                              repeated(fmt::format("*a{}, ", level - 1), 9));
    }
    EXPECT_THAT(refusalOf(laughs + nluOf("a", "b")), HasSubstr("aliases repeat too much"));
    EXPECT_THAT(refusalOf("nlu: &a\n- *a\n"), HasSubstr("inside its own anchor"));
    for (const char* opening : {"[", "{a: ", "- "}) {
        EXPECT_THAT(refusalOf("nlu:\n- " + repeated(opening, 1'000'000)),
                    HasSubstr("nested more than 500"));
    }
    EXPECT_THAT(refusalOf("nlu: [" + repeated("a,", 1'100'000)), HasSubstr("1,000,000 values"));
    for (const char* mark : {"[a](", "[a]( ", "[", "[a]["})
        EXPECT_THAT(refusalOf(nluOf("a", repeated(mark, 500'000))), HasSubstr("longer than"));
    EXPECT_THAT(read(nluOf("a", repeated("[:\n    - ", 600) + "b")), SizeIs(601));
}

class RasaProject : public FormatTest {
protected:
    void SetUp() override {
        folder.write("bot/config.yml", "language: en\npipeline:\n- name: DIETClassifier\n");
        folder.write("bot/domain.yml", "intents:\n- a\n");
        folder.write("bot/endpoints.yml", "nlu:\n  url: somewhere\n");
        folder.write("bot/actions/menu.csv", "text,price\npizza,9\n");
        folder.write("bot/data/nlu.yml", nluOf("a", "one"));
        folder.write("bot/data/more/faq.yaml", nluOf("b", "two"));
        folder.write("bot/data/more/cities.csv", "Oslo,Norway\n");
        folder.write("bot/data/lookups.yml", "nlu:\n- lookup: city\n  examples: |\n    - Oslo\n");
        folder.write("bot/data/stories.yml", "stories:\n- story: s\n  steps:\n  - intent: a\n");
        folder.write("bot/tests/cases.yml", nluOf("a", "three"));
        folder.write("bot/results/intent_report.json", R"({"a": {"precision": 1}})");
        folder.write("bot/results/DIETClassifier_errors.json",
                     R"([{"text": "x", "entities": []}])");
        folder.write("bot/results/intent_errors.json", answer("x", "b"));
    }

    static std::string answer(std::string_view text, std::string_view intent) {
        return fmt::format(
            R"([{{"text": "{}", "intent": "a", "intent_prediction": {{"name": "{}", "confidence": 0.5}}}}])",
            text, intent);
    }
};

TEST_F(RasaProject, GivesItsExamplesAndNamesTheRest) {
    EXPECT_THAT(readPath(folder / "bot").examples, are({example("two", "b"), example("one", "a"),
                                                        example("three", "a", Split::Test)}));
    EXPECT_EQ(warnings, fmt::format("Not read from {}: actions, config.yml, cities.csv, "
                                    "stories.yml, domain.yml, endpoints.yml and results.\n",
                                    (folder / "bot").string()));
    EXPECT_THAT(
        readExamples({folder / "bot/data/stories.yml", folder / "bot/tests/cases.yml"}, {}, task())
            .examples,
        are({example("three", "a", Split::Test)}));
    EXPECT_THAT(warnings, HasSubstr("stories.yml, which has no examples"));
    const auto zip = folder.write("bot.zip", zipped({{"bot/domain.yml", "intents:\n- a\n"},
                                                     {"bot/data/nlu.yml", nluOf("a", "one")},
                                                     {"bot/tests/x.yml", nluOf("a", "two")}}));
    EXPECT_THAT(readPath(zip).examples,
                are({example("one", "a"), example("two", "a", Split::Test)}));
}

TEST_F(RasaProject, ASplitStandsInForTheDataThatItRepeats) {
    folder.write("bot/train_test_split/training_data.yml", nluOf("a", "one"));
    folder.write("bot/train_test_split/test_data.yml", nluOf("b", "two"));
    EXPECT_THAT(readPath(folder / "bot").examples,
                are({example("one", "a"), example("two", "b", Split::Test),
                     example("three", "a", Split::Test)}));
    EXPECT_THAT(warnings, HasSubstr("is read in place of data"));
}

TEST_F(RasaProject, ErrorsNeedTheirSuccesses) {
    EXPECT_THAT(refusalOfPath(folder / "bot/results/intent_errors.json"),
                HasSubstr("not gold labels"));
    options.predictions = true;
    const std::vector<std::string> paths{"bot", "bot/results", "bot/results/intent_errors.json"};
    for (const std::string& path : paths) {
        EXPECT_THAT(refusalOfPath(folder / path),
                    AllOf(HasSubstr("errors alone give no accuracy"), HasSubstr("--successes")));
    }
    folder.write("bot/results/intent_successes.json", answer("y", "a"));
    for (const std::string& path : paths) {
        const ReadResult result = readPath(folder / path);
        EXPECT_THAT(result.examples,
                    are({example("x", "b", Split::Test), example("y", "a", Split::Test)}));
        EXPECT_THAT(result.confidences, ElementsAre(0.5, 0.5));
        EXPECT_FALSE(result.saysSlots);
    }
    folder.write("bot/results/intent_errors.json", "[]");
    EXPECT_THAT(readPath(folder / "bot/results").examples, SizeIs(1));
}

TEST_F(RasaRead, ParsesArePredictions) {
    options.predictions = true;
    const std::string parse =
        R"({"text": "to Köln", "intent": {"name": "fly", "confidence": 0.75}, "entities": [)"
        R"({"entity": "city", "start": 3, "end": 7, "value": "Cologne", "extractor": "DIET"}, )"
        R"({"entity": "city", "start": 3, "end": 7, "extractor": "Regex"}], "intent_ranking": []})";
    for (const std::string& bytes :
         {fmt::format("[{0},\n{0}]", parse), fmt::format("{0}\n{0}\n", parse),
          fmt::format("NLU model loaded.\nNext message:\n{0}\nNext message:\n{0}\n", parse)}) {
        const ReadResult result = readPath(folder.write("answers", bytes));
        ASSERT_THAT(result.examples, SizeIs(2));
        EXPECT_EQ(result.examples[1].intent, "fly");
        EXPECT_EQ(result.examples[1].slots.at(0).span.of("to Köln"), "Köln");
        EXPECT_THAT(result.confidences, ElementsAre(0.75, 0.75));
    }
}

}  // namespace
}  // namespace tailscope::test
