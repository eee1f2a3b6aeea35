#include <QComboBox>
#include <QLabel>
#include <fmt/format.h>

#include "core/workbench/runs.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr int rowsPerIntent = 30;

class ComparePage : public WindowTest {
protected:
    ComparePage() { importFile("bot.csv", table("text,intent,split\n", "{},{},test\n", 0, 0)); }

    /// Every row, with that many of the first of each intent under the other one.
    static std::string table(std::string header, std::string_view line, int wrongBooks,
                             int wrongCancels) {
        for (int number = 0; number < rowsPerIntent; ++number) {
            const auto add = [&](const std::string& text, const std::string& intent) {
                header += fmt::vformat(line, fmt::make_format_args(text, intent));
            };
            add(fmt::format("book <b>{}", number), number < wrongBooks ? "cancel" : "book");
            add(fmt::format("cancel {}", number), number < wrongCancels ? "book" : "cancel");
        }
        return header;
    }

    void score(const std::string& name, int wrongBooks, int wrongCancels,
               std::string_view line = "{},{}\n") {
        Workspace workspace(workspacePath());
        const tailscope::Run run = scorePredictions(
            workspace,
            {{"bot"}, folder.write(name, table("text,intent\n", line, wrongBooks, wrongCancels))});
        window->shell().state().select(run.dataset, run.id);
        waitUntilIdle();
    }

    std::string finding() {
        waitUntilIdle();
        return find<QLabel>("Finding")->text().toStdString();
    }
};

TEST_F(ComparePage, SaysWhatDiffersAndOpensEveryNumber) {
    score("old.csv", 15, 0);
    click("Compare page");
    waitForText("A comparison needs two runs");
    score("new.csv", 0, 3);
    EXPECT_THAT(finding(), AllOf(HasSubstr("20.0 points better than A, which is more than noise"),
                                 HasSubstr("better on book (+50.0)")));
    EXPECT_THAT(
        cellsOf("Differences by segment"),
        ElementsAre(ElementsAre("all", StartsWith("+20.0 ("), "better", "15", "3", "60", "60")));

    clickCell("Differences by segment", 0, 4);
    const Cells broken = cellsOf("Fixed and broken");
    EXPECT_THAT(broken, AllOf(SizeIs(3), Each(ElementsAre("broken", StartsWith("cancel "), "cancel",
                                                          "book", "1"))));

    clickTab("By label");
    EXPECT_THAT(columnOf(cellsOf("Differences by label"), 4),
                ElementsAre("better", "within noise"));
    clickCell("Differences by label", 0, 1);
    const Cells underA = cellsOf("Utterances");
    EXPECT_THAT(underA, SizeIs(rowsPerIntent));
    EXPECT_THAT(underA[14][0] + underA[15][0], "wrongright");
    click("Close (Esc)");
    clickCell("Differences by label", 0, 3);
    EXPECT_THAT(columnOf(cellsOf("Fixed and broken"), 1),
                AllOf(SizeIs(15), Each(StartsWith("book <b>"))));

    click("Swap A and B");
    EXPECT_THAT(finding(), HasSubstr("20.0 points worse"));
    choose("A", find<QComboBox>("B")->currentText());
    waitForText("A and B are the same");
}

TEST_F(ComparePage, JudgesBothVersionsByTheNewerLabels) {
    score("old.csv", 0, 0);
    Workspace workspace(workspacePath());
    Dataset mended = *workspace.dataset({"bot"});
    mended.examples[0].intent = "cancel";
    mended.examples.pop_back();
    workspace.addVersion({"bot", 1}, mended, "Mended");
    score("new.csv", 1, 0);
    click("Compare page");

    EXPECT_THAT(finding(), HasSubstr("within noise"));
    EXPECT_TRUE(shows("1 row has new labels"));
    EXPECT_TRUE(shows("Left out"));
    clickTab("Fixed and broken");
    EXPECT_THAT(cellsOf("Fixed and broken"),
                ElementsAre(ElementsAre("fixed", "book <b>0", "book", "cancel", "1")));
    clickTab("Settings and data");
    waitForText("From bot@1 to bot@2: 1 relabelled and 1 removed.");
}

TEST_F(ComparePage, TheOldNameOfARenamedIntentIsNoMistake) {
    score("old.csv", 0, 0);
    Workspace workspace(workspacePath());
    Dataset renamed = *workspace.dataset({"bot"});
    for (Example& row : renamed.examples) row.intent += "_table";
    workspace.addVersion({"bot", 1}, renamed, "Renamed");
    score("new.csv", 0, 0, "{},{}_table\n");
    click("Compare page");
    EXPECT_THAT(finding(), StartsWith("B scores the same as A."));
}

}  // namespace
}  // namespace tailscope::test
