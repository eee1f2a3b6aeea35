// CoNLL, TOP and HWU.

#include "core/formats/logs/log.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Conll = FormatTest;
using Top = FormatTest;
using Hwu = FormatTest;

TEST_F(Conll, GivesTheSameRowInEveryLayout) {
    for (const char* text :
         {"# intent = fly\nto\tO\nnew\tB-city\nyork\tI-city\n",
          "# intent: fly\r\nto O\r\nnew  B-city\r\nyork E-city",
          "-DOCSTART- -X- O\n\n#intent=fly\nto TO O\nnew JJ B-city\nyork NN L-city\n\n\n",
          "1\tto\tfly\tO\n2\tnew\tfly\tI-city\n3\tyork\tfly\tI-city\n",
          "to O\nnew B-city\nyork I-city\nfly\n\n",
          "token\ttag\n# intent = fly\nto\tO\t\nnew york\tU-city\t\n"}) {
        EXPECT_THAT(read(text), are({example("to [new york](city)", "fly")})) << text;
    }
}

TEST_F(Conll, KeepsTheSpacingOfItsTextComment) {
    EXPECT_THAT(
        read("# text = plan O\nplan O\nO O\n\n# text = 7am #1?\n7\tB-hour\nam\tO\n#1\tO\n?\tO\n"),
        are({example("plan O", ""), example("[7](hour)am #1?", "")}));
    EXPECT_THAT(read("# text = Don't\ndo\tO\nnot\tO\n"),
                are({{.text = "do not", .extra = R"({"original_text":"Don't"})"}}));
    EXPECT_THAT(warnings, HasSubstr("line 1: the text is not made of its tokens"));
}

TEST_F(Conll, IsRefusedAtTheLineOfTheFault) {
    EXPECT_THAT(refusalOf("a\tO\nb\tO\n\nc\tcity\n"),
                HasSubstr("line 4: 'c city' is not a token and a tag"));
    EXPECT_THAT(refusalOf("a\tO\nb\nc\tO\n"), HasSubstr("line 3: the line above has no tag"));
    EXPECT_THAT(refusalOf("a\tO\n\n# text = b\n\n# text = c\nc\tO\n"),
                HasSubstr("line 5: 'text' is given twice"));
}

TEST_F(Conll, IsWrittenPlainly) {
    Example row = example("at [7](hour)am", "wake", Split::Test, 3);
    row.extra = R"({"id":"4","text-en":"x"})";
    const std::string text = written({row}, "conll");
    EXPECT_EQ(text,
              "# id = 4\n# text-en = x\n# text = at 7am\n# intent = wake\n# split = test\n"
              "# count = 3\nat\tO\n7\tB-hour\nam\tO\n\n");
    EXPECT_THAT(read(text), are({row}));
}

TEST_F(Conll, TakesTheDocumentMarkInsideARowAsAToken) {
    const Example row = example("[-DOCSTART-](mark)", "quote");
    EXPECT_THAT(read(written({row}, "conll")), are({row}));
}

TEST_F(Conll, HoldsPredictions) {
    options.predictions = true;
    const ReadResult result =
        readPath(folder.write("p", "# intent = a\n# confidence = 0.5\nhi\tO\n"));
    EXPECT_THAT(result.confidences, ElementsAre(0.5));
    EXPECT_TRUE(result.saysSlots);
}

TEST_F(Conll, IsNeitherALogNorATableWithTags) {
    EXPECT_FALSE(isPlainlyLog(folder.write("a.txt", "fly O\nhome B-city\n"), {}));
    EXPECT_THAT(read("text\tintent\tslots\nhome\tgo\tB-city\nnow\tgo\tO\n"),
                are({example("[home](city)", "go"), example("now", "go")}));
}

TEST_F(Top, GivesTheOuterIntentAndItsSlots) {
    const auto rows = read(
        "\"it's\t\" it 's\t[IN:A \" [SL:B it 's ] ]\n[IN:GO to [SL:TO [IN:HOME [SL:WHO my ] house "
        "] ] ]\n");
    EXPECT_EQ(rows.at(0).text, "\" it 's");
    EXPECT_EQ(rows.at(0).extra, R"({"column 1":"\"it's"})");
    EXPECT_THAT(rows.at(1).slots, ElementsAre(Slot{"TO", {3, 11}}));
    EXPECT_THAT(rows.at(1).extra, HasSubstr("[SL:WHO my ]"));
    EXPECT_THAT(warnings, HasSubstr("line 2: the tree is nested"));
    for (const char* text : {"utterance\tsemantic_parse\nup at 6\t[IN:SET [SL:AT at 6 ] ]\n",
                             "[IN:SET up [SL:AT at 6]]"}) {
        EXPECT_THAT(read(text), are({example("up [at 6](AT)", "SET")})) << text;
    }
}

TEST_F(Top, RefusesBrokenTrees) {
    for (const char* tree : {"[IN:A b", "[IN:A b ] ]", "[IN:A [SL:B ] c ]", "[IN: b ]", "b"}) {
        EXPECT_THAT(refusalOf(std::string("[IN:A a ]\n") + tree), HasSubstr("line 2: ")) << tree;
    }
}

TEST_F(Hwu, JoinsScenarioAndIntent) {
    const auto rows =
        read("scenario;intent;answer_annotation\nalarm;set;\"[sic] at [time : 6:30]\"\n");
    EXPECT_THAT(rows, are({{.text = "[sic] at 6:30",
                            .intent = "alarm_set",
                            .slots = {{"time", {9, 13}}},
                            .extra = R"({"scenario":"alarm"})"}}));
    EXPECT_THAT(refusalOf("Intent,Answer Annotation\nset,at [time : six\n"),
                HasSubstr("line 2: the slot 'time' never closes"));
}

}  // namespace
}  // namespace tailscope::test
