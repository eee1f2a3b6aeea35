#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Table = FormatTest;

TEST_F(Table, GivesTheSameRowsHoweverItWasSaved) {
    const std::vector rows{example("hi, you", "greet", Split::Train, 3), example("bye", "leave")};
    for (const char* bytes : {
             "text,intent,count\n\"hi, you\",greet,3\nbye,leave,1\n",
             "text;intent;count\rhi, you;greet;3,0\rbye;leave;",
             "Utterance\tGolden Intent\tCOUNT\r\nhi, you\tgreet\t3\r\n\r\n  \r\nbye\tleave\r\n",
             "sep=|\nquery|label|count\nhi, you|greet|3\nbye|leave|1\n",
             "\"sep=;\"\r\ntext;intent;count\r\nhi, you;greet;3\r\nbye;leave;1\r\n;;\r\n",
             ",text,intent,count\n0,\"hi, you\",greet,3.0\n1,bye,leave,1.0\n",
             ",Unnamed: 0,text,intent,count\n0,7,\"hi, you\",greet,3\n1,8,bye,leave,1\n",
             "count, intent, text\n3, greet, \"hi, you\"\n1, leave, bye\n",
             "text ,intent ,count ,\n\"hi, you\",greet ,3,\nbye,leave,1,\n",
             "Report,May\n# by us\n,,\ntext,intent,count\n\"hi, "
             "you\",greet,3\nbye,leave,1\nTotal,,4\n",
             "text,intent,count\n\"hi, you\",greet,3\n\ufefftext,intent,count\nbye,leave,1\n",
         }) {
        EXPECT_THAT(read(bytes), are(rows)) << bytes;
    }
}

TEST_F(Table, TellsOfWhatItSkipsOrAlters) {
    read("Report\n,text,intent\n0,hi,greet \n# note\n1,bye,leave\n");
    EXPECT_THAT(warnings, HasSubstr("line 1: a title above the table was skipped"));
    EXPECT_THAT(warnings, HasSubstr("line 3 and 1 more: the row number"));
    EXPECT_THAT(warnings, HasSubstr("line 4: a comment was skipped"));
    read("text\tintent\n\"hi\tgreet\n5\"\tsize\n");
    EXPECT_THAT(warnings, HasSubstr("line 2: a cell in quotes holds lines that look like rows"));
    read("text,intent\nhi,greet\n");
    EXPECT_EQ(warnings, "");
}

TEST_F(Table, ReportsFormatAndEncoding) {
    options.encoding = "windows-1252";
    const ReadResult result = readPath(folder.write("a.csv", "text\tintent\nT\xfcr\tdoor\n"));
    EXPECT_THAT(result.sources,
                ElementsAre(::testing::FieldsAre(folder / "a.csv", "tsv", "windows-1252", 1,
                                                 ::testing::_, ::testing::_, ::testing::_, "")));
}

TEST_F(Table, ReadsTwoColumnsWithoutAHeader) {
    const std::vector rows{example("where is it", "query"), example("stop that", "stop"),
                           example("when is it", "query")};
    EXPECT_THAT(read("where is it,query\nstop that,stop\nwhen is it,query\n"), are(rows));
    EXPECT_THAT(warnings, HasSubstr("line 1: there is no header"));
    EXPECT_THAT(read("query\twhere is it\nstop\tstop that\nquery\twhen is it\n"), are(rows));
    EXPECT_THAT(read("Our phrases,\n,\n# new\nstop that,stop\n"), are({rows[1]}));
    EXPECT_EQ(read("stop that,stop\nwhere is it,query\nhelp me,help\n").size(), 3);
}

TEST_F(Table, DoesNotMistakeOtherTextForTwoColumns) {
    for (const char* bytes : {"hi, how are you\nwell, not so bad\n", "hi there\nyes,please\nbye\n",
                              "1,hi there\n2,see you\n", "wording,intent\nhi,greet\n"}) {
        EXPECT_THAT(refusalOf(bytes), HasSubstr("no column is called text")) << bytes;
    }
}

TEST_F(Table, ReadsOneColumnWithItsCommas) {
    EXPECT_THAT(read("text\nhi, you\nbye\n"), are({example("hi, you", ""), example("bye", "")}));
    EXPECT_THAT(warnings, HasSubstr("no labels"));
}

TEST_F(Table, MapsColumnsByOption) {
    options = {.textColumn = "Frage", .intentColumn = "absicht"};
    EXPECT_EQ(read("text;Frage;Absicht\nx;hallo;greet\n").at(0),
              (Example{.text = "hallo", .intent = "greet", .extra = R"({"text":"x"})"}));
    EXPECT_THAT(refusalOf("text,intent\nhi,greet\n"), HasSubstr("no column is called 'Frage'"));
    EXPECT_THAT(refusalOf("Frage,Absich\nhi,greet\n"), HasSubstr("Did you mean 'Absich'?"));
}

TEST_F(Table, KeepsQuotesThatQuoteNothing) {
    EXPECT_THAT(read("text\tintent\n\"Help\" by them\tplay\na 7\" single\tbuy\n"),
                are({example("\"Help\" by them", "play"), example("a 7\" single", "buy")}));
}

TEST_F(Table, ReadsSlotsAsJsonPythonOrTags) {
    for (const std::string cell : {R"("[{""label"": ""city"", ""start"": 2, ""end"": 6}]")",
                                   R"("[{'label': 'city', 'start': 2, 'end': 6}]")", "O B-city"}) {
        EXPECT_THAT(read("text,intent,slots\n→ Köln,go," + cell),
                    are({example("→ [Köln](city)", "go")}));
    }
}

