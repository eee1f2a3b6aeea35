#include "core/present/table.h"

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

const Table scores{.columns = {"intent", "n>"},
                   .rows = {{"a|b_<i>", "1,200"}, {"=日本", "7"}},
                   .title = "Scores",
                   .note = "5% off."};

TEST(ResultTable, LinesUpWideCharactersInATerminal) {
    EXPECT_EQ(scores.render(), "Scores\nintent       n\na|b_<i>  1,200\n=日本        7\n5% off.\n");
}

TEST(ResultTable, KeepsUsersTextAsTextInEveryFormat) {
    EXPECT_EQ(scores.render(TableFormat::Markdown),
              "**Scores**\n\n| intent | n |\n| --- | ---: |\n| a\\|b\\_\\<i\\> | 1,200 |\n"
              "| =日本 | 7 |\n\n5% off.\n");
    EXPECT_EQ(scores.render(TableFormat::Csv), "intent,n\na|b_<i>,\"1,200\"\n'=日本,7\n");
    EXPECT_THAT(
        scores.render(TableFormat::Latex),
        ::testing::HasSubstr("{lr}\n\\hline\nintent & n \\\\\n\\hline\n"
                             "a\\textbar{}b\\_\\textless{}i\\textgreater{} & 1,200 \\\\\n"));
    EXPECT_THAT(
        scores.render(TableFormat::Html),
        ::testing::HasSubstr(R"(<td dir="auto">a|b_&lt;i&gt;</td><td class="number">1,200)"));
    EXPECT_EQ((Table{{"a"}, {{"x\x1b[2J\ny"}}}.render()), "a\nx [2J y\n");
}

}  // namespace
}  // namespace tailscope::test
