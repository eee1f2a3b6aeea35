#include <QAbstractButton>
#include <QTest>

#include "core/base/files.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::SizeIs;
using ::testing::StartsWith;

class Traffic : public WindowTest {
protected:
    void chooseSource(const QString& source, const std::filesystem::path& file) {
        click(source);
        click("Choose…");
        pickFile(file);
    }

    void openDialog() {
        importFile(
            "bot.csv",
            "text,intent,slots\nOlton supper,a,B-city B-time\nYouTube,b,B-app\nOlton,a,B-city\n");
        click("Make head, body and tail…");
    }

    [[nodiscard]] const Dataset& selected() const {
        return *window->shell().state().data()->dataset;
    }
};

TEST_F(Traffic, ALogIsPreviewedBeforeAnythingIsStored) {
    openDialog();
    chooseSource("A production log", folder.write("bad.csv", "text,count\nyoutube,many\n"));
    waitForText("line 2: the count is 'many'");
    chooseSource("A production log",
                 folder.write("a.csv", "text,count\nyoutube,30\nolton,10\nelse,60\n"));
    waitForText("It has 2 of 3 rows (66.7%), which make up 40.0%");
    EXPECT_THAT(columnOf(cellsOf("Segments to be"), 2), ElementsAre("41", "30", "11"));
    EXPECT_THAT(Workspace(workspacePath()).versions(), SizeIs(1));
    click("Make segments");
    waitUntilIdle();

    clickTab("Coverage");
    const Cells coverage = cellsOf("Coverage");
    EXPECT_THAT(coverage[1],
                ElementsAre("train", "head", "30", "1", "30.0×", StartsWith("1"), StartsWith("2")));
    clickCell("Coverage", 1, 6);
    waitForText("city and time");
}

TEST_F(Traffic, TheEntityListGoesOutAndVolumesComeBack) {
    openDialog();
    click("Search volumes");
    click("Write the entity list to paste there…");
    pickFile(folder / "list.txt");
    waitForText("Wrote 3 entities");
    EXPECT_EQ(readFile(folder / "list.txt"), "olton\nsupper\nyoutube\n");
    chooseSource("Search volumes", sourcePath("tests/core/formats/inputs/keyword-planner.csv"));
    EXPECT_THAT(columnOf(cellsOf("Segments to be"), 1), ElementsAre("all", "head", "body", "tail"));
    click("Make segments");
    waitUntilIdle();
    EXPECT_EQ(selected().examples[1].segment, Segment::Head);
}

TEST_F(Traffic, ALowMatchLeadsFromTheLogToATestSet) {
    openSample();
    train(1);
    waitUntilIdle();
    click("Data page");
    click("Make head, body and tail…");
    chooseSource("A production log",
                 folder.write("live.csv",
                              "text,count\nset a timer for ten minutes,80\nhello you,11\nzzz,9\n"));
    waitForText("label a sample of its head, body and tail");
    click("Import the log as a data set, to label a sample…");
    click("Import");
    waitUntilIdle();
    click("Label a sample");
    ASSERT_THAT(cellsOf("Queue"), SizeIs(3));
    for (const char key : std::string("kkrzz\r\r")) QTest::keyClick(window->focusWidget(), key);
    EXPECT_THAT(columnOf(cellsOf("Queue"), 3),
                ElementsAre(StartsWith("confirmed"), StartsWith("confirmed"), StartsWith("→ zz")));

    click("Make a test set…");
    waitForText("estimates the score on all of live");
    EXPECT_THAT(columnOf(cellsOf("Sample"), 4), ElementsAre("80", "20"));
    click("Make the test set");
    waitUntilIdle();
    EXPECT_EQ(selected().ref.toString(), "sample@2");
    std::vector<std::int64_t> counts;
    for (const std::size_t row : selected().rowsOf(Split::Test))
        counts.push_back(selected().examples[row].count);
    EXPECT_THAT(counts, ::testing::UnorderedElementsAre(80, 11, 9));
    EXPECT_THAT(selected().intents(), Contains("zz"));
}

}  // namespace
}  // namespace tailscope::test
