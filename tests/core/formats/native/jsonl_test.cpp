#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Jsonl = FormatTest;

TEST_F(Jsonl, WritesEveryKeyAndCountsCodePoints) {
    Example row = example("🎵 [Björk](artist)", "play", Split::Test, 4);
    row.id = "a";
    row.segment = Segment::Tail;
    row.context = {{"user", "hi"}};
    row.extra = R"({"n":1})";
    const std::string line =
        R"({"id": "a", "text": "🎵 Björk", "intent": "play", )"
        R"("slots": [{"label": "artist", "start": 2, "end": 7}], "split": "test", "count": 4, )"
        R"("segment": "tail", "context": [{"speaker": "user", "text": "hi"}], "program": null, )"
        R"("extra": {"n":1}})"
        "\n";
    EXPECT_EQ(written({row}, "jsonl"), line);
    EXPECT_THAT(read(line), are({row}));
}

TEST_F(Jsonl, TakesWhatDataFramesWrite) {
    EXPECT_THAT(
        read("\r\n"
             R"({"id":7,"Text":"hi","label":"greet","count":3.0,"slots":null,"split":"Valid"})"
             "\r\n \r\n"),
        are({{.id = "7", .text = "hi", .intent = "greet", .split = Split::Dev, .count = 3}}));
}

TEST_F(Jsonl, KeepsUnknownKeys) {
    const auto rows = read(
        R"({"text": "hi", "by": [1], "extra": {"a": 2}, "slots": [{"label": "x", "start": "0", "end": 1.0, "role": "to"}]})"
        "\n"
        R"({"text": "yo", "a": 1, "extra": {"a": 2}, "context": "chat"})"
        "\n"
        R"({"text": "ho", "my_tags": []})");
    EXPECT_EQ(rows.at(0).extra, R"({"a":2,"by":[1]})");
    EXPECT_EQ(rows.at(0).slots.at(0).extra, R"({"role":"to"})");
    EXPECT_EQ(rows.at(1).extra, R"({"extra":{"a":2},"a":1,"context":"chat"})");
    EXPECT_THAT(warnings, HasSubstr("line 2: the context is not a list"));
    EXPECT_THAT(warnings, HasSubstr("line 3: 'my_tags' is kept as extra"));
}

TEST_F(Jsonl, RefusesWithTheLine) {
    const std::vector<std::pair<std::string, std::string>> lines{
        {R"({"text": "hi",})", "this is not valid JSON, at character 15"},
        {R"({"text": "hi")", "the JSON ends too soon"},
        {R"({"text": "\ud83d"})", "this is not valid JSON"},
        {R"(["hi"])", "this is not an object"},
        {R"({"said": "hi"})", R"(the row has no "text", only said)"},
        {R"({"id": "b", "intent": "x"})", R"(the row has no "text")"},
        {R"({"text": null})", "the text is empty"},
        {R"({"text": "a\u0000"})", "a string holds a NUL"},
        {R"({"text": "a", "text": "b"})", "the key 'text' is there twice"},
        {R"({"text": "a", "intent": [["x"]]})", "'intent' is"},
        {R"({"text": "a", "id": "first"})", "the id 'first' is also on line 1"},
        {R"({"text": "a", "count": 0})", "the count is '0'"},
        {R"({"text": "a", "segment": "middle"})", "'middle' is not a segment"},
        {R"({"text": "a", "segment": "original"})", "the segment is original"},
        {R"({"text": "é", "slots": [{"label": "x", "start": 0, "end": 2}]})",
         "the slot 'x' ends at 2"},
        {R"({"text": "a", "slots": [{"label": "x", "start": 1, "end": 1}]})",
         "the slot 'x' runs from"},
        {R"({"text": "a", "slots": [{"label": "x", "start": -1, "end": 1}]})",
         "a slot has the offset"},
        {R"({"text": "a", "slots": [{"start": 0, "end": 1}]})", "the slots hold"},
        {R"({"text": "a", "x": )" + std::string(100'000, '['), "the JSON is nested more than 500"}};
    for (const auto& [line, message] : lines) {
        EXPECT_THAT(refusalOf(R"({"id": "first", "text": "fine"})"
                              "\n" +
                              line),
                    HasSubstr("rows, line 2: " + message));
    }
}

TEST_F(Jsonl, ReadsPredictionsWithoutText) {
    options.predictions = true;
    const ReadResult result = readPath(folder.write(
        "p",
        R"({"id": "a", "intent": "x", "confidence": 0.25, "slots": [{"label": "s", "start": 1, "end": 3}]})"));
    EXPECT_THAT(result.examples, are({{.id = "a", .intent = "x", .slots = {{"s", {1, 3}}}}}));
    EXPECT_THAT(result.confidences, ElementsAre(0.25));
}

}  // namespace
}  // namespace tailscope::test