TEST_F(Table, WritesUnknownColumnsBack) {
    const std::string bytes =
        "id,text,intent,split,count,Owner,category\na,hi,greet,train,1,,chat\nb,bye,leave,dev,2,"
        "Ann,\n"
        "c,yo,greet,test,1,Bo,chat\n";
    const auto rows = read(bytes);
    EXPECT_EQ(rows.at(2).extra, R"({"Owner":"Bo","category":"chat"})");
    EXPECT_EQ(written(rows, "csv"), bytes);
}

TEST_F(Table, KeepsATeamsOwnSegmentAndContext) {
    EXPECT_EQ(read("text,intent,segment,context\nhi,greet,retail,billing\n").at(0).extra,
              R"({"segment":"retail","context":"billing"})");
    EXPECT_THAT(warnings, HasSubstr("the segment is not head"));
}

TEST_F(Table, GuardsFormulasReversibly) {
    const std::vector rows{example("=1+1", "@sum"), example("'-5", "+"), example("'tis", "é")};
    const std::string bytes = written(rows, "csv");
    EXPECT_EQ(bytes,
              "\ufeffid,text,intent,split,count\n,'=1+1,'@sum,train,1\n,''-5,'+,train,1\n,'tis,é,"
              "train,1\n");
    EXPECT_THAT(read(bytes), are(rows));
}

TEST_F(Table, ReadsCountsAsPeopleWriteThem) {
    for (const std::string count :
         {"1200", "1200.0", "1,200", "1 200", "1.200E+03", "1,200.00", "1.200,0"}) {
        EXPECT_EQ(read("text;intent;count\nhi;greet;" + count).at(0).count, 1200) << count;
    }
    for (const std::string count : {"0", "-1", "2.5", "1.200", "many", "nan", "1e30", "1,20"}) {
        EXPECT_THAT(refusalOf("text;intent;count\nhi;greet;" + count),
                    HasSubstr("line 2: the count"));
    }
}

TEST_F(Table, RefusesWithTheLine) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"text,intent\n\"two\nlines\",a\nhi, you,greet\n", "line 4: the row has 3 cells"},
        {"text,intent\nhi,greet\nbye\n", "line 3: the row has 1 cell "},
        {"text,intent\n ,greet\n", "line 2: the text is empty"},
        {"text,intent\n\"hi,greet\n\"bye, you\",leave\n", "line 2: a quote opens here"},
        {"text,intent,text\na,b,c\n", "line 1: two columns are called 'text'"},
        {"id,text\n7,hi\n8,yo\n7,bye\n", "line 4: the id '7' is also on line 2"},
        {"text,split\nhi,later\n", "line 2: 'later' is not a split"},
        {"text,slots\nhi,city\n", "line 2: the slots hold"},
        {"text\n" + std::string(100'001, 'a'), "line 2: the text is longer than 100,000"},
        {"text,intent\n" + std::string(20'000, ','), "line 2: the row has more than 20,000"},
        {"text,intent\n", "has no rows"},
        {"", "has no rows"}};
    for (const auto& [bytes, message] : files) EXPECT_THAT(refusalOf(bytes), HasSubstr(message));
}

TEST_F(Table, ReadsPredictions) {
    const auto file = folder.write(
        "p", "text;intent;Predicted intent;Confidence\na;gold;x;0,5\nb;gold;y;75%\nc;gold;;\n");
    EXPECT_EQ(readPath(file).examples.at(0).intent, "gold");
    EXPECT_THAT(readPath(file).confidences, ElementsAre());
    options.predictions = true;
    const ReadResult result = readPath(file);
    EXPECT_EQ(result.examples.at(0).intent, "x");
    EXPECT_EQ(result.examples.at(2).intent, "");
    EXPECT_THAT(result.confidences, ElementsAre(0.5, 0.75, std::nullopt));
    EXPECT_THAT(read("id,prediction\n7,x\n"), are({{.id = "7", .intent = "x"}}));
    EXPECT_THAT(refusalOf("id,pred,confidence\n7,x,high\n"), HasSubstr("line 2: the confidence"));
}

TEST_F(Table, LabelsThatLookTheSameAreTheSame) {
    EXPECT_THAT(read("text,intent\na, café\nb,cafe\u0301\u00a0\nc,\u200bcafé\n"),
                are({example("a", "café"), example("b", "café"), example("c", "café")}));
    EXPECT_THAT(
        read(
            R"({"text": "to Oslo now", "intent": "fly ", "slots": [{"label": " city", "start": 2, "end": 8}]})"),
        are({example("to [Oslo](city) now", "fly")}));
}

TEST_F(Table, NamesExcelsErrorValues) {
    read("text,intent\n#NAME?,agree\nyes,agree\n");
    EXPECT_THAT(warnings, HasSubstr("#NAME?"));
}

TEST_F(Table, ALineBreakInACellIsNoWarning) {
    read("text,intent\n\"where is\nmy card\",card\nhi,greet\n");
    EXPECT_EQ(warnings, "");
}

TEST_F(Table, TestFilesHaveManyNames) {
    for (const char* name :
         {"tests.csv", "TestSet.csv", "holdout.csv", "held-out.csv", "tests/rows.csv"})
        EXPECT_EQ(readPath(folder.write(name, "text,intent\nhi,a\n")).examples.at(0).split,
                  Split::Test)
            << name;
    EXPECT_EQ(readPath(folder.write("contests.csv", "text,intent\nhi,a\n")).examples.at(0).split,
              Split::Train);
    EXPECT_THAT(read("text,intent,training\nhi,a,true\nyo,a,false\n"),
                are({example("hi", "a"), example("yo", "a", Split::Test)}));
}

}  // namespace
}  // namespace tailscope::test
