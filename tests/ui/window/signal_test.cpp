#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTableView>
#include <QTest>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/workbench/dilution/signals.h"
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
using ::testing::Ne;
using ::testing::Not;
using ::testing::SizeIs;

class SignalWindow : public WindowTest {
protected:
    void enter(const QString& field, const QString& text) {
        type(field, text);
        QTest::keyClick(find(field), Qt::Key_Return);
        waitUntilIdle();
    }

    void openSymbol(const QString& name) {
        click("Signal page");
        waitUntilIdle();
        enter("Find a label", name);
    }

    /// Small enough to train in a moment. No word marks `chat` out.
    void importRadioBot() {
        std::string csv = "text,intent,split\n";
        for (int number = 0; number < 60; ++number) {
            const char* split = number % 3 == 0 ? "test" : "train";
            csv += fmt::format(
                "tune the radio to {0},radio,{1}\nbook table {0},book,{1}\ncancel order "
                "{0},cancel,{1}\nword{0},chat,{1}\n",
                number, split);
            if (number < 9)
                csv += fmt::format("cancel the radio alarm {},cancel,{}\n", number, split);
        }
        importFile("bot.csv", csv);
    }

    void openStudy(const std::string& yaml) {
        click("Train page");
        if (!find<QAbstractButton>("Advanced")->isChecked()) click("Advanced");
        click("Run a study…");
        pickFile(folder.write("study.yaml", yaml));
    }

    [[nodiscard]] std::vector<tailscope::Run> storedRuns() const {
        std::vector<tailscope::Run> runs = Workspace(workspacePath()).runs();
        // The sample comes with made-up ones.
        std::erase_if(runs, [](const tailscope::Run& run) { return run.method == "imported"; });
        return runs;
    }

    [[nodiscard]] std::optional<Triggers> savedTriggers() const {
        return Workspace(workspacePath()).savedTriggers("sample", "play_radio");
    }
};

std::string figure(const QString& name) {
    return find<QAbstractButton>(name)->accessibleDescription().toStdString();
}

/// Steps to a chart's last point, and returns what is said of it.
std::string lastPointOf(const QString& chart) {
    QTest::keyClick(find(chart), Qt::Key_Left);
    return find(chart)->accessibleDescription().toStdString();
}

TEST_F(SignalWindow, RanksIntentsAndSlotTypesApartAndSharesTheChoice) {
    click("Signal page");
    EXPECT_TRUE(shows("This page will show"));
    openSample();
    click("Signal page");
    waitUntilIdle();
    const auto& state = window->shell().state();
    const Cells intents = cellsOf("Ranked labels");
    EXPECT_THAT(columnOf(intents, 0), Contains("play_radio"));
    EXPECT_LT(std::stod(intents.front()[2]), std::stod(intents.back()[2]));
    EXPECT_EQ(state.symbol(), Symbol(LabelKind::Intent, intents[0][0]));

    QTest::keyClick(find("Ranked labels"), Qt::Key_Down);
    waitUntilIdle();
    EXPECT_EQ(find<QLabel>("Label")->text().toStdString(), intents[1][0]);

    clickTab("Slot types");
    waitUntilIdle();
    const Cells slotTypes = cellsOf("Ranked labels");
    EXPECT_THAT(columnOf(slotTypes, 0), Not(Contains("play_radio")));
    EXPECT_EQ(state.symbol(), Symbol(LabelKind::Slot, slotTypes[0][0]));

    QString wanted;
    QObject::connect(&window->shell(), &ui::Shell::pageWanted,
                     [&wanted](const QString& page) { wanted = page; });
    click("Review the diluting examples");
    waitUntil("Review is wanted", [&wanted] { return wanted == "Review"; });
}

TEST_F(SignalWindow, EditedTriggersRedrawAreSavedAndCanGoBack) {
    openSample();
    openSymbol("play_radio");
    const std::string suggested = figure("Strength");
    enter("Add a trigger", "PLAY, <b>");
    EXPECT_NE(figure("Strength"), suggested);
    click("Remove <b>");
    waitUntilIdle();
    waitUntil("the triggers are saved",
              [this] { return savedTriggers() && savedTriggers()->back() == "play"; });

    const auto words = std::make_shared<const WordIndex>(window->shell().state().data()->dataset);
    const Signal expected =
        SignalProbe(words, {LabelKind::Intent, "play_radio"}).measure(*savedTriggers());
    EXPECT_THAT(lastPointOf("Trigger strength chart"),
                HasSubstr(describe(expected.curve.back().strength())));
    QTest::keyClick(find("Trigger strength chart"), Qt::Key_Return);
    EXPECT_THAT(cellsOf("Utterances"), SizeIs(expected.curve.back().withTrigger()));
    click("Close (Esc)");
    click("Diluting");
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 1),
                AllOf(SizeIs(expected.asItIs.diluting.size()), Each(Ne("play_radio"))));
    EXPECT_THAT(storedRuns(), IsEmpty());

    openWindow();
    openSymbol("play_radio");
    EXPECT_EQ(figure("Diluting"), withCommas(std::ssize(expected.asItIs.diluting)));
    click("Use suggested");
    waitUntilIdle();
    EXPECT_EQ(figure("Strength"), suggested);
    waitUntil("the saved triggers are dropped", [this] { return !savedTriggers(); });

    enter("Add a trigger", "?!");
    EXPECT_TRUE(shows("has no letter or digit"));
    enter("Examples kept", "10");
    EXPECT_THAT(lastPointOf("Trigger strength chart"), HasSubstr("What if: 10 play_radio"));
}

