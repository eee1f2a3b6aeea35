// What belongs to the window as a whole: other programs, deleting, the cluster, and giving a talk.

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QLabel>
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
    pickFromMenu(window.get(), "Workspace", "Free up space…");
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

TEST_F(WholeWindow, TheTourFitsASmallScreenInLargeType) {
    const int usual = QApplication::font().pixelSize();
    click("Present");
    EXPECT_GE(QApplication::font().pixelSize(), usual + 4);
    click("Take the tour");
    for (int stop = 1; stop <= 8; ++stop) {
        waitForText(QString("%1 of 8").arg(stop));
        waitUntilIdle();
        EXPECT_LE(window->minimumSizeHint().width(), 1280) << stop;
        EXPECT_LE(window->minimumSizeHint().height(), 720) << stop;
        if (stop == 3) waitForText("set_alarm");
        if (stop == 6) waitForText("play_radio");
        click(stop < 8 ? "Next" : "Finish");
    }
    EXPECT_FALSE(shows("8 of 8"));
    EXPECT_NE(state().run(), nullptr);
    click("Present");
    EXPECT_EQ(QApplication::font().pixelSize(), usual);
    waitUntilIdle();
    EXPECT_LE(window->width(), 1280);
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
