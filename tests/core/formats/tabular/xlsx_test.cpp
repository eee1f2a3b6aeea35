#include "tests/core/formats/reading.h"
#include "tests/core/formats/tabular/workbook.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Xlsx = FormatTest;

const std::string header = sheetRow({"Utterance", "Intent"});

TEST_F(Xlsx, ReadsCellsAsTheyAreShown) {
    const std::string sheet = R"(
        <row r="2"><c r="B2" t="str"><v>My phrases</v></c></row>
        <row r="4"><c r="B4" t="s"><v>0</v></c><c r="C4" t="s"><v>1</v></c><c r="Z4" s="1"/></row>
        <row r="5"><c r="B5" t="s"><v>2</v></c><c r="C5" t="b"><v>1</v></c></row>
        <row r="6"><c r="B6"><f>1-0.07</f><v>0.93000000000000005</v></c></row>
        <row r="9"><c r="B9" t="s"><v>3</v></c></row>
        <mergeCell ref="C5:C6"/>)";
    const std::string strings =
        "<si><t>text</t></si><si><t>intent</t></si>"
        "<si><r><t>上</t></r> <r><t>海</t></r><rPh><t>guide</t></rPh></si>"
        "<si><t>a &amp;_x000A__x005F_x0041_</t></si>";
    EXPECT_THAT(
        read(workbook({{"One", sheet}}, strings)),
        are({example("上海", "TRUE"), example("0.93", "TRUE"), example("a &\n_x0041_", "")}));
    EXPECT_THAT(warnings, HasSubstr("sheet 'One', line 2: a title"));
}

TEST_F(Xlsx, TakesTheSheetWithATableUnlessTold) {
    const auto book =
        folder.write("in/book.xlsx", workbook({{"About", sheetRow({"Ask Kim"})},
                                               {"Phrases", header + sheetRow({"hi", "greet"})},
                                               {"Test", sheetRow({"so long", "bye"})}}));
    const ReadResult result = readPath(folder / "in");
    EXPECT_THAT(result.examples, are({example("hi", "greet")}));
    EXPECT_THAT(result.sources.at(0).parts, ElementsAre("About", "Phrases", "Test"));
    EXPECT_EQ(result.sources.at(0).part, "Phrases");
    EXPECT_THAT(result.sources.at(0).columns, ElementsAre("Utterance", "Intent"));
    EXPECT_THAT(warnings, HasSubstr("Only Phrases was read"));
    options.part = "test";
    EXPECT_THAT(readPath(book).examples, are({example("so long", "bye", Split::Test)}));
    options.part = "About";
    EXPECT_THAT(refusalOfPath(book), HasSubstr("sheet 'About', line 1: no column is called text"));
    options.part = "Phrase";
    EXPECT_THAT(refusalOfPath(book), HasSubstr("Did you mean 'Phrases'?"));
}

TEST_F(Xlsx, RefusesDamage) {
    EXPECT_THAT(refusalOf(workbook({{"A", header + "<row>"}})),
                HasSubstr("damaged: mismatched tag"));
    EXPECT_THAT(refusalOf(workbook({{"A", header + "<row><c t='s'><v>7</v></c></row>"}})),
                HasSubstr("line 2: a cell's text is missing"));
    EXPECT_THAT(refusalOf(workbook({{"A", header + sheetRow({"", "greet"})}})),
                HasSubstr("line 2: the text is empty"));
    EXPECT_THAT(refusalOf(zipped({{"xl/workbook.xml", "<workbook/>"}})), HasSubstr("is damaged"));
}

}  // namespace
}  // namespace tailscope::test
