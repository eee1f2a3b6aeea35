// Finding one's way: the table of runs, Back and Forward, the palette and the manual.

#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTest>
#include <QTextBrowser>

#include <gmock/gmock.h>

#include "core/base/files.h"
#include "core/store/workspace.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {

namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Analyst : public WindowTest {
protected:
    void openBot() {
        window->shell().fetch("sample-bot", "Get the bot");
        waitUntilIdle();
    }

    void startLongRun() {
        openSample();
        train(500);
        waitForText("Learning…");
        find("Loss chart");
    }
};

TEST_F(Analyst, RunsAreNamedOverlaidComparedAndDeleted) {
    openBot();
    train(1);
    train(2);
    waitUntilIdle();
    clickTab("All runs");
    EXPECT_THAT(columnOf(cellsOf("Runs"), 0), ElementsAre("tiny, 2 epochs", "tiny, 1 epoch"));

    click("Name…");
    type("Name", "Longer");
    type("Note", "for Friday");
    click("Save");
    waitUntilIdle();
    type("Search the runs", "friday");
    EXPECT_THAT(columnOf(cellsOf("Runs"), 0), ElementsAre("Longer"));
    type("Search the runs", "bot");

    find<QTableView>("Runs")->selectAll();
    clickTab("Loss");
    waitUntilIdle();
    pickFromMenu(find("Curves of the selected runs"), "Export the chart", "Export as SVG…");
    pickFile(folder / "curves.svg");
    waitUntilIdle();
    EXPECT_THAT(readFile(folder / "curves.svg"), HasSubstr("Longer on sample-bot@1"));

    click("Compare the two");
    cellsOf("Differences by segment");
    EXPECT_THAT(find<QComboBox>("B")->currentText().toStdString(), HasSubstr("Longer"));
    pickCommand(*window, "Back");
    click("Delete…");
    click("Delete for good");
    waitUntilIdle();
    EXPECT_THAT(window->shell().state().runs(), IsEmpty());
}

TEST_F(Analyst, TrainTrainsAStoredRunAgainAndKeepsItsName) {
    openBot();
    train(1);
    waitUntilIdle();
    Workspace workspace(workspacePath());
    auto named = workspace.run("latest");
    named.title = "Mine";
    named.isNamed = true;
    workspace.relabelRun(named);
    train(1);
    waitUntilIdle();
    ASSERT_THAT(workspace.runs(), SizeIs(1));
    EXPECT_EQ(workspace.run("latest").title, "Mine");
    EXPECT_NE(workspace.run("latest").seconds, named.seconds);
}

TEST_F(Analyst, BackReturnsToTheSamePlaceInAList) {
    openBot();
    train(1);
    waitUntilIdle();
    click("Segments page");
    clickCell("Scores", 0, 0);
    type("Search utterances", "the");
    waitUntilIdle();
    const Cells listed = cellsOf("Utterances");
    clickCell("Utterances", 60, 1);
    const int scrolled = find<QTableView>("Utterances")->verticalScrollBar()->value();
    ASSERT_GT(scrolled, 0);

    click("Data page");
    pickCommand(*window, "Back");
    waitUntilIdle();
    EXPECT_EQ(cellsOf("Utterances"), listed);
    EXPECT_EQ(find<QTableView>("Utterances")->currentIndex().row(), 60);
    EXPECT_EQ(find<QTableView>("Utterances")->verticalScrollBar()->value(), scrolled);
    pickCommand(*window, "Forward");
    EXPECT_TRUE(find("Examples")->isVisible());
}

TEST_F(Analyst, ThePaletteOpensTheManualWhoseLinksAndSearchWork) {
    pickCommand(*window, "Command palette…");
    find("Command");
    enter("gloss");
    auto* manual = find<QTextBrowser>("Manual");
    EXPECT_TRUE(manual->toPlainText().startsWith("Glossary"));
    Q_EMIT manual->anchorClicked(QUrl("../guides/tour.md"));
    EXPECT_TRUE(manual->toPlainText().startsWith("The tour"));
    type("Search the manual", "Reingold");
    QTest::keyClick(find("Search the manual"), Qt::Key_Return);
    EXPECT_EQ(manual->textCursor().selectedText(), "Reingold");
}

TEST_F(Analyst, AnInterruptedRunIsOfferedAfterARestartUntilItIsDismissed) {
    startLongRun();
    openWindow();
    waitForText("Training was interrupted on sample@1");
    click("Go on training");
    waitForText("Learning…");

    openWindow();
    waitForText("Training was interrupted");
    click("Dismiss");
    openWindow();
    EXPECT_FALSE(shows("Training was interrupted"));
}

TEST_F(Analyst, AnImportDoesNotWaitForTrainingAndOffersColumnsThatWereNotFound) {
    startLongRun();
    drop({folder.write("odd.csv", "id,wording,goal\n1,hello there,greet\n2,bye now,leave\n")});
    waitForText("This cannot be read as it is");
    choose("Text column", "wording");
    choose("Intent column", "goal");
    choose("Split", "test");
    waitForText("2 rows (2 test), with 2 intents");
    click("Import");
    waitUntil("it is imported",
              [this] { return window->shell().state().data()->dataset->ref.name == "odd"; });
    EXPECT_TRUE(window->shell().jobs().isBusy());

    click("Train page");
    waitForText("This data has no training rows");
    EXPECT_FALSE(shows("--"));
}

}  // namespace

}  // namespace tailscope::test
