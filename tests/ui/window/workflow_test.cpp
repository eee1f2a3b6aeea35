#include <QAbstractButton>
#include <QLabel>
#include <QTableView>
#include <QTest>
#include <algorithm>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/store/workspace.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::SizeIs;

using Workflow = WindowTest;

const auto hasInterval = MatchesRegex(R"([0-9.]+% \([0-9.]+–[0-9.]+\))");

TEST_F(Workflow, SnipsGoesFromFetchToHeadBodyAndTailByClicks) {
    TAILSCOPE_NEEDS_CORPORA();
    click("Get SNIPS");
    waitUntilIdle();
    click("Make head, body and tail…");
    EXPECT_TRUE(find<QAbstractButton>("Word frequency, as a proxy")->isChecked());
    EXPECT_TRUE(find<QAbstractButton>("Resample into simulated traffic")->isChecked());
    click("Make segments");
    waitUntilIdle();
    train(1);
    waitUntilIdle();
    click("See the segments");

    const Cells scores = cellsOf("Scores");
    EXPECT_THAT(columnOf(scores, 0), ElementsAre("all", "head", "body", "tail", "original"));
    EXPECT_THAT(columnOf(scores, 1), Each(hasInterval));
    EXPECT_EQ(scores[0][2], "700");
    EXPECT_EQ(scores[3][2], "70");
    EXPECT_EQ(scores[4][2], "700");
    EXPECT_TRUE(shows("A proxy"));
}

TEST_F(Workflow, TheSampleTrainsAnswersASentenceAndOpensItsFigures) {
    openSample();
    train(3);
    waitUntilIdle();

    type("Try a sentence", "what is the weather in new york");
    waitUntilIdle();
    EXPECT_EQ(find<QLabel>("Intent")->text(), "get_weather");
    EXPECT_TRUE(find("Slots")->accessibleDescription().contains("[new york](place)"));

    click("Segments page");
    const Cells scores = cellsOf("Scores");
    const Scores tail = window->shell().state().run()->scores.at(Split::Test).at(Segment::Tail);
    EXPECT_THAT(scores[3], ElementsAre("tail", describe(tail.semanticAccuracy), withCommas(tail.n),
                                       withCommas(tail.distinct)));

    // The tail's bar is the last of four.
    QWidget* bars = find<QAbstractScrollArea>("Score by segment chart")->viewport();
    QTest::mouseClick(bars, Qt::LeftButton, {}, {bars->width() * 7 / 8, bars->height() / 2});
    const Cells utterances = cellsOf("Utterances");
    EXPECT_THAT(utterances, SizeIs(tail.distinct));
    EXPECT_THAT(columnOf(utterances, 4), Each("tail"));
    EXPECT_EQ(utterances.front()[0], "wrong");
    clickTab("Right");
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 0), Each("right"));
    click("Close (Esc)");

    clickTab("By distinct");
    waitUntilIdle();
    EXPECT_NE(cellsOf("Scores")[0][1], scores[0][1]);
    choose("Metric", "Intent accuracy");
    EXPECT_EQ(find<QTableView>("Scores")->model()->headerData(1, Qt::Horizontal),
              "Intent accuracy");

    clickTab("By label");
    const Cells labels = cellsOf("Labels");
    EXPECT_THAT(labels, SizeIs(12));
    EXPECT_LT(std::stod(labels.front()[1]), std::stod(labels.back()[1]));
    clickCell("Labels", 0, 1);
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 2), Contains(labels[0][0]));
    click("Close (Esc)");

    clickTab("Confusion");
    const Cells mistakes = cellsOf("Mistakes");
    clickCell("Mistakes", 0, 2);
    const Cells confused = cellsOf("Utterances");
    EXPECT_THAT(columnOf(confused, 0), Each("wrong"));
    EXPECT_THAT(columnOf(confused, 2), Each(mistakes[0][0]));
}

std::string smallBot() {
    std::string csv = "text,intent\nwho made you,maker\n";
    for (int number = 0; number < 30; ++number) {
        csv += fmt::format("book a table for {0},book\ncancel order {0},cancel\n", number);
    }
    return csv;
}

TEST_F(Workflow, DataWithNoTestSetSlotsOrSegmentsSaysWhatItsScoresMean) {
    importFile("bot.csv", smallBot());
    EXPECT_TRUE(shows("no slots"));
    train(2);
    waitUntilIdle();
    click("Segments page");
    EXPECT_THAT(columnOf(cellsOf("Scores"), 0),
                ElementsAre("all", "familiar", "typical", "unfamiliar"));
    EXPECT_TRUE(shows("on training phrases, not traffic"));
    clickTab("By label");
    EXPECT_THAT(cellsOf("Labels").back(),
                ElementsAre("maker", "not tested", "n/a", "n/a", "n/a", "n/a"));

    click("Make head, body and tail…");
    EXPECT_FALSE(find<QAbstractButton>("Resample into simulated traffic")->isChecked());
}

TEST_F(Workflow, SeedsShareABarAndOtherSettingsGetTheirOwn) {
    importFile("bot.csv", smallBot());
    train(1);
    type("Seeds", "2");
    train(2);
    waitUntilIdle();
    EXPECT_THAT(window->shell().state().runs(), SizeIs(3));
    click("Segments page");
    auto names = columnOf(cellsOf("Scores"), 1);
    names.resize(3);
    EXPECT_THAT(names, ElementsAre("epochs=1", "epochs=2 (2 seeds)", "epochs=1"));
}

TEST_F(Workflow, StopKeepsACheckpointAndStartsWhatWaits) {
    openSample();
    train(100);
    train(1);
    find("Loss chart");
    click("Stop");
    waitUntilIdle();
    ASSERT_THAT(window->shell().state().runs(), SizeIs(3));  // The sample comes with two.
    EXPECT_THAT(Workspace(workspacePath()).run("latest").title, HasSubstr("1 epoch,"));

    train(100);
    waitForText("Learning…");
    click("Stop");
    waitUntilIdle();
    EXPECT_TRUE(shows("Stopped: Train"));
    EXPECT_TRUE(shows("Press Train with the same settings to go on."));
    const std::filesystem::directory_iterator models(Workspace(workspacePath()).modelsFolder());
    EXPECT_EQ(
        std::ranges::count_if(
            models, [](const auto& file) { return file.path().extension() == ".checkpoints"; }),
        1);
}

TEST_F(Workflow, ClosingDuringARunAsksFirstAndKeepsWhatWasFinished) {
    openSample();
    train(1);
    waitUntilIdle();
    train(1000);
    train(999);

    window->close();
    click("Keep running");
    EXPECT_TRUE(window->isVisible());
    EXPECT_THAT(window->shell().jobs().entries(), SizeIs(2));

    window->close();
    click("Stop and close");
    waitUntil("the window closes", [this] { return !window->isVisible(); });
    EXPECT_FALSE(window->shell().jobs().isBusy());
    EXPECT_THAT(Workspace(workspacePath()).runs(), SizeIs(3));  // The sample comes with two.

    openWindow();
    EXPECT_TRUE(find<QAbstractButton>("Train page")->isChecked());
    EXPECT_TRUE(shows("Trained in"));
}

}  // namespace
}  // namespace tailscope::test
