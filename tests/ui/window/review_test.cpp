#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QTableView>
#include <QTest>
#include <algorithm>

#include "core/analysis/review/decisions.h"
#include "core/base/files.h"
#include "core/data/marked_text.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr std::size_t decisionColumn = 3;

class ReviewPage : public WindowTest {
protected:
    ReviewPage() { qputenv("TAILSCOPE_USER", "tester"); }
    ~ReviewPage() override { qunsetenv("TAILSCOPE_USER"); }

    Cells openQueue() {
        openSample();
        return reopenQueue();
    }
    Cells reopenQueue() {
        click("Review page");
        find<QComboBox>("Label");
        window->shell().state().setSymbol(Symbol{.name = "play_radio"});
        Q_EMIT window->shell().pageWanted("Review");
        return queue();
    }

    Cells queue() {
        waitUntilIdle();
        return cellsOf("Queue");
    }

    std::vector<std::string> saved() {
        waitUntilIdle();
        std::vector<std::string> all;
        for (const Decision& each : Workspace(workspacePath()).decisions("sample"))
            all.push_back(describe(each));
        return all;
    }

    /// The intents of the latest version's training rows that read like this.
    std::vector<std::string> intentsOf(const std::string& marked) {
        const DatasetPtr latest = Workspace(workspacePath()).dataset({"sample"});
        std::vector<std::string> intents;
        for (const Example& row : latest->examples) {
            if (row.split == Split::Train && withSlotsMarked(row.text, row.slots) == marked)
                intents.push_back(row.intent);
        }
        return intents;
    }
};

TEST_F(ReviewPage, TheWholeLoopGoesFromAQueueToAComparison) {
    openSample();
    train(1);
    waitUntilIdle();
    const Cells first = reopenQueue();
    EXPECT_TRUE(shows("Most diluters are right and must stay"));
    EXPECT_TRUE(shows("Triggers: "));
    EXPECT_THAT(columnOf(first, 1), Not(Contains("play_radio")));
    EXPECT_THAT(first[0][2], MatchesRegex(R"([a-z_]+ \([0-9.]+%\))"));
    EXPECT_THAT(find("Similar under its label")->accessibleDescription().split('\n'), SizeIs(4));
    EXPECT_TRUE(
        find("Similar under the suggestion")->accessibleDescription().contains("play_radio"));

    press("axu");  // Accept, remove, and take that back.
    press("ks");
    for (int more = 0; more < 2; ++more) press(Qt::Key_Down, Qt::ShiftModifier);
    press("a");
    EXPECT_THAT(saved(), ElementsAre("relabel as play_radio", "keep", "relabel as play_radio",
                                     "relabel as play_radio", "relabel as play_radio"));
    const Cells decided = queue();
    EXPECT_THAT(decided[1][decisionColumn],
                MatchesRegex(R"(kept \(tester, [0-9-]{10} [0-9:]{5}\))"));
    EXPECT_EQ(decided[2][decisionColumn], "");
    EXPECT_THAT(decided[5][decisionColumn], StartsWith("→ play_radio"));

    press(Qt::Key_A, Qt::ControlModifier);
    press("x");
    waitForText("a quick model fixes");
    EXPECT_THAT(columnOf(cellsOf("Effect by intent"), 0), Contains("play_music"));
    click("Cancel");
    EXPECT_THAT(saved(), SizeIs(5));

    click("Apply");
    waitForText("From sample@1 to sample@2: 4 relabelled.");
    EXPECT_TRUE(shows("1 kept row will not come back"));
    EXPECT_THAT(columnOf(cellsOf("Changed rows"), 2), Each(HasSubstr("→ play_radio")));
    click("Back to the queue");
    const std::vector<std::string> left = columnOf(queue(), 0);
    EXPECT_THAT(left, Not(Contains(first[0][0])));
    EXPECT_THAT(left, Not(Contains(first[1][0])));
    EXPECT_THAT(left, Contains(first[2][0]));

    pickFromMenu(window.get(), "More", "Last changes, and retraining");
    waitForText("5 runs to train");
    click("Retrain and compare");
    EXPECT_THAT(columnOf(cellsOf("Differences by segment"), 0),
                ::testing::IsSupersetOf({"all", "head", "body", "tail", "unfamiliar rows"}));
    waitUntilIdle();
    EXPECT_THAT(find<QComboBox>("A")->currentText().toStdString(),
                MatchesRegex("sample@1 .* 3 seeds"));
    EXPECT_THAT(find<QComboBox>("B")->currentText().toStdString(),
                MatchesRegex("sample@2 .* 3 seeds"));
    clickTab("Settings and data");
    EXPECT_THAT(cellsOf("Changed settings"),
                ElementsAre(ElementsAre("data", "sample@1", "sample@2")));
    EXPECT_THAT(cellsOf("Changed rows"), SizeIs(4));
}

