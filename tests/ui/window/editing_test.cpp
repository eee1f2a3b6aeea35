// Editing rows where they are listed, and the decisions that then wait.

#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>
#include <QTest>

#include <gmock/gmock.h>

#include "core/data/marked_text.h"
#include "core/store/workspace.h"
#include "core/text/unicode.h"
#include "tests/ui/window/driver.h"
#include "ui/editing/slot_tagger.h"

namespace tailscope::test {

namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr const char* flights =
    R"({"text": "fly to new york today", "intent": "book_a_flight"})"
    "\n"
    R"({"text": "fly to oslo", "intent": "book_a_flight", "slots": [{"label": "city", "start": 7, "end": 11}]})"
    "\n"
    R"({"text": "rain today", "intent": "get_weather", "slots": [{"label": "date", "start": 5, "end": 10}]})"
    "\n"
    R"({"text": "سافر إلى دبي غدا", "intent": "book_a_flight"})"
    "\n"
    R"({"text": "is it cold", "intent": "book_a_flight", "split": "test"})"
    "\n";

class Editing : public WindowTest {
protected:
    Editing() {
        importFile("bot.jsonl", flights);
        cellsOf("Examples");
    }

    std::vector<std::string> waiting() {
        waitUntilIdle();
        std::vector<std::string> all;
        for (const Decision& each : Workspace(workspacePath()).decisions("bot")) {
            const bool isRemoval = each.action == Decision::Action::Remove;
            if (!each.applied)
                all.push_back((isRemoval ? "remove" : each.intent) + ": " +
                              withSlotsMarked(each.text, each.slots));
        }
        return all;
    }

    static void act(int row, const QString& key) {
        clickCell("Examples", row, 1);
        find("Examples")->setFocus();
        press(key);
    }

    static ui::SlotTagger& tagger() { return *static_cast<ui::SlotTagger*>(find("Words to tag")); }

