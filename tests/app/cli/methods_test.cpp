#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST_F(Cli, AStudyOfMethodsGivesThePapersTables) {
    folder.write(
        "s.yaml",
        "name: s\ndataset: sample\nmethods: [dmg++, aggregate]\nepochs: 1\nkeep-weights: true\n");
    EXPECT_THAT(run({"study", "s.yaml"}).output,
                AllOf(HasSubstr("Semantic accuracy and slot F1"), HasSubstr("random masks"),
                      HasSubstr("Segment probe"), HasSubstr("M3")));

    const auto methods = json({"segments", "sample"})["methods"];
    ASSERT_EQ(methods.size(), 2U);
    EXPECT_EQ(methods[0]["baseline"], true);
    const std::string plain = methods[0]["runs"][0]["run"];
    const std::string masked = methods[1]["runs"][0]["run"];
    EXPECT_EQ(methods[1]["against_baseline"]["tail"]["delta"],
              json({"compare", plain, masked})["segments"]["tail"]["delta"]);

    const auto masks = json({"masks", masked, "play some jazz"});
    EXPECT_EQ(masks["masks"]["m1"], methods[1]["runs"][0]["masks"]["m1"]);
    EXPECT_EQ(masks["map"].size(), 754U);
    ASSERT_EQ(masks["tokens"].size(), 3U);
    EXPECT_NE(masks["tokens"][0]["tail"], masks["tokens"][2]["tail"]);
    EXPECT_THAT(refusal({"masks", plain, "play"}), HasSubstr("no slot masks"));
}

TEST_F(Cli, TablesMarkRealDifferencesAndEscapeNames) {
    std::string gold = "text,intent\n";
    std::string few = gold;
    std::string many = gold;
    for (int row = 0; row < 40; ++row) {
        const std::string text = "row " + std::to_string(row);
        gold += text + ",a\n";
        few += text + (row < 6 ? ",b\n" : ",a\n");
        many += text + (row < 30 ? ",b\n" : ",a\n");
    }
    json({"import", folder.write("test.csv", gold), "--name", "d"});
    json({"score", "d", "--predictions", "test.csv"});
    json({"score", "d", "--predictions", folder.write("few_|%.csv", few)});
    // Six broken rows have p = 0.031, which stands alone and falls among more comparisons.
    EXPECT_THAT(run({"segments", "d", "--format", "markdown"}).output,
                HasSubstr("| few\\_\\|%.csv | 1 | 85.0 ▼ |"));
    json({"score", "d", "--predictions", folder.write("many.csv", many)});
    few.replace(few.find("row 6,a"), 7, "row 6,c").replace(few.find("row 0,b"), 7, "row 0,a");
    json({"score", "d", "--predictions", folder.write("=other.csv", few)});
    EXPECT_THAT(run({"segments", "d", "--format", "csv"}).output,
                AllOf(HasSubstr("'=other.csv,1,85.0\n"), HasSubstr("many.csv,1,25.0 ▼")));
    EXPECT_THAT(run({"segments", "d", "--format", "latex"}).output,
                HasSubstr("few\\_\\textbar{}\\%.csv & 1 & 85.0 \\\\"));
}

}  // namespace
}  // namespace tailscope::test
