// A workbook's cells are read as Excel shows them.

#include "core/io/table/cell_format.h"

#include "tests/core/formats/reading.h"
#include "tests/core/formats/tabular/workbook.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using Cells = FormatTest;

TEST_F(Cells, HaveTheirNumberFormat) {
    CellFormats formats;
    formats.define(164, "dd.mm.yyyy");
    formats.define(165, "00000");
    for (const std::size_t format : {0, 14, 9, 20, 164, 165, 4}) formats.addStyle(format);
    EXPECT_EQ(formats.show(7, 0), "");
    EXPECT_EQ(formats.show(45292, 1), "2024-01-01");
    EXPECT_EQ(formats.show(0.25, 2), "25%");
    EXPECT_EQ(formats.show(0.75, 3), "18:00");
    EXPECT_EQ(formats.show(45351, 4), "29.02.2024");
    EXPECT_EQ(formats.show(501, 5), "00501");
    EXPECT_EQ(formats.show(1234.5, 6), "1,234.50");

    CellFormats mac(true);
    mac.addStyle(14);
    EXPECT_EQ(mac.show(1, 0), "1904-01-02");
}

TEST_F(Cells, AFormulaWithNoValueIsNamed) {
    const std::string refusal = refusalOf(workbook(
        {{"rows", sheetRow({"text", "intent"}) + sheetRow({"hi", "a"}) +
                      "<row><c t='inlineStr'><is><t>yo</t></is></c><c><f>B2</f></c></row>"}}));
    EXPECT_THAT(refusal + warnings, HasSubstr("formula"));
}

TEST_F(Cells, AWorkbookIsFoundThroughItsRelationships) {
    const auto links = [](const std::string& type, const std::string& target) {
        return "<Relationships><Relationship Id='a' Type='x/" + type + "' Target='" + target +
               "'/></Relationships>";
    };
    const std::string bytes =
        zipped({{"[Content_Types].xml", "<Types/>"},
                {"_rels/.rels", links("officeDocument", "xl/book.xml")},
                {"xl/book.xml", "<workbook><sheet name='rows' r:id='a'/></workbook>"},
                {"xl/_rels/book.xml.rels", links("worksheet", "rows.xml")},
                {"xl/rows.xml", "<worksheet>" + sheetRow({"text", "intent"}) +
                                    sheetRow({"hi", "a"}) + "</worksheet>"}});
    EXPECT_THAT(readPath(folder.write("a.xlsx", bytes)).examples, are({example("hi", "a")}));
}

}  // namespace
}  // namespace tailscope::test
