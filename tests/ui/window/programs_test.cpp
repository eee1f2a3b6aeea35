#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTest>

#include "core/store/workspace.h"
#include "tests/ui/window/driver.h"
#include "ui/graph/graph_view.h"
#include "ui/programs/program_editor.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

constexpr std::string_view predictions = R"((Yield (Find (Named "lunch") (Today)))
(Yield (Weather (Today)))
(let (x0 (Person "Zoë")) (do (Invite x0) (Call x0)))
(Yield (Delete
(Yield (Count 3L))
)";

Example turn(std::string text, std::string program, Segment segment = Segment::Head) {
    return {.text = std::move(text),
            .split = Split::Dev,
            .segment = segment,
            .program = std::move(program)};
}

/// The words that have a background.
std::vector<std::string> tintedIn(const QString& box) {
    std::vector<std::string> words;
    for (const auto& mark : find<QPlainTextEdit>(box)->extraSelections()) {
        if (mark.format.hasProperty(QTextFormat::BackgroundBrush))
            words.push_back(mark.cursor.selectedText().toStdString());
    }
    return words;
}

void clickWord(const QString& name, const QString& word) {
    auto* box = find<QPlainTextEdit>(name);
    QTextCursor cursor(box->document());
    cursor.setPosition(static_cast<int>(box->toPlainText().indexOf(word)) + 1);
    QTest::mouseClick(box->viewport(), Qt::LeftButton, {}, box->cursorRect(cursor).center());
}

class ProgramsPage : public WindowTest {
protected:
    ProgramsPage() {
        Dataset turns{.examples = {turn("😀 Is <b>Lunch</b> tomorrow?",
                                        R"((Yield (Find (Named "lunch") (Tomorrow))))"),
                                   turn("Weather today", "(Yield (Weather (Today)))"),
                                   turn("Invite and call her",
                                        R"((let (y (Person "Zoë")) (do (Invite y) (Call y))))"),
                                   turn("Delete it", "(Yield (Delete (It)))", Segment::Tail),
                                   turn("Count to two", "(Yield (Count 2L))", Segment::Tail)}};
        turns.examples[2].context = {{"user", "Who is zoë?"}, {"agent", "Your manager."}};
        select(Workspace(workspacePath()).addVersion({"turns"}, turns, "Made")->ref);
        click("Programs page");
        waitUntilIdle();
    }

    void select(const DatasetRef& dataset) {
        window->shell().state().select(dataset);
        waitUntilIdle();
    }

    void addParser() {
        click("Add predictions…");
        click("Choose a file…");
        pickFile(folder.write("parser.txt", predictions));
        click("Add predictions");
        waitForText("Scored on the dev set");
        waitUntilIdle();
    }

    std::vector<std::string> listed() {
        waitUntilIdle();
        return columnOf(cellsOf("Turns"), 0);
    }
};

TEST_F(ProgramsPage, ANodeLeadsToItsTextAndItsWordsAndBack) {
    auto* graph = find<ui::GraphView>("Gold graph");
    QTest::mouseClick(graph, Qt::LeftButton, {}, graph->placeOf(0).center().toPoint());
    EXPECT_THAT(tintedIn("Gold program"), Contains("\"lunch\""));
    EXPECT_THAT(tintedIn("Dialogue"), ElementsAre("Lunch"));

    clickWord("Dialogue", "tomorrow");
    EXPECT_EQ(graph->selection(), 2U);
    EXPECT_THAT(tintedIn("Gold program"), ElementsAre("(Tomorrow)", "Tomorrow"));

    clickWord("Gold program", "Named");
    EXPECT_EQ(graph->selection(), 1U);
    EXPECT_THAT(tintedIn("Dialogue"), IsEmpty());
}

TEST_F(ProgramsPage, FindsASharedNodesUsesAndWordsInEarlierTurns) {
    clickCell("Turns", 2, 1);
    type("Find a node", "\"zo");
    QTest::keyClick(find<QLineEdit>("Find a node"), Qt::Key_Return);
    EXPECT_THAT(tintedIn("Dialogue"), ElementsAre("zoë"));
    clickWord("Gold program", "Person");
    EXPECT_THAT(tintedIn("Gold program"), Contains("x0").Times(2));
}

TEST_F(ProgramsPage, FiltersCombine) {
    addParser();
    choose("Result", "Wrong");
    choose("Segment", "Tail");
    EXPECT_THAT(listed(), ElementsAre("Delete it", "Count to two"));
    choose("Result", "Wrong literal");
    EXPECT_THAT(listed(), ElementsAre("Count to two"));
    choose("Result", "Right and wrong");
    choose("Function", "Delete");
    EXPECT_THAT(listed(), ElementsAre("Delete it"));
    type("Search turns", "weather");
    waitForText("No turn matches");
}

TEST_F(ProgramsPage, SetsGoldBesidePredicted) {
    addParser();
    EXPECT_THAT(tintedIn("Gold program"), ElementsAre("Tomorrow"));
    EXPECT_THAT(tintedIn("Predicted program"), ElementsAre("Today"));
    auto* mistakes = find<QListWidget>("Mistakes");
    ASSERT_EQ(mistakes->count(), 1);
    EXPECT_EQ(mistakes->item(0)->text(), "Wrong function: Today in place of Tomorrow.");
    mistakes->setCurrentRow(0);
    EXPECT_EQ(find<ui::GraphView>("Predicted graph")->selection(), 2U);
    EXPECT_THAT(tintedIn("Dialogue"), ElementsAre("tomorrow"));

    clickCell("Turns", 2, 1);
    waitForText("Gold, which the prediction matches");
    clickCell("Turns", 3, 1);
    waitForText("this ( is never closed");
    EXPECT_EQ(find<QPlainTextEdit>("Predicted program")->toPlainText(), "(Yield (Delete");
}

TEST_F(ProgramsPage, EachErrorFigureOpensItsTurns) {
    clickTab("Errors");
    waitForText("No parser has been scored");
    addParser();
    EXPECT_EQ(find<QAbstractButton>("Exact match")->text(), "40.0%");
    EXPECT_THAT(columnOf(cellsOf("Errors by kind"), 0),
                UnorderedElementsAre("Wrong function", "Wrong literal", "Malformed"));
    EXPECT_THAT(cellsOf("Functions mistaken"), ElementsAre(ElementsAre("Tomorrow", "Today", "1")));
    clickCell("Functions mistaken", 0, 2);
    EXPECT_THAT(listed(), ElementsAre(HasSubstr("<b>Lunch</b>")));
    EXPECT_EQ(find<QComboBox>("Result")->currentText(), "Today for Tomorrow");

    clickTab("Errors");
    click("Exact match");
    EXPECT_THAT(listed(), ElementsAre("Weather today", "Invite and call her"));
}

TEST_F(ProgramsPage, LeadsBackFromADataSetWithoutPrograms) {
    addParser();
    const Dataset intents{.examples = {example("hello", "greet")}};
    select(Workspace(workspacePath()).addVersion({"bot"}, intents, "Made")->ref);
    click("Switch to turns");
    EXPECT_EQ(listed().size(), 5U);
}

TEST_F(ProgramsPage, TheEditorDrawsAsYouTypeAndKeepsTheLastGoodGraph) {
    clickCell("Turns", 2, 1);
    click("Edit the gold program");
    auto* editor = window->findChild<ui::ProgramEditor*>();
    auto* box = find<QPlainTextEdit>("Program");
    EXPECT_THAT(editor->program().value_or(""), HasSubstr("(let (y "));
    waitForText("5 nodes, 1 shared");

    box->selectAll();
    QTest::keyClicks(box, "(f  (g 1L))");
    EXPECT_EQ(editor->program(), "(f (g 1L))");
    QTest::keyClicks(box, " x7");
    EXPECT_EQ(editor->program(), std::nullopt);
    waitForText("Column 13: the program has ended");
    EXPECT_THAT(tintedIn("Program"), ElementsAre("x7"));
    EXPECT_FALSE(editor->graph()->placeOf(2).isEmpty());

    box->undo();
    EXPECT_THAT(box->toPlainText().toStdString(), Not(HasSubstr("x7")));
}

}  // namespace
}  // namespace tailscope::test
