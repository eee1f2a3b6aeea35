#include "core/base/files.h"
#include "core/formats/bio.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

class Seq : public FormatTest {
protected:
    std::filesystem::path make(const std::string& name, std::string_view words,
                               std::string_view tags, std::string_view labels) {
        folder.write(name + "/seq.in", words);
        folder.write(name + "/seq.out", tags);
        folder.write(name + "/label", labels);
        return folder / name;
    }
};

TEST(Tags, FollowSeqevalsDefault) {
    const std::vector<std::pair<const char*, const char*>> cases{
        {"B-x I-x O B-x", "[a b](x) c [d](x)"},
        {"I-x I-x B-x I-y", "[a b](x) [c](x) [d](y)"},
        {"O I-x O I-x", "a [b](x) c [d](x)"},
        {"B-x E-x I-x S-x", "[a b](x) [c](x) [d](x)"},
        {"U-x B-x-y I-x-y L-x-y", "[a](x) [b c d](x-y)"}};
    for (const auto& [tags, marked] : cases) {
        EXPECT_EQ(slotsFromTags(splitOnSpace("a b c d"), tags), example(marked, "").slots) << tags;
    }
}

TEST_F(Seq, SplitsOnRunsOfWhiteSpace) {
    const auto path = make("s", " to  new\tyork \r\n\r\nhi\r\n\r\n", "O B-city  I-city \r\n\r\nO",
                           "fly \n\ngreet");
    const std::vector rows{example("to [new york](city)", "fly"), example("hi", "greet")};
    EXPECT_THAT(readPath(path).examples, are(rows));
    EXPECT_THAT(readPath(path / "seq.in").examples, are(rows));
    EXPECT_THAT(readExamples({path / "label", path / "seq.in", path / "seq.out"}, {}).examples,
                are(rows));
    std::filesystem::remove(path / "seq.out");
    EXPECT_EQ(readPath(path).examples.at(0), example("to new york", "fly"));
}

TEST_F(Seq, ReadsAParentFolderInTheOrderOfSplits) {
    for (const std::string name : {"test", "train", "valid"})
        make("corpus/" + name, name, "O", "x");
    folder.write("corpus/intent_label.txt", "x");
    EXPECT_THAT(readPath(folder / "corpus").examples,
                are({example("train", "x"), example("valid", "x", Split::Dev),
                     example("test", "x", Split::Test)}));
    EXPECT_THAT(warnings, HasSubstr("intent_label.txt"));
}

TEST_F(Seq, RefusesWithTheFileAndTheLine) {
    EXPECT_THAT(refusalOfPath(make("s", "a\nb c\n", "O\nO\n", "x\ny\n")),
                HasSubstr("seq.out, line 2: the text has 2 words but 1 tag"));
    EXPECT_THAT(refusalOfPath(make("s", "a\n", "city\n", "x\n")),
                HasSubstr("seq.out, line 1: 'city' is not a tag"));
    EXPECT_THAT(refusalOfPath(make("s", "a\nb\n", "O\nO\n", "x\n")),
                HasSubstr("label, line 2: this file has 1 line and seq.in has 2"));
    EXPECT_THAT(refusalOfPath(make("s", "a\n", "O\nO\n", "x\n")),
                HasSubstr("seq.out, line 2: this file has 2 lines"));
    EXPECT_THAT(refusalOfPath(make("s", "\nb\n", "\nO\n", "x\ny\n")),
                HasSubstr("seq.in, line 1: the text is empty"));
}

TEST_F(Seq, CutsTokensAtSlotEdgesAndWarnsOfLosses) {
    Example row = example("at [7](start hour)am", "set", Split::Test, 5);
    row.slots.push_back({"time", {3, 6}});
    const Dataset dataset{.examples = {example("hi", "greet"), row}};
    writeExamples(dataset, {.format = "seq"}, folder / "out", task());
    EXPECT_EQ(readFile(folder / "out/train/seq.in"), "hi\n");
    EXPECT_EQ(readFile(folder / "out/test/seq.in"), "at 7 am\n");
    EXPECT_EQ(readFile(folder / "out/test/seq.out"), "O B-start_hour O\n");
    EXPECT_THAT(warnings,
                HasSubstr("counts (1 row), overlapping or blank slots (1 row), the spacing "
                          "of the text (1 row) or white space in labels (1 row)"));

    writeExamples(dataset, {.format = "seq", .split = Split::Train}, folder / "one", task());
    EXPECT_EQ(readFile(folder / "one/label"), "greet\n");
    EXPECT_EQ(warnings, "");
}

TEST_F(Seq, IsAFolder) {
    EXPECT_THAT([this] { written({}, "seq"); }, refusedWith("--output"));
    EXPECT_THAT([this] { writeExamples({}, {.format = "seq"}, folder.write("file", "")); },
                refusedWith("is a folder"));
    EXPECT_THAT([this] { writeExamples({}, {.format = "csv"}, folder.path()); },
                refusedWith("is a file"));
}

TEST_F(Seq, SnipsSurvivesEveryFormat) {
    TAILSCOPE_NEEDS_CORPORA();
    const Dataset snips{.examples = readPath(corpora() / "snips").examples};
    EXPECT_EQ(snips.rowsOf(Split::Train).size(), 13'084);
    for (const FormatInfo& format : formatTable()) {
        if (!format.exports) continue;
        if (format.name == "smcalflow") continue;       // It holds no intents.
        if (format.name.starts_with("rasa")) continue;  // It groups rows by intent.
        writeExamples(snips, {.format = format.name}, folder / format.name, task());
        EXPECT_EQ(warnings, "");
        EXPECT_TRUE(readPath(folder / format.name).examples == snips.examples) << format.name;
    }
}

}  // namespace
}  // namespace tailscope::test
