#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRadioButton>

#include "core/workbench/runs.h"
#include "tests/support/toy_programs.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

class ParsersInTheWindow : public WindowTest {
protected:
    ParsersInTheWindow() {
        std::vector<Example> rows = toyTurns();
        for (std::size_t at = 100; at < 105; ++at) rows[at].split = Split::Dev;
        writeExamples(*datasetOf(rows), {"jsonl"}, folder / "turns.jsonl");
        drop({folder / "turns.jsonl"});
        click("Import");
        waitUntilIdle();
    }

    static void waitForProgramWith(const QString& text) {
        waitUntil("the program has " + text.toStdString(), [&text] {
            return find<QPlainTextEdit>("Parsed program")->toPlainText().contains(text);
        });
    }
};

TEST_F(ParsersInTheWindow, TrainsOneAndDrawsATypedTurnWithItsRunnersUp) {
    click("Programs page");
    waitUntilIdle();
    clickTab("Try a turn");
    click("Train a parser");
    EXPECT_TRUE(find<QRadioButton>("LSTM")->isChecked());
    train(25);
    waitUntilIdle();
    EXPECT_EQ(Workspace(workspacePath()).runs().at(0).method, "lstm");
    EXPECT_FALSE(shows("This run had no dev set."));

    click("Try a turn");
    click("Start from the selected turn");
    EXPECT_FALSE(find<QLineEdit>("Try a turn")->text().isEmpty());
    type("Previous turn", "drop my lunch");
    type("Agent's reply", "The one with Ida ?");
    type("Try a turn", "yes please");
    waitUntilIdle();
    waitForProgramWith("Delete");
    waitForProgramWith("Ida");

    auto* parses = find<QListWidget>("Parses");
    ASSERT_GT(parses->count(), 1);
    const QString best = find<QPlainTextEdit>("Parsed program")->toPlainText();
    parses->setCurrentRow(1);
    EXPECT_TRUE(shows("A runner-up"));
    EXPECT_NE(find<QPlainTextEdit>("Parsed program")->toPlainText(), best);
}

TEST_F(ParsersInTheWindow, SignalDrawsTheCurvesOfAFunction) {
    Workspace workspace(workspacePath());
    workspace.saveTriggers("turns", "Delete", Triggers{"yes"});
    click("Signal page");
    waitUntilIdle();
    type("Find a label", "Delete");
    clickCell("Ranked labels", 0, 0);
    click("Advanced");
    choose("Preset", "Quick");
    click("Recommended");
    waitUntilIdle();
    click("Train the curves");
    waitUntilIdle();
    waitForText("Exact match on its turns from");
    clickTab("Table");
    EXPECT_THAT(columnOf(cellsOf("Growth scores"), 0), ::testing::Each("No remedy"));
}

}  // namespace
}  // namespace tailscope::test
