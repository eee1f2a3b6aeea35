#include <QAbstractButton>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QTest>
#include <algorithm>
#include <fmt/format.h>

#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using ::testing::StartsWith;

std::string reviewTurn(const std::string& text, const std::string& program) {
    return fmt::format(
        R"({{"text": "{}", "program": "{}", "split": "train", "context": [{{"speaker": "agent", "text": "How can I <b>help</b>?"}}]}})"
        "\n",
        text, program);
}

class ReviewOfPrograms : public WindowTest {
protected:
    ReviewOfPrograms() {
        std::string lines = reviewTurn("who is the boss of kim", "(FindReports (Me))") +
                            reviewTurn("what is on", "(Yield (Today)") +
                            reviewTurn("yes", "(Confirm)") + reviewTurn("yes", "(Confirm)") +
                            reviewTurn("yes", "(Cancel)");
        for (int number = 0; number < 12; ++number) {
            lines +=
                reviewTurn(fmt::format("who is the boss of p{}", number), "(FindManager (Me))");
            lines += reviewTurn(fmt::format("book lunch at {} boss", number), "(CreateEvent)");
        }
        importFile("turns.jsonl", lines);
        Workspace(workspacePath()).saveTriggers("turns", "FindManager", {{"boss"}});
        window->shell().state().setSymbol(Symbol{LabelKind::Function, "FindManager"});
        click("Review page");
        find<QComboBox>("Label");
    }

    static void save() { press(Qt::Key_Return, Qt::ControlModifier); }

    void openQueue(const QString& tab, const QString& advice) {
        clickTab(tab);
        waitForText(advice);
        clickCell("Queue", 0, 0);
    }

    [[nodiscard]] bool offers(const QString& name) const {
        return std::ranges::any_of(window->findChildren<QAbstractButton*>(), [&name](auto* each) {
            return each->isVisible() && each->text() == name;
        });
    }

    static QString textOf(const QString& box) { return find<QPlainTextEdit>(box)->toPlainText(); }
};

TEST_F(ReviewOfPrograms, AGoldProgramIsCorrectedAndATurnIsAdded) {
    EXPECT_THAT(cellsOf("Queue").front(),
                ElementsAre("who is the boss of kim", HasSubstr("likely"), ""));
    EXPECT_TRUE(shows("Agent: How can I <b>help</b>?"));
    EXPECT_EQ(textOf("Gold program"), "(FindReports (Me))");
    EXPECT_FALSE(offers("Relabel…") || offers("Merge…"));

    press(Qt::Key_E);
    type("Program", "(FindManger (Me)");
    save();
    EXPECT_TRUE(shows("has to parse"));
    press(Qt::Key_ParenRight);
    save();
    EXPECT_TRUE(shows("the nearest is 'FindManager'"));
    type("Program", "(FindManager (Me))");
    click("Data page");
    click("Review page");
    waitUntilIdle();
    EXPECT_EQ(textOf("Program"), "(FindManager (Me))");
    click("Save");
    EXPECT_THAT(cellsOf("Queue")[0][2], StartsWith("edited"));

    press(Qt::Key_K);
    press(Qt::Key_N);
    type("Utterance", "who leads me");
    press(Qt::Key_Return);
    QTest::keyClicks(window->focusWidget(), "(FindManager (Me))");
    save();
    click("Apply");
    waitForText("1 edited and 1 added");
    EXPECT_THAT(columnOf(cellsOf("Changed rows"), 2),
                ElementsAre("program: FindReports → FindManager", "(FindManager (Me))"));
    EXPECT_TRUE(offers("Retrain and compare"));
    EXPECT_THAT(Workspace(workspacePath()).dataset({"turns"})->examples[0].context, SizeIs(1));
}

TEST_F(ReviewOfPrograms, AConflictTakesTheOtherProgramAndAMalformedOneCanBeKept) {
    openQueue("Conflicting labels", "in the same context");
    EXPECT_EQ(textOf("The other program"), "(Confirm)");
    EXPECT_TRUE(shows("Cancel → Confirm"));
    press(Qt::Key_A);

    openQueue("Likely label errors", "do not parse");
    EXPECT_THAT(columnOf(cellsOf("Queue"), 0), ElementsAre("what is on"));
    press(Qt::Key_E);
    type("Program", "(Confirm)");
    save();
    EXPECT_EQ(textOf("Gold program"), "(Confirm)");
    press(Qt::Key_K);
    EXPECT_EQ(textOf("Gold program"), "(Yield (Today)");

    click("Apply");
    waitForText("turns@2 is ready");
    EXPECT_THAT(columnOf(cellsOf("Changed rows"), 2), ElementsAre("program: Cancel → Confirm"));
}

TEST_F(ReviewOfPrograms, ALargeRemovalShowsWhatEachFunctionLoses) {
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_X);
    waitForText("would have none left");
    EXPECT_THAT(cellsOf("Effect by function"), Contains(ElementsAre("CreateEvent", "12", "12")));
    click("Cancel");
}

}  // namespace
}  // namespace tailscope::test
