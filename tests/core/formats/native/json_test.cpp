// JSON documents, and what Hugging Face and MASSIVE put into rows.

#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using JsonFiles = FormatTest;

TEST_F(JsonFiles, GiveTheSameRowsInEveryUsualShape) {
    for (
        const char* text :
        {R"([{"text": "hi", "intent": "greet"}, {"text": "ciao", "intent": "bye"}])",
         "[\r\n {\r\n \"Utterance\": \"hi\", \"Label\": \"greet\"},\r\n{\"text\": \"ciao\", "
         "\"label\": \"bye\"}]",
         "{\n\"text\": \"hi\", \"intent\": \"greet\"\n}\n{\n\"text\": \"ciao\", \"intent\": "
         "\"bye\"\n}",
         R"({"version": 1, "data": [{"text": "hi", "intent": "greet"}, {"text": "ciao", "intent": "bye"}]})",
         R"([["hi", "greet"], ["ciao", "bye"]])", R"({"greet": ["hi"], "bye": ["ciao"]})",
         R"({"text": ["hi", "ciao"], "label": ["greet", "bye"]})",
         R"({"text": {"0": "hi", "1": "ciao"}, "intent": {"0": "greet", "1": "bye"}})",
         R"({"intents": [{"name": "greet", "examples": ["hi"]}, {"tag": "bye", "patterns": ["ciao"]}]})"}) {
        EXPECT_THAT(read(text), are({example("hi", "greet"), example("ciao", "bye")})) << text;
    }
    EXPECT_THAT(read(R"({"val": [["a", "x"]], "oos_test": [["b", "oos"]]})"),
                are({example("a", "x", Split::Dev), example("b", "oos", Split::Test)}));
}

TEST_F(JsonFiles, AreRefusedAtTheLineOfTheFault) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"[\n{\"text\": \"a\"},\n{\"text\": \"b\",}\n]",
         "line 3: this is not valid JSON, at character 14"},
        {"[\n{\"text\": \"a\"},\n{\"text\": \"b\"}", "line 3: the JSON ends too soon"},
        {"[\n{\"text\": \"a\"},\n\n{\"text\": \"\"}]", "line 4: the text is empty"},
        {"[\n{\"text\": \"a\",\n\"text\": \"b\"}]", "line 3: the key 'text' is there twice"},
        {R"([{"text": "a"}, {"said": "b"}])", R"(line 1: in item 2, the row has no "text")"},
        {R"({"text": ["a", "b"], "label": ["x"]})", "differ in length"},
        {R"({"name": "a", "files": [1]})", "there is no list of rows"},
        {"```json\n[{\"text\": \"a\"}]\n```", "a code fence above its JSON"},
        {R"([{"text": "", "entities": [{"entity": "a", "startPos": 0, "endPos": 1}]}])",
         "the text is empty"},
        {"[]", "has no rows"}};
    for (const auto& [text, message] : files) EXPECT_THAT(refusalOf(text), HasSubstr(message));
}

TEST_F(JsonFiles, NameNumberedLabelsFromAFileBesideThem) {
    const std::string rows = "{\"text\": \"a\", \"label\": 1}\n{\"text\": \"b\", \"label\": -1}\n";
    const std::vector<std::pair<std::string, std::string>> lists{
        {"label_names.txt", "bye\r\ngreet\r\n"},
        {"intent_names.txt", "bye\ngreet\n\nE-mail\n"},
        {"categories.json", R"(["bye", "greet"])"},
        {"id2label.json", R"({"1": "greet", "0": "bye"})"},
        {"label2id.json", R"({"greet": 1, "bye": 0})"},
        {"dataset_info.json", R"({"features": {"label": {"names": ["bye", "greet"]}}})"}};
    for (const auto& [name, text] : lists) {
        const TemporaryFolder own;
        own.write(name, text);
        EXPECT_THAT(readPath(own.write("a.jsonl", rows)).examples,
                    are({example("a", "greet"), example("b", "")}));
        EXPECT_THAT(warnings, HasSubstr("their names from " + name));
        EXPECT_THAT(readPath(own.write("a.csv", "text,label\na,0\n")).examples,
                    are({example("a", "bye")}));
        EXPECT_THAT(refusalOfPath(own.write("b.csv", "text,label\na,2\n")),
                    HasSubstr("line 2: the label '2' has no name in " + name));
    }
    EXPECT_EQ(read(rows).at(0).intent, "1");
    EXPECT_THAT(warnings, HasSubstr("label_names.txt"));
}

TEST_F(JsonFiles, TakeSlotsFromTokensAndTags) {
    const Example flight = example("fly to [new york](city)", "");
    for (const char* text :
         {R"({"tokens": ["fly", "to", "new", "york"], "ner_tags": ["O", "O", "B-city", "I-city"]})",
          R"({"text": ["fly", "to", "new", "york"], "slots": ["O", "O", "B-city", "L-city"]})",
          R"({"text": "fly to new york", "tags": "O O I-city I-city"})",
          R"({"utt": "fly to new york", "annot_utt": "fly to [city : new york]"})"}) {
        EXPECT_THAT(read(text), are({flight})) << text;
    }
    EXPECT_THAT(
        read(
            R"({"text": "Köln, now", "tokens": ["Köln", ",", "now"], "tags": ["S-city", "O", "O"]})"),
        are({example("[Köln](city), now", "")}));
    EXPECT_THAT(read(R"({"utt": "去上海", "annot_utt": "去 [city : 上海]"})"),
                are({example("去[上海](city)", "")}));
    EXPECT_EQ(read(R"({"text": "a", "tags": ["urgent"]})").at(0).extra, R"({"tags":["urgent"]})");

    const char* numbered = R"({"tokens": ["fly", "to", "new", "york"], "tags": [0, 0, 1, 2]})";
    EXPECT_THAT(refusalOf(numbered), HasSubstr("tag_names.txt"));
    folder.write("tag_names.txt", "O\nB-city\nI-city\n");
    EXPECT_THAT(read(numbered), are({flight}));
    EXPECT_THAT(refusalOf(R"({"tokens": ["a", "b"], "tags": ["O"]})"),
                HasSubstr("2 words but 1 tag"));
}

TEST_F(JsonFiles, InAFolderAreToldFromSettings) {
    folder.write("in/config.json", "{\n\"id\": \"bot\", \"plugins\": [\"a\"]}");
    folder.write("in/label_names.json", R"(["greet"])");
    folder.write("in/test.json", R"([{"sentence": "hi", "label": 0}])");
    EXPECT_THAT(readPath(folder / "in").examples, are({example("hi", "greet", Split::Test)}));
    EXPECT_THAT(warnings, HasSubstr("in: config.json."));
}

TEST_F(JsonFiles, HoldPredictions) {
    options.predictions = true;
    const ReadResult result = readPath(
        folder.write("p", R"([{"text": "a", "label": "x", "prediction": "y", "score": 0.5}])"));
    EXPECT_EQ(result.examples.at(0).intent, "y");
    EXPECT_THAT(result.confidences, ElementsAre(0.5));
    EXPECT_FALSE(result.saysSlots);
}

}  // namespace
}  // namespace tailscope::test