    static void drag(QPointF from, QPointF to) {
        tagger().setFocus();
        QTest::mousePress(&tagger(), Qt::LeftButton, {}, from.toPoint());
        QTest::mouseMove(&tagger(), to.toPoint());
        QTest::mouseRelease(&tagger(), Qt::LeftButton, {}, to.toPoint());
    }
};

TEST_F(Editing, ASlotTakesOneDragAndOneKeyAndItsEdgesMove) {
    act(0, "e");
    QApplication::processEvents();
    drag(tagger().placeOf({7, 10}).center(), tagger().placeOf({11, 15}).center());
    enter("1");
    EXPECT_THAT(waiting(), ElementsAre("book_a_flight: fly to [new york](city) today"));

    act(0, "e");
    QApplication::processEvents();
    const QRectF first = tagger().placeOf({7, 10});
    drag({first.left() - 4, first.center().y()}, tagger().placeOf({4, 6}).center());
    press(Qt::Key_Return);
    EXPECT_EQ(waiting().back(), "book_a_flight: fly [to new york](city) today");
}

TEST_F(Editing, TheKeysAloneTagUntagAndCreateAType) {
    act(1, "t");
    press(Qt::Key_End);
    press(Qt::Key_Delete);
    press(Qt::Key_Home);
    press(Qt::Key_Right, Qt::ShiftModifier);
    enter("verb");
    EXPECT_EQ(find<QListWidget>("Slot type matches")->currentItem()->text(),
              "Create the slot type “verb”");
    press(Qt::Key_Return);
    press(Qt::Key_Return);
    EXPECT_THAT(waiting(), ElementsAre("book_a_flight: [fly to](verb) oslo"));
}

TEST_F(Editing, ArabicRunsFromRightToLeft) {
    act(3, "t");
    press(Qt::Key_Left);
    press(Qt::Key_Left);
    press("1");
    const std::vector<Span> words = splitOnSpace("سافر إلى دبي غدا");
    for (std::size_t at = 1; at < words.size(); ++at)
        EXPECT_LT(tagger().placeOf(words[at]).right(), tagger().placeOf(words[at - 1]).left())
            << at;
    press(Qt::Key_Return);
    EXPECT_THAT(waiting(), ElementsAre("book_a_flight: سافر إلى [دبي](city) غدا"));
}

TEST_F(Editing, ATypoMakesNoIntentAndNoSlotType) {
    act(0, "r");
    enter("get_waether");
    EXPECT_THAT(waiting(), IsEmpty());
    press(Qt::Key_Return);
    EXPECT_THAT(waiting(), ElementsAre("get_weather: fly to new york today"));

    act(2, "e");
    press(Qt::Key_A, Qt::ControlModifier);
    enter("rain [today](dte)");
    press(Qt::Key_Return);
    EXPECT_TRUE(shows("“dte” is not a slot type"));
    EXPECT_THAT(waiting(), SizeIs(1));
}

TEST_F(Editing, AnErrorIsFixedInThreeActionsAndExplainedBesideItsRow) {
    train(1);
    waitUntilIdle();
    click("Segments page");
    clickCell("Scores", 0, 0);
    ASSERT_THAT(cellsOf("Utterances"), SizeIs(1));
    press(Qt::Key_E, Qt::ControlModifier);
    waitForText("Gold label: book_a_flight");
    EXPECT_TRUE(find("Utterances")->isVisible());
    press(Qt::Key_Escape);

    clickCell("Utterances", 0, 1);
    press("r");
    enter("weat");
    EXPECT_THAT(waiting(), ElementsAre("get_weather: is it cold"));
}

TEST_F(Editing, DecisionsWaitOnEveryPageAndAnyOneIsReverted) {
    act(0, "x");
    act(1, "r");
    enter("weath");
    act(2, "n");
    enter("snow tomorrow");
    click("Train page");
    EXPECT_EQ(find<QPushButton>("Waiting decisions")->text(), "3 decisions wait on bot");
    pickCommand(*window, "Undo a decision");
    EXPECT_THAT(waiting(), SizeIs(2));
    pickCommand(*window, "Redo a decision");

    click("Waiting decisions");
    ASSERT_THAT(cellsOf("Decisions"), SizeIs(3));
    press(Qt::Key_Down);
    press("x");
    EXPECT_THAT(waiting(),
                ElementsAre("remove: fly to new york today", "get_weather: snow tomorrow"));
    press("u");
    EXPECT_THAT(waiting(), SizeIs(1));
    press(Qt::Key_Return, Qt::ControlModifier);
    waitForText("1 removed");
}

TEST_F(Editing, ARowOfAnOlderVersionIsEditedAsTheLatestHasIt) {
    act(0, "r");
    enter("weath");
    click("Waiting decisions");
    click("Apply");
    waitForText("bot@2 is ready");
    waitUntilIdle();
    click("Data page");
    choose("Data set", "bot@1");
    waitUntilIdle();
    act(0, "e");
    find("Text and slots");
    enter("!");
    EXPECT_THAT(waiting(), ElementsAre("get_weather: fly to new york today!"));
}

TEST_F(Editing, AMergeCountsItsRowsFirst) {
    click("Review page");
    waitUntilIdle();
    enter("mweather");
    EXPECT_TRUE(shows("This relabels 1 row of get_weather"));
    press("book_a_flight");
    EXPECT_TRUE(shows("This merges 1 row of get_weather with 4 of book_a_flight"));
    EXPECT_THAT(waiting(), IsEmpty());
}

class Queues : public WindowTest {};

TEST_F(Queues, ShowADozenRowsAreSearchedAndEndWithTheNextStep) {
    window->resize(1280, 720);
    openSample();
    click("Review page");
    waitUntilIdle();
    const std::size_t all = cellsOf("Queue").size();
    const auto* queue = find<QTableView>("Queue");
    find("Similar under its label");
    EXPECT_GE(queue->viewport()->height() / queue->rowHeight(0), 12);

    pickCommand(*window, "Search");
    enter("polling");
    EXPECT_LT(cellsOf("Queue").size(), all);
    EXPECT_THAT(columnOf(cellsOf("Queue"), 0), ::testing::Each(::testing::HasSubstr("polling")));

    clickTab("Conflicting labels");
    waitUntilIdle();
    press(QString(std::ssize(cellsOf("Queue")), 'k'));
    click("Next step");
    waitForText("8 kept rows will not come back");
}

}  // namespace

}  // namespace tailscope::test
