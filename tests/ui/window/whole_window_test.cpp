// What belongs to the window as a whole: other programs, deleting, the cluster, and giving a talk.

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QScreen>
#include <QTableView>
#include <QWheelEvent>

#include "core/base/process.h"
#include "tests/support/stub_slurm.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;

class WholeWindow : public WindowTest {
protected:
    void runElsewhere(std::vector<std::string> words) {
        words.insert(words.begin(), {programPath("tailscope"), "-w", workspacePath()});
        const Finished finished = runProgram(words);
        ASSERT_EQ(finished.status, 0) << finished.errors;
    }

    void importElsewhere(const std::string& rows) {
        runElsewhere(
            {"import",
             folder.write(
                 "bot.csv",
                 "text,intent,split\nhello,greet,train\nbye,leave,train\nhi,greet,test\n" + rows),
             "--name", "bot"});
    }

    void waitForRows(std::size_t rows) {
        waitUntil("the window has the new rows", [&] {
            return state().data() && state().data()->dataset->examples.size() == rows;
        });
    }

    ui::WorkspaceState& state() { return window->shell().state(); }
};

TEST_F(WholeWindow, NoticesWhatOtherProgramsAddAndDelete) {
    importElsewhere("");
    waitForRows(3);
    runElsewhere({"train", "bot", "--epochs", "1"});
    waitUntil("the window has the run", [this] { return state().run() != nullptr; });
    runElsewhere({"delete", "data", "bot", "--with-runs"});
    importElsewhere("so long,leave,test\n");
    waitForRows(4);
    EXPECT_EQ(state().run(), nullptr);
}

TEST_F(WholeWindow, DeletesOnlyAfterAsking) {
    importElsewhere("");
    runElsewhere({"train", "bot", "--epochs", "1"});
    waitForRows(3);
    pickCommand(*window, "Free up space…");
    ASSERT_THAT(cellsOf("Stored runs"), SizeIs(1));
    find<QTableView>("Stored runs")->selectAll();
    click("Delete…");
    click("Go back");
    click("Delete weights only…");
    click("Delete for good");
    waitForText("That freed");
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Stored runs"), 4), ElementsAre("none"));

    clickTab("Data");
    find<QTableView>("Stored versions")->selectAll();
    click("Delete…");
    waitForText("Delete bot@1, with 1 run?");
    click("Delete for good");
    waitUntilIdle();
    EXPECT_EQ(state().data(), nullptr);
}

TEST_F(WholeWindow, SubmitsAStudyAndCollectsIt) {
    installStubSlurm(folder);
    // No `tailscope` lies beside this test, so a task looks on the PATH.
    ::setenv("PATH",
             (programPath("tailscope").parent_path().string() + ':' + environmentVariable("PATH"))
                 .c_str(),
             1);
    importElsewhere("");
    waitForRows(3);
    click("Train page");
    click("Advanced");
    click("Run a study…");
    pickFile(folder.write("grid.yaml", "name: grid\ndataset: bot\nepochs: 1\nseeds: [1, 2]\n"));
    waitForText("2 runs to train");
    click("Submit it to Slurm");
    waitForText("2 runs to submit");
    click("Run");
    waitForText("2 finished");
    click("Collect");
    waitForText("2 collected");
    waitUntilIdle();
    EXPECT_THAT(state().runs(), SizeIs(2));
}

TEST_F(WholeWindow, TheTourTellsItsStoryEachTimeAndLeavesTheWorkspaceAlone) {
    importElsewhere("");
    waitForRows(3);
    const auto next = [this](int stop) {
        click("Next");
        waitForText(QString("%1 of 7").arg(stop));
        find("Back");
        waitUntilIdle();
    };
    for (const bool byHand : {true, false}) {
        pickCommand(*window, "Take the tour");
        next(2);
        next(3);
        EXPECT_EQ(find<QLabel>("Intent")->text(), "make_call");
        next(4);
        waitForText("send_message is taken for make_call");
        next(5);
        find("New intent");
        if (byHand) enter("send");
        next(6);
        cellsOf("Differences by segment");
        EXPECT_THAT(find<QLabel>("Finding")->text().toStdString(),
                    ::testing::ContainsRegex("better than A, which is more than noise"));
        next(7);
        EXPECT_EQ(find<QLabel>("Intent")->text(), "send_message");
        click("Finish");
        waitForRows(3);
    }
    EXPECT_THAT(state().versions(), SizeIs(1));
}

TEST_F(WholeWindow, PresentingScalesWithTheScreenAndEscLeaves) {
    importElsewhere("");
    runElsewhere({"train", "bot"});
    waitUntil("the window has the run", [this] { return state().run() != nullptr; });
    const QSize usual = window->size();
    click("Train page");
    click("Present");
    type("Try a sentence", "hello");
    const int answer = find<QLabel>("Intent")->font().pixelSize();
    EXPECT_EQ(window->screen()->devicePixelRatio(), 2);
    for (const QLabel* label : window->findChildren<QLabel*>()) {
        if (!label->isVisible() || label->accessibleName() == "Intent") continue;
        EXPECT_LT(label->font().pixelSize(), answer / 2);
    }
    EXPECT_FALSE(shows("Settings"));

    press(Qt::Key_Escape);
    waitForText("Settings");
    EXPECT_EQ(window->screen()->devicePixelRatio(), 1);
    EXPECT_EQ(window->size(), usual);
}

TEST(Forms, TheWheelChangesNoList) {
    QComboBox box;
    box.addItems({"first", "second"});
    QWheelEvent turn({}, {}, {}, {0, -120}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&box, &turn);
    EXPECT_EQ(box.currentIndex(), 0);
}

}  // namespace
}  // namespace tailscope::test
