// Choosing columns, and what a preview is told of them.

#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Columns = FormatTest;
using Fields = std::map<std::string, std::string>;

TEST_F(Columns, CanBeChosenOrTurnedOffInTablesAndJson) {
    for (const char* text : {"text,intent,Hits,split\nhi,greet,3,north\n",
                             R"({"text": "hi", "intent": "greet", "Hits": 3, "split": "north"})"}) {
        options.columns = {{"count", "hits"}, {"split", ""}};
        const ReadResult result = readPath(folder.write("rows", text));
        EXPECT_THAT(
            result.examples,
            are({{.text = "hi", .intent = "greet", .count = 3, .extra = R"({"split":"north"})"}}));
        EXPECT_THAT(result.sources.at(0).columns, ElementsAre("text", "intent", "Hits", "split"));
        EXPECT_EQ(result.sources.at(0).fields,
                  (Fields{{"text", "text"}, {"intent", "intent"}, {"count", "Hits"}}));

        options.columns["count"] = "Hit";
        EXPECT_THAT(refusalOf(text), HasSubstr("Did you mean 'Hits'?"));
        options.columns = {{"cuont", "Hits"}};
        EXPECT_THAT(refusalOf(text), HasSubstr("Did you mean 'count'?"));
    }
}

TEST_F(Columns, GoByNumberWithoutAHeader) {
    const auto watson = folder.write("rows", "good day,greet\n\"well, bye\",bye\n");
    EXPECT_EQ(readPath(watson).sources.at(0).fields,
              (Fields{{"text", "column 1"}, {"intent", "column 2"}}));
    options.textColumn = "column 2";
    EXPECT_THAT(readPath(watson).examples,
                are({example("greet", "good day"), example("bye", "well, bye")}));
    options = {
        .textColumn = "column 3", .intentColumn = "column 1", .columns = {{"count", "column 2"}}};
    EXPECT_THAT(read("greet,4,good day\n"), are({example("good day", "greet", Split::Train, 4)}));
}

TEST_F(Columns, CanHoldAnotherToolsEntities) {
    options.columns = {{"slots", "spans"}};
    EXPECT_THAT(read(R"({"text": "to Oslo", "spans": [{"type": "city", "start": 3, "end": 7}]})"),
                are({example("to [Oslo](city)", "")}));
}

}  // namespace
}  // namespace tailscope::test
