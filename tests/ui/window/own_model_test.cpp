#include <QAbstractButton>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QSlider>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QTest>
#include <QTextDocument>
#include <fmt/format.h>

#include "core/base/files.h"
#include "tests/ui/window/driver.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

/// In dev and in test: 30 head rows of "book", 20 tail rows of "<i>cancel" from the phone, and 10
/// tail rows that are out of scope.
class OwnModel : public WindowTest {
protected:
    OwnModel() {
        std::string csv = "text,intent,split,segment,channel\n";
        for (const char* split : {"dev", "test"}) {
            for (int row = 0; row < 60; ++row) {
                csv += fmt::format("{},{},{},{},{}\n", textOf(split, row), goldOf(row), split,
                                   row < 30 ? "head" : "tail",
                                   row >= 30 && row < 50 ? "phone" : "web");
            }
        }
        drop({folder.write("bot.csv", csv)});
        type("Out-of-scope intent", "other");
        click("Import");
        waitUntilIdle();
    }

    static std::string goldOf(int row) {
        return row < 30 ? "book" : row < 50 ? "<i>cancel" : "other";
    }

    static std::string textOf(const std::string& split, int row) {
        const char* words = row < 30 ? "book" : row < 50 ? "<b>cancel</b> it for me" : "a@b.com";
        return fmt::format("{} {}{}", words, split, row);
    }

    /// Right at 0.9, but for the out-of-scope rows and so many cancels, which are "book" at 0.3.
    static std::string answers(const std::string& split, int wrongCancels) {
        std::string csv = "text,predicted intent,confidence\n";
        for (int row = 0; row < 60; ++row) {
            const bool wrong = row >= 50 - wrongCancels;
            csv += fmt::format("{},{},{}\n", textOf(split, row), wrong ? "book" : goldOf(row),
                               wrong ? 0.3 : 0.9);
        }
        return csv;
    }

    void savePhoneSlice() {
        click("Data page");
        clickTab("Slices");
        click("New slice…");
        type("Name", "<u>phone");
        choose("Column", "channel");
        choose("Holds", "phone");
        waitForText("40 rows: 20 dev, 20 test");
        click("Save");
        waitUntilIdle();
    }

    Cells settled(const QString& table) {
        waitUntilIdle();
        return cellsOf(table);
    }
};

TEST_F(OwnModel, PredictionsArePreviewedMappedAndNamed) {
    click("Segments page");
    click("Add predictions…");
    click("Choose a file…");
    pickFile(folder.write(
        "p.csv", "text,intent\nbook test0,RESERVE\nbook test1,RESERVE\nunheard,RESERVE\n"));
    waitForText("Matched 2 of 60 test rows; 58 unmatched. Its intent accuracy is 0.0%");
    EXPECT_THAT(
        find<QLabel>("Warnings")->text().toStdString(),
        AllOf(HasSubstr("Left out: 1 prediction"), HasSubstr("not an intent of this data")));
    EXPECT_THAT(Workspace(workspacePath()).runs(), IsEmpty());
    type("Label map", "RESERVE=book");
    type("Name of the run", "<b>ours");
    waitForText("Its intent accuracy is 3.3%");
    click("Add predictions");
    EXPECT_THAT(settled("Scores")[0], ElementsAre("all", StartsWith("3.3%"), "60", "60"));
    EXPECT_EQ(window->shell().state().run()->title, "<b>ours");

    clickTab("Confidence");
    waitForText("This run has no confidences");
    click("Train page");
    waitForText("there is no model here to try");
}

TEST_F(OwnModel, ADroppedFileCanBeTakenAsPredictions) {
    drop({folder.write("p.csv", answers("test", 0))});
    click("These are a model's predictions…");
    waitForText("Matched 60 of 60 test rows; none unmatched");
}

TEST_F(OwnModel, TheThresholdTradesAnswersForAccuracyAndIsSuggestedFromDev) {
    addPredictions("test.csv", answers("test", 5));
    clickTab("Confidence");
    EXPECT_THAT(settled("At the threshold")[2],
                ElementsAre("tail", StartsWith("100.0%"), StartsWith("50.0%"), StartsWith("75.0%"),
                            StartsWith("0.0%"), "0", "30"));
    // 45 rows are 0.1 too unsure, and 15 are 0.3 too sure.
    EXPECT_THAT(find<QLabel>("Calibration")->text().toStdString(), HasSubstr("error is 15.0%"));
    QTest::keyClick(find<QSlider>("Threshold slider"), Qt::Key_End);
    EXPECT_THAT(columnOf(cellsOf("At the threshold"), 2), Each("n/a"));

    click("Add dev predictions…");
    click("Choose a file…");
    pickFile(folder.write("more.csv", answers("dev", 5)));
    click("Add predictions");
    waitForText("Suggested by more.csv: 0.6.");
    EXPECT_EQ(window->shell().state().run()->title, "test.csv");
    EXPECT_THAT(settled("At the threshold")[2],
                ElementsAre("tail", StartsWith("50.0%"), StartsWith("100.0%"), StartsWith("75.0%"),
                            StartsWith("100.0%"), "15", "30"));
    clickCell("At the threshold", 2, 5);
    EXPECT_THAT(settled("Utterances"), AllOf(SizeIs(15), Each(Contains("30.0%"))));
    click("Close (Esc)");
    clickCell("At the threshold", 2, 4);
    EXPECT_THAT(columnOf(settled("Utterances"), 0), AllOf(SizeIs(10), Each("right")));
    click("Close (Esc)");

    clickTab("Reliability");
    pickFromMenu(window.get(), "Export the chart", "Export as CSV…");
    pickFile(folder / "bins.csv");
    waitUntilIdle();
    EXPECT_THAT(readFile(folder / "bins.csv"),
                AllOf(HasSubstr("this model,0.3,0,"), HasSubstr("this model,0.9,1,")));

    click("Keep as a run");
    waitUntilIdle();
    const tailscope::Run& kept = *window->shell().state().run();
    EXPECT_THAT(describe(kept.scores.at(Split::Test).at(Segment::None).intentAccuracy),
                StartsWith("91.7%"));
}

