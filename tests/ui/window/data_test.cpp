#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QTableView>
#include <QTest>
#include <QTextDocument>

#include "core/base/files.h"
#include "tests/ui/window/driver.h"
#include "ui/frame/memory.h"

namespace tailscope::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;

using DataPage = WindowTest;
using Frame = WindowTest;

constexpr std::string_view three = "text,intent\nPlay jazz,music\ncall mum,call\n=1+1,sum\n";

TEST_F(DataPage, SearchesFiltersSortsAndCopies) {
    importFile("three.csv", three);
    auto* table = find<QTableView>("Examples");
    table->sortByColumn(1, Qt::DescendingOrder);
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Examples"), 0), ElementsAre("Play jazz", "call mum", "=1+1"));

    choose("Filter by intent", "sum");
    waitUntilIdle();
    QTest::keyClick(table, Qt::Key_C, Qt::ControlModifier);
    waitUntilIdle();
    EXPECT_EQ(QApplication::clipboard()->text(),
              "utterance\tintent\tsplit\tsegment\tcount\n'=1+1\tsum\ttrain\t\t1\n");

    choose("Filter by intent", "Every intent");
    type("Search examples", "pLAY");
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Examples"), 0), ElementsAre("Play jazz"));
    type("Search examples", "polka");
    waitForText("No utterance matches");
}

TEST_F(DataPage, CountsPointsAndFindingsOpenTheirRows) {
    openSample();
    clickTab("Frequency");
    waitUntilIdle();
    const Cells sizes = cellsOf("Sizes");
    ASSERT_THAT(sizes[1], ElementsAre("train", "head", testing::_, testing::_, testing::_));
    clickCell("Sizes", 1, 3);
    const Cells head = cellsOf("Utterances");
    EXPECT_THAT(head, SizeIs(std::stoi(sizes[1][3])));
    EXPECT_THAT(columnOf(head, 3), Each("head"));
    click("Close (Esc)");

    QWidget* plot = find("Rank and frequency chart");
    QTest::keyClick(plot, Qt::Key_Right);
    QTest::keyClick(plot, Qt::Key_Return);
    waitUntilIdle();
    EXPECT_TRUE(shows("Rank 1, in the head"));
    EXPECT_THAT(cellsOf("Utterances"), SizeIs(1));
    click("Close (Esc)");

    clickTab("Health");
    click("Show the rows: Conflicting labels");
    waitUntilIdle();
    EXPECT_THAT(cellsOf("Utterances"), SizeIs(8));
}

TEST_F(DataPage, ARefusedImportSaysWhereAndCanBeMended) {
    const auto file = folder.write("bad.jsonl", "{\"text\": \"fine\"}\n{broken\n");
    click("Choose files…");
    pickFile(file);
    EXPECT_THAT(find<QLabel>("Error")->text().toStdString(), HasSubstr("bad.jsonl, line 2"));
    EXPECT_TRUE(Workspace(workspacePath()).versions().empty());

    writeFile(file, "{\"text\": \"fine\"}\n");
    click("Read again");
    click("Import");
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Examples"), 0), ElementsAre("fine"));
}

TEST_F(DataPage, ImportingUnderATakenNameMakesAVersionAndEitherExports) {
    importFile("bot.csv", three);
    importFile("bot.tsv", "text\tintent\nstop\thalt\n");
    clickTab("Versions");
    EXPECT_THAT(columnOf(cellsOf("Versions"), 3), ElementsAre("4", "3"));
    clickCell("Versions", 1, 0);
    waitUntilIdle();
    EXPECT_EQ(find<QComboBox>("Data set")->currentText(), "bot@1");

    click("Export…");
    click("Save as…");
    pickFile(folder / "out.jsonl");
    waitForText("Export to out.jsonl.");
    EXPECT_THAT(readFile(folder / "out.jsonl"),
                testing::AllOf(HasSubstr("Play jazz"), testing::Not(HasSubstr("halt"))));
}

TEST_F(DataPage, MarkupInTheDataStaysText) {
    importFile("markup.csv", "text,intent\n<b>bold</b> &amp; <img src=x>,<i>x</i>\n");
    EXPECT_THAT(cellsOf("Examples")[0],
                ElementsAre("<b>bold</b> &amp; <img src=x>", "<i>x</i>", "train", "1"));
    QTextDocument tooltip;
    tooltip.setHtml(
        find<QTableView>("Examples")->model()->index(0, 1).data(Qt::ToolTipRole).toString());
    EXPECT_EQ(tooltip.toPlainText(), "<i>x</i>: <b>bold</b> &amp; <img src=x>");

    clickTab("Health");
    waitForText("<i>x</i>");
    click("Train page");
    click("Segments page");
    for (const QLabel* label : window->findChildren<QLabel*>()) {
        EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
    }
}

TEST_F(Frame, EachEmptyPageHasTheButtonThatFillsIt) {
    click("Segments page");
    openSample();
    click("Segments page");
    click("Train a model");
    EXPECT_TRUE(find<QAbstractButton>("Train page")->isChecked());
}

TEST_F(Frame, EveryControlHasAnAccessibleName) {
    for (const char* page : {"Data page", "Train page", "Segments page"}) click(page);
    for (const QWidget* widget : window->findChildren<QWidget*>()) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        const bool takesInput = widget->focusPolicy() != Qt::NoFocus &&
                                widget->focusProxy() == nullptr && !widget->inherits("QLabel");
        const bool isPartOfAnother = widget->window() != window.get() ||
                                     widget->parent()->inherits("QTabWidget") ||
                                     widget->parent()->inherits("QTabBar");
        if (!takesInput || isPartOfAnother || (button != nullptr && !button->text().isEmpty()))
            continue;
        EXPECT_FALSE(widget->accessibleName().isEmpty()) << widget->metaObject()->className();
    }
}

TEST_F(Frame, SwitchesWorkspacesAndKeepsTheOpenOneWhenAFileIsNotOne) {
    importFile("three.csv", three);
    pickCommand(*window, "Open workspace…");
    pickFile(folder.write("letter.tailscope", "Dear Sir or Madam, this is no database at all."));
    EXPECT_THAT(find<QLabel>("Notice")->text().toStdString(), HasSubstr("letter.tailscope"));
    EXPECT_EQ(window->shell().state().path(), workspacePath());

    pickCommand(*window, "New workspace…");
    pickFile(folder / "second");
    waitUntilIdle();
    EXPECT_EQ(window->shell().state().path(), folder / "second.tailscope");
    EXPECT_EQ(window->shell().state().data(), nullptr);

    click(QString::fromStdString(folder.path().filename() / "test"));
    EXPECT_THAT(cellsOf("Examples"), SizeIs(3));
}

TEST_F(Frame, RemembersTheThemeTheTabAndTheDataSet) {
    importFile("first.csv", three);
    importFile("second.csv", three);
    choose("Data set", "first");
    clickTab("Versions");
    const ui::Theme before = ui::currentTheme();
    click("Theme");
    waitUntilIdle();
    window->close();

    openWindow();
    EXPECT_NE(ui::currentTheme(), before);
    EXPECT_EQ(ui::lastTheme(), ui::currentTheme());
    EXPECT_THAT(cellsOf("Versions")[0][0], HasSubstr("first@1"));
}

}  // namespace
}  // namespace tailscope::test
