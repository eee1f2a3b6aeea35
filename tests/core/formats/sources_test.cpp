#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using Sources = FormatTest;

TEST_F(Sources, ABrokenJsonFileOfRowsIsRefusedAndNotSkipped) {
    folder.write("bot/train.json", R"([{"text": "hi", "intent": "greet"}])");
    folder.write("bot/test.json", R"([{'id': 1, "text": "hey", "intent": "greet"}])");
    EXPECT_THAT(refusalOfPath(folder / "bot"), ::testing::HasSubstr("test.json, line 1"));
}

TEST_F(Sources, TakeTheSplitFromWholeWordsOfNearNames) {
    const std::vector<std::pair<const char*, Split>> names{
        {"test.csv", Split::Test},           {"nlu_Test2.csv", Split::Test},
        {"botTestSet.csv", Split::Test},     {"en.valid.csv", Split::Dev},
        {"eval/rows.csv", Split::Dev},       {"test_set/rows.csv", Split::Test},
        {"test/train.csv", Split::Train},    {"latest.csv", Split::Train},
        {"devices.csv", Split::Train},       {"dev/bot/rows.csv", Split::Train},
        {"test_bot/rows.csv", Split::Train}, {"train_and_test.csv", Split::Train}};
    for (const auto& [name, split] : names) {
        EXPECT_EQ(readPath(folder.write(name, "text\nhi\n")).examples.at(0).split, split) << name;
    }
}

TEST_F(Sources, PreferTheOptionThenTheRowThenTheName) {
    const auto file = folder.write("test.csv", "text,intent,split\na,x,dev\nb,x,\n");
    EXPECT_THAT(readPath(file).examples,
                are({example("a", "x", Split::Dev), example("b", "x", Split::Test)}));
    options.split = Split::Train;
    EXPECT_THAT(readPath(file).examples, are({example("a", "x"), example("b", "x")}));
    EXPECT_THAT(warnings, HasSubstr("line 2: the row's own split was replaced by train"));
}

TEST_F(Sources, AFolderGivesItsFilesOnce) {
    folder.write("all/test.jsonl", R"({"text": "b", "intent": "x"})");
    const auto train = folder.write("all/train.csv", "text,intent\na,x\n");
    folder.write("all/dev.csv", "text,intent\n");
    EXPECT_THAT(readExamples({folder / "all/", train}, {}, task()).examples,
                are({example("a", "x"), example("b", "x", Split::Test)}));
    EXPECT_THAT(warnings, HasSubstr("train.csv was named twice"));
    EXPECT_THAT(warnings, HasSubstr("dev.csv has no rows"));
}

TEST_F(Sources, PaperworkIsKnownByItsWholeName) {
    folder.write("bot/README.md", "A bot.\n");
    folder.write("bot/LICENSE", "MIT\n");
    folder.write("bot/licensing/a.csv", "text,intent\na,x\n");
    folder.write("bot/notice_period.csv", "text,intent\nb,y\n");
    EXPECT_THAT(readPath(folder / "bot").examples, are({example("a", "x"), example("b", "y")}));
    EXPECT_EQ(warnings, "");
}

TEST_F(Sources, AreRefusedByName) {
    EXPECT_THAT(refusalOfPath(folder / "missing.csv"), HasSubstr("no file or folder"));
    folder.write("rasa/nlu.yml", "nlu:\n");
    EXPECT_THAT(refusalOfPath(folder / "rasa"), HasSubstr("only nlu.yml"));
    const auto first = folder.write("two/a.csv", "id,text\n1,a\n");
    folder.write("two/b.csv", "id,text\n2,b\n1,c\n");
    EXPECT_THAT(refusalOfPath(folder / "two"),
                HasSubstr("b.csv, line 3: the id '1' is also on line 2 of " + first.string()));
    options.format = "seq";
    EXPECT_THAT(refusalOfPath(first), HasSubstr("not in the format seq"));
    options.format = "jsonll";
    EXPECT_THAT(refusalOfPath(first), HasSubstr("Did you mean 'jsonl'?"));
}

TEST_F(Sources, ReportProgressAndStop) {
    std::string bytes = "text,intent\n";
    for (int row = 0; row < 20'000; ++row) bytes += "hi,greet\n";
    std::stop_source stop;
    double reached = 0;
    const Task stopsHalfway{.stop = stop.get_token(), .onProgress = [&](const Progress& progress) {
                                reached = progress.fraction.value();
                                if (reached > 0.5) stop.request_stop();
                            }};
    EXPECT_THROW(readExamples({folder.write("rows", bytes)}, {}, stopsHalfway), Stopped);
    EXPECT_NEAR(reached, 0.6, 0.1);

    const Dataset dataset{.examples = {example("hi", "greet")}};
    EXPECT_THROW(writeExamples(dataset, {.format = "csv"}, folder / "out/a.csv", stopsHalfway),
                 Stopped);
    EXPECT_TRUE(std::filesystem::is_empty(folder / "out"));
}

}  // namespace
}  // namespace tailscope::test