TEST_F(OwnModel, ASliceIsScoredComparedAndGated) {
    addPredictions("old.csv", answers("test", 0));
    savePhoneSlice();
    click("Segments page");
    clickTab("By slice");
    EXPECT_THAT(settled("Slice scores")[1],
                ElementsAre("<u>phone", StartsWith("100.0%"), "20", "20"));
    clickCell("Slice scores", 1, 1);
    EXPECT_THAT(columnOf(settled("Utterances"), 2), AllOf(SizeIs(20), Each("<i>cancel")));

    addPredictions("new.csv", answers("test", 15));
    addPredictions("new-dev.csv", answers("dev", 15));
    click("Compare page");
    waitForText("Gate: Failed");
    EXPECT_THAT(find<QLabel>("Gate")->text().toStdString(), HasSubstr("slice <u>phone"));
    const QTabBar* tabs = find<QTabWidget>("Compare views")->tabBar();
    EXPECT_TRUE(QTest::qWaitFor([tabs] { return tabs->width() >= tabs->sizeHint().width(); }))
        << "The gate's verdict hides a tab.";
    clickTab("By slice");
    EXPECT_THAT(settled("Differences by slice"),
                ElementsAre(ElementsAre("<u>phone", StartsWith("100.0%"), StartsWith("25.0%"),
                                        StartsWith("−75.0"), "worse", "0", "15", "20", "20")));
    QTextDocument tooltip;
    tooltip.setHtml(find<QTableView>("Differences by slice")
                        ->model()
                        ->index(0, 0)
                        .data(Qt::ToolTipRole)
                        .toString());
    EXPECT_EQ(tooltip.toPlainText(), "<u>phone: channel is “phone”");
    clickCell("Differences by slice", 0, 6);
    EXPECT_THAT(cellsOf("Fixed and broken"), SizeIs(15));
    click("Swap A and B");
    waitForText("Gate: Passed");
    for (const QLabel* label : window->findChildren<QLabel*>()) {
        EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
    }
}

TEST_F(OwnModel, ASliceStartsFromAFilterAndIsEditedAndRemoved) {
    savePhoneSlice();
    clickTab("Examples");
    type("Search examples", "TEST1");
    click("Save as a slice…");
    waitForText("11 rows: 11 test");
    type("Name", "<u>phone");
    click("Save");
    waitForText("There is already a slice named");
    type("Name", "teens");
    click("Save");
    clickTab("Slices");
    EXPECT_THAT(columnOf(settled("Slices"), 0), ElementsAre("<u>phone", "teens"));

    clickCell("Slices", 1, 5);
    type("Name", "long");
    type("Has the text", "test");
    choose("Label", "<i>cancel");
    type("Fewest words", "4");
    click("Save");
    EXPECT_THAT(settled("Slices"),
                ElementsAre(Contains("<u>phone"),
                            ElementsAre("long", "has “test”, labelled <i>cancel, at least 4 words",
                                        "0", "0", "20", "Edit…")));
    clickCell("Slices", 0, 5);
    waitForText("40 rows: 20 dev, 20 test");
    click("Remove this slice");
    EXPECT_THAT(columnOf(settled("Slices"), 0), ElementsAre("long"));
}

TEST_F(OwnModel, TheReportMasksUnlessToldOtherwise) {
    addPredictions("p.csv", answers("test", 5));
    for (const bool masks : {true, false}) {
        const auto output = folder / (masks ? "masked.html" : "plain.html");
        pickCommand(*window, "Save a report…");
        if (!masks) click("Mask e-mail addresses and long numbers");
        click("Save as…");
        pickFile(output);
        waitUntilIdle();
        const std::string html = readFile(output);
        EXPECT_EQ(html.find("a@b.com") == std::string::npos, masks);
        EXPECT_THAT(html, AllOf(HasSubstr("&lt;b&gt;cancel"), Not(HasSubstr("<b>cancel"))));
    }
}

using Predictions = WindowTest;

TEST_F(Predictions, WithoutSlotsAreNotTakenForASemanticAccuracy) {
    importFile("bot.csv", "text,intent,slots,split\nto Oslo,fly,O B-city,test\n");
    addPredictions("bare.csv", "text,intent\nto Oslo,fly\n");
    waitForText("only intents are scored");
    addPredictions("whole.csv", "text,intent,slots\nto Oslo,fly,O O\n");
    waitForText("bare.csv predicts no slots");
    choose("Metric", "Semantic accuracy");
    EXPECT_THAT(columnOf(cellsOf("Scores"), 2), ElementsAre("n/a", StartsWith("0.0%")));
    click("Compare page");
    waitForText("Only intents are compared");
}

TEST_F(Predictions, NeedDataAndAreOfferedWhereNothingCanBeTrained) {
    pickCommand(*window, "Add predictions…");
    waitForText("Import your test set first");
    importFile("turns.jsonl", R"json({"text": "hi", "program": "(Hello)", "split": "test"})json");
    EXPECT_EQ(find<QAbstractButton>("Add predictions…")->property("role"), "primary");
    click("Add predictions…");
    waitForText("one program a line");
}

}  // namespace
}  // namespace tailscope::test
