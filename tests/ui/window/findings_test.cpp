#include <QLabel>
#include <QLineEdit>
#include <QTest>
#include <fmt/format.h>

#include "core/base/random.h"
#include "core/workbench/runs.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class FindingsPage : public WindowTest {
protected:
    /// Six intents with words of their own. `answerOf` takes the row's number and its intent.
    static std::string table(bool withTraining,
                             const std::function<std::string(int, std::string)>& answerOf) {
        Random random(1);
        std::string text = "text,intent,split\n";
        for (int row = 0; row < (withTraining ? 300 : 180); ++row) {
            const auto word = [&] {
                return fmt::format("w{:05x}", Random::mix(10 * (row % 6) + random.below(8)) >> 44);
            };
            text += fmt::format("{} {} {} {},{},{}\n", word(), word(), row % 7 == 0 ? "<b>" : "a",
                                row, answerOf(row, fmt::format("i{}", row % 6)),
                                row < 180 ? "test" : "train");
        }
        return text;
    }

    void select(const tailscope::Run& run) {
        window->shell().state().select(run.dataset, run.id);
        waitUntilIdle();
    }

    /// With `isFaulty`, every row that says "<b>" is wrong.
    void score(bool isFaulty) {
        const auto answerOf = [isFaulty](int row, const std::string& intent) {
            return isFaulty && row % 7 == 0 ? fmt::format("i{}", (row + 1 + row / 7 % 5) % 6)
                                            : intent;
        };
        Workspace workspace(workspacePath());
        select(scorePredictions(workspace,
                                {{"bot"}, folder.write("answers.csv", table(false, answerOf))}));
    }

    void importBot() {
        importFile("bot.csv", table(true, [](int /*row*/, std::string intent) { return intent; }));
    }
};

TEST_F(FindingsPage, LeadsFromAFaultToItsFix) {
    importBot();
    click("Findings page");
    waitForText("No model has been scored");
    score(true);
    EXPECT_THAT(find<QLabel>("Finding title")->text().toStdString(),
                HasSubstr("None of the 26 utterances that say “b”"));
    waitForText("<b>");

    click("Share of the errors");
    EXPECT_EQ(cellsOf("Utterances").size(), 26U);
    waitForText("Causes of the errors: wrong intent 100%");
    click("Close (Esc)");
    click("Save as a slice");
    waitUntilIdle();
    EXPECT_EQ(Workspace(workspacePath()).slices("bot").at(0).phrase, "b");

    click("Add examples of i0");
    waitForText("New example");
    type("Text and slots", "<b> something new");
    QTest::keyClick(find<QLineEdit>("Text and slots"), Qt::Key_Return);
    click("Apply");
    waitUntil("it is applied",
              [this] { return window->shell().state().data()->dataset->ref.version == 2; });
    score(false);
    click("Findings page");
    EXPECT_THAT(columnOf(cellsOf("Earlier findings"), 0), ElementsAre("gone"));
    waitForText("makes no errors");

    click("Compare page");
    clickTab("Trend");
    EXPECT_THAT(columnOf(cellsOf("Runs over time"), 3), ElementsAre("better", ""));
    click("Segments page");
    EXPECT_THAT(columnOf(cellsOf("Scores"), 0), Contains("unfamiliar"));

    click("Start page");
    window->close();
    openWindow();
    waitForText("What to do first");
}

TEST_F(FindingsPage, ASmallBotTrainsWithTheFewShotLearner) {
    importBot();
    click("Train page");
    waitForText("few-shot");
    click("Train");
    waitUntilIdle();
    waitForText("Accuracy as examples are added");
    EXPECT_FALSE(shows("Loss"));
    EXPECT_THAT(window->shell().state().run()->settings, HasSubstr("few-shot"));
}

}  // namespace
}  // namespace tailscope::test