TEST_F(ReviewPage, RowsAreRelabelledEditedAndAddedFromTheKeyboard) {
    const Cells rows = openQueue();

    enter("rpodcast");
    EXPECT_THAT(saved(), IsEmpty());
    press(Qt::Key_Return);
    enter("rget_w");

    press("e");
    press(Qt::Key_A, Qt::ControlModifier);
    enter("tune to [<b>](");
    EXPECT_TRUE(shows("lacks a part"));
    press("station)");
    press(Qt::Key_Tab);
    press(Qt::Key_Return);
    enter("nput [jazz fm](station) on");
    press("r");
    press(Qt::Key_Escape);
    EXPECT_THAT(saved(), SizeIs(4));
    clickTab("Decisions (4)");
    EXPECT_THAT(
        cellsOf("Decisions")[0],
        ElementsAre("add to play_radio", "put [jazz fm](station) on", "tester", Not(IsEmpty())));

    press(Qt::Key_Return, Qt::ControlModifier);
    waitForText("2 relabelled, 1 edited and 1 added");
    EXPECT_THAT(intentsOf(rows[0][0]), Contains("podcast"));
    EXPECT_THAT(intentsOf(rows[1][0]), Contains("get_weather"));
    EXPECT_THAT(intentsOf("tune to [<b>](station)"), ElementsAre(rows[2][1]));
    EXPECT_THAT(intentsOf("put [jazz fm](station) on"), ElementsAre("play_radio"));
}

TEST_F(ReviewPage, ALaterDecisionBuildsOnAMergeAndAKeepPutsARowBack) {
    const Cells rows = openQueue();
    press("mplay_r");
    press(Qt::Key_Return);  // Goes on to the second name.
    enter("get_n");
    press("aa");
    press(Qt::Key_Up);
    press("k");
    click("Apply");
    waitForText("sample@2 is ready");
    EXPECT_THAT(Workspace(workspacePath()).dataset({"sample"})->intents(),
                Not(Contains("play_radio")));
    EXPECT_THAT(intentsOf(rows[0][0]), Contains("get_news"));
    EXPECT_THAT(intentsOf(rows[1][0]), Contains(rows[1][1]));
}

TEST_F(ReviewPage, DecisionsOutlastTheWindowAndAreUndoneAfterIt) {
    const Cells rows = openQueue();
    press(QString(30, 'k'));
    openWindow();  // At once, while they are being saved.
    EXPECT_THAT(saved(), SizeIs(30));
    EXPECT_THAT(reopenQueue(), SizeIs(rows.size() - 30));

    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(queue()[0][0], rows[29][0]);
    EXPECT_EQ(find<QTableView>("Queue")->currentIndex().row(), 0);
    click("Apply");
    waitForText("No row changed");
    click("Back to the queue");
    EXPECT_THAT(queue(), SizeIs(rows.size() - 29));
}

TEST_F(ReviewPage, ARemovalThatBuildsUpIsWarnedOfAtApplyAndOlderVersionsAreClosed) {
    openQueue();
    press(QString(12, 'x'));
    click("Apply");
    waitForText("Remove 12 rows in all?");
    EXPECT_THAT(Workspace(workspacePath()).versions(), SizeIs(3));  // With the dialogues and log.
    click("Apply anyway");
    waitForText("12 removed");
    waitUntilIdle();

    choose("Data set", "sample@1");
    waitForText("sample@1 is an older version");
    click("Review sample@2");
    EXPECT_THAT(columnOf(queue(), decisionColumn), Each(""));
    click("Data page");
    clickTab("Versions");
    EXPECT_THAT(columnOf(cellsOf("Changed rows"), 0), AllOf(SizeIs(12), Each("removed")));
}

/// Writes the decision into the first row of a sheet.
void fillIn(const std::filesystem::path& sheet, const std::string& decision) {
    std::string text = readFile(sheet);
    text.insert(text.find(",,,,train") + 1, decision);
    writeFile(sheet, text);
}

TEST_F(ReviewPage, AQueueIsSharedAsSheetsAndADisagreementIsListed) {
    openQueue();
    clickTab("Conflicting labels");
    const Cells conflicts = queue();
    ASSERT_THAT(conflicts, SizeIs(8));
    EXPECT_EQ(conflicts[0][0], conflicts[1][0]);
    pickFromMenu(window.get(), "More", "Share this queue as sheets…");
    type("Reviewers", "2");
    click("Save as…");
    pickFile(folder / "part.csv");
    waitForText("Write 2 review sheets");
    waitUntilIdle();
    EXPECT_EQ(std::ranges::count(readFile(folder / "part-2-of-2.csv"), '\n'), 5);

    fillIn(folder / "part-1-of-2.csv", "remove");
    press("k");
    pickFromMenu(window.get(), "More", "Apply filled-in sheets…");
    pickFile(folder / "part-1-of-2.csv");
    EXPECT_THAT(columnOf(cellsOf("Disagreements"), 3), ElementsAre("remove", "keep"));
    EXPECT_THAT(Workspace(workspacePath()).versions(), SizeIs(3));  // With the dialogues and log.

    click("Back to the queue");
    clickTab("Likely label errors");
    const Cells errors = queue();
    ASSERT_THAT(errors, Not(IsEmpty()));
    for (const auto& row : errors) EXPECT_THAT(row[2], Not(StartsWith(row[1] + " (")));
}

}  // namespace
}  // namespace tailscope::test