TEST_F(SignalWindow, ASymbolWithNoUsefulTriggerIsListedApartWithNoStrength) {
    importRadioBot();
    openSymbol("chat");
    EXPECT_THAT(columnOf(cellsOf("No useful trigger"), 0), ElementsAre("chat"));
    EXPECT_TRUE(shows("Not a sign of health"));
    EXPECT_EQ(figure("Strength"), "n/a, n = 0");
}

TEST_F(SignalWindow, OneButtonTrainsTheCurvesWhichStayOutOfTheRunSelector) {
    openSample();
    openSymbol("play_radio");
    click("Advanced");
    choose("Preset", "Quick");
    waitForText("8 runs, ");
    click("Train the curves");
    waitUntilIdle();
    EXPECT_TRUE(shows("These curves are trained."));
    EXPECT_TRUE(shows("Against no remedy at"));
    EXPECT_THAT(storedRuns(), SizeIs(8));
    EXPECT_EQ(window->shell().state().run(), nullptr);
    EXPECT_THAT(window->shell().state().runs(),
                Each(::testing::Field(&tailscope::Run::method, "imported")));

    const std::string point = lastPointOf("New label chart");
    QTest::keyClick(find("New label chart"), Qt::Key_Return);
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 2), Each("play_radio"));
    click("Close (Esc)");
    clickTab("Cost");
    lastPointOf("Competing examples chart");
    QTest::keyClick(find("Competing examples chart"), Qt::Key_Return);
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 2), Each(Ne("play_radio")));
    click("Close (Esc)");

    clickTab("Table");
    const Cells scores = cellsOf("Growth scores");
    ASSERT_THAT(scores, SizeIs(8));
    EXPECT_THAT(columnOf(scores, 2), Each(MatchesRegex(R"([0-9.]+% \([0-9.]+–[0-9.]+\))")));
    EXPECT_THAT(point, AllOf(HasSubstr("Recommended"), HasSubstr("Recall " + scores.back()[2])));

    click("No dilution (an experiment)");
    waitForText("4 runs, ");
}

TEST_F(SignalWindow, FixTrainsBothWaysAndOpensCompareOnTheGainAndTheCost) {
    importRadioBot();
    Workspace(workspacePath()).saveTriggers("bot", "radio", Triggers{"radio"});
    openSymbol("radio");
    click("Advanced");
    choose("Preset", "Quick");
    waitUntilIdle();
    click("Fix");
    waitForText("The F1 of radio goes from");
    EXPECT_THAT(storedRuns(), SizeIs(6));
    EXPECT_THAT(find<QComboBox>("A")->currentText().toStdString(),
                AllOf(HasSubstr("3 seeds"), Not(HasSubstr("recommended"))));
    EXPECT_THAT(find<QComboBox>("B")->currentText().toStdString(),
                HasSubstr("recommended for radio, 3 seeds"));
    // Plain training already gets this intent right.
    EXPECT_TRUE(shows("The remedy does not help beyond noise"));
    EXPECT_TRUE(shows("There is little to win"));
    const Cells figures = cellsOf("Gain and cost");
    EXPECT_THAT(columnOf(figures, 4), ElementsAre("20", "20", "20", "3", "83"));
    clickCell("Gain and cost", 3, 2);
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 2), ElementsAre("cancel", "cancel", "cancel"));
}

TEST_F(SignalWindow, AStudyStopsGoesOnAndReportsTheRunThatFailed) {
    importRadioBot();
    // A size of 5 leaves no room beside the 10 that are kept, which shows only in training.
    const std::string study =
        "name: grid\ndataset: bot\nsymbols: [radio]\nkeep: 10\nsizes: [5, max]\nepochs: 40\nseeds: "
        "[1, 2, 3, 4]\n";
    openStudy(study);
    waitForText("8 runs to train: ");
    click("Run");
    click("Stop");
    waitUntilIdle();
    EXPECT_TRUE(shows("Stopped: Study grid."));
    const auto done = std::ssize(storedRuns());
    ASSERT_LT(done, 4);

    openStudy(study);
    waitForText(QString("%1 runs to train: ").arg(8 - done));
    click("Run");
    waitUntilIdle();
    EXPECT_THAT(storedRuns(), SizeIs(4));
    EXPECT_THAT(find<QLabel>("Notice")->text().toStdString(),
                HasSubstr("seed 4 failed. A size of 5"));

    openStudy("name: again\ndataset: bot\nsymbols: [radio, radoi]\nkeep: 10\nepochs: 40\n");
    waitForText("Nothing is left to train.");
    EXPECT_TRUE(shows("1 done already"));
    EXPECT_TRUE(shows("1 run cannot be trained."));
}

TEST_F(SignalWindow, AStudyFetchesItsDataAndAMisspeltKeyIsNamed) {
    importRadioBot();
    openStudy("name: two\ndataset: sample\nseds: [1]\n");
    waitForText("The nearest valid one is 'seeds'");
    click("Cancel");
    openStudy("name: two\ndataset: sample\nseeds: [1, 2]\n");
    waitForText("2 runs to train: ");
    EXPECT_TRUE(Workspace(workspacePath()).findDataset("sample"));
}

TEST_F(SignalWindow, SeedsTrainedSideBySideShareOneHeadlineWhichOpens) {
    importRadioBot();
    click("Train page");
    click("Advanced");
    type("Seeds", "3");
    train(1);
    waitUntilIdle();
    click("Segments page");
    waitForText("the mean of 3 seeds");
    click("Headline figure");
    EXPECT_THAT(cellsOf("Utterances"), SizeIs(83));
}

}  // namespace
}  // namespace tailscope::test
