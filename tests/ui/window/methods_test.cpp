#include <QAbstractButton>
#include <QAbstractScrollArea>
#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QTableView>
#include <QTest>
#include <fmt/format.h>
#include <map>

#include "core/base/wording.h"
#include "core/workbench/runs.h"
#include "tests/support/domain_rows.h"
#include "tests/ui/window/driver.h"
#include "ui/models/table_model.h"
#include "ui/pages/masks/masks_page.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;
using ::testing::StartsWith;

class MethodsWindow : public WindowTest {
protected:
    void trainMethod(const QString& title) {
        click("Train page");
        if (!find<QAbstractButton>("Advanced")->isChecked()) click("Advanced");
        choose("Method", title);
        train(1);
        waitUntilIdle();
    }

    /// Sixty test rows and ten training rows, with no segments.
    void importBot() {
        std::string csv = "text,intent,split\n";
        for (int number = 0; number < 35; ++number) {
            csv += fmt::format("book <b>{0},book,{1}\ncancel {0},cancel,{1}\n", number,
                               number < 30 ? "test" : "train");
        }
        importFile("bot.csv", csv);
    }

    /// Another model's answers, wrong on that many of the first of each intent.
    void score(const std::string& name, int wrongBooks, int wrongCancels) {
        std::string csv = "text,intent\n";
        for (int number = 0; number < 30; ++number) {
            csv += fmt::format("book <b>{0},{1}\ncancel {0},{2}\n", number,
                               number < wrongBooks ? "cancel" : "book",
                               number < wrongCancels ? "book" : "cancel");
        }
        Workspace workspace(workspacePath());
        const auto run = scorePredictions(workspace, {{"bot"}, folder.write(name, csv)});
        window->shell().state().select(run.dataset, run.id);
        waitUntilIdle();
    }

    std::string copiedAs(const QString& format) {
        pickFromMenu(window.get(), "Copy the table", format);
        return QApplication::clipboard()->text().toStdString();
    }
};

/// Steps to a chart's first mark, and returns what is said of it.
std::string firstMarkOf(const QString& chart) {
    QTest::keyClick(find(chart), Qt::Key_Right);
    return find(chart)->accessibleDescription().toStdString();
}

TEST_F(MethodsWindow, MasksShowsARunsMasksFromEverySide) {
    openSample();
    trainMethod("DMG++");
    const tailscope::Run run = *window->shell().state().run();
    const MaskAnalysis masks = Workspace(workspacePath()).analysis(run.id).masks.value();

    click("Masks page");
    waitUntilIdle();
    EXPECT_EQ(find<QLabel>("M1")->text().toStdString(), fmt::format("{:.2f}", masks.m1));
    EXPECT_EQ(find<QLabel>("M3")->text().toStdString(), percent(masks.m3.mean));
    EXPECT_EQ(firstMarkOf("Learned masks chart"),
              "Unit 1, head: on " + percent(masks.intents[0][0]) + " of the time");
    clickTab("Drift");
    EXPECT_EQ(firstMarkOf("Learned masks chart"),
              fmt::format("Unit 1, head: moved by {:+.2f}", masks.drift[0][0]));

    // Every unit is in sight at once, the last at the right.
    QWidget* units = find<QAbstractScrollArea>("Learned masks chart")->viewport();
    QTest::mouseClick(units, Qt::LeftButton, {}, {units->width() - 16, 50});
    EXPECT_THAT(find("Learned masks chart")->accessibleDescription().toStdString(),
                StartsWith(fmt::format("Unit {}, head", masks.drift[0].size())));
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 4), Each("head"));
    click("Close (Esc)");

    clickTab("Against random");
    const Cells trials = cellsOf("Learned and random");
    EXPECT_THAT(columnOf(trials, 0), ElementsAre("all", "head", "body", "tail"));
    EXPECT_THAT(trials[3][2],
                StartsWith(percent(masks.randomSemanticAccuracy.at(Segment::Tail).mean)));
    EXPECT_TRUE(shows("with random ones"));

    clickTab("By token");
    type("Sentence", "play some jazz");
    waitUntilIdle();
    EXPECT_THAT(columnOf(cellsOf("Units on"), 0), ElementsAre("play", "some", "jazz"));
    clickTab("Tail");
    waitUntilIdle();
    const TokenMasks tokens =
        loadPredictor(Workspace(workspacePath()), run).masksOf("play some jazz");
    EXPECT_THAT(firstMarkOf("Slot masks by token chart"), HasSubstr(percent(tokens.on[2][0][0])));

    std::filesystem::remove_all(Workspace(workspacePath()).modelsFolder());
    openWindow();
    click("Masks page");
    clickTab("By token");
    waitForText("has no weights");
}

TEST_F(MethodsWindow, AColumnsDomainsShowOnSegmentsAndMasks) {
    importFile("bot.jsonl", channelRows());
    click("Train page");
    click("Own vectors");
    click("Advanced");
    type("Domains column", "channel");
    trainMethod("DMG");
    click("Segments page");
    waitUntilIdle();
    clickTab("By domain");
    EXPECT_THAT(columnOf(cellsOf("Domain scores"), 0), ElementsAre("all", "app", "Phone", "web"));

    click("Train page");
    type("Held-out domain", "app");
    trainMethod("DMG");
    click("Masks page");
    waitUntilIdle();
    EXPECT_THAT(firstMarkOf("Learned masks chart"), StartsWith("Unit 1, Phone"));
    click("Segments page");
    waitForText("On the held-out domain app");
    clickTab("Side by side");
    EXPECT_THAT(columnOf(cellsOf("Held-out domains"), 0),
                ElementsAre(HasSubstr("dmg"), HasSubstr("random masks")));
}

TEST_F(MethodsWindow, TwoMethodsWithNoMasksHaveAProbeAndTheWayToMasks) {
    openSample();
    trainMethod("Standard model");
    EXPECT_FALSE(ui::MasksPage::isOffered(window->shell().state()));
    trainMethod("Multihead");

    click("Masks page");
    EXPECT_THAT(columnOf(cellsOf("Probe by method"), 0),
                ElementsAre(StartsWith("aggregate"), StartsWith("multihead")));
    EXPECT_TRUE(shows("chance is 33.3%"));
    EXPECT_THAT(copiedAs("CSV"), StartsWith("method,seeds,split by row,split by utterance\n"));

    click("Train DMG++");
    waitUntilIdle();
    EXPECT_EQ(window->shell().state().run()->method, "dmg++");
    clickTab("Against random");
    EXPECT_THAT(cellsOf("Learned and random"), SizeIs(4));
}

TEST_F(MethodsWindow, SideBySideMarksWhatIsMoreThanNoiseOpensItAndCopies) {
    importBot();
    score("old.csv", 20, 0);
    score("same.csv", 19, 0);
    score("new_one.csv", 0, 2);
    click("Segments page");
    clickTab("Side by side");
    const Cells methods = cellsOf("Methods");
    EXPECT_THAT(columnOf(methods, 2),
                ElementsAre(StartsWith("66.7% ("), StartsWith("68.3% ("), StartsWith("96.7% ▲")));
    EXPECT_TRUE(shows("1 better, 0 worse, 1 within noise"));

    clickCell("Methods", 2, 2);
    const std::vector<std::string> results = columnOf(cellsOf("Utterances"), 0);
    EXPECT_EQ(std::ranges::count(results, "right"), 20);
    EXPECT_EQ(std::ranges::count(results, "wrong"), 2);
    click("Close (Esc)");

    EXPECT_THAT(copiedAs("Markdown"), HasSubstr("| 96.7 ▲ |"));
    EXPECT_THAT(copiedAs("LaTeX"), AllOf(HasSubstr("new\\_one"), Not(HasSubstr("▲"))));
}

TEST_F(MethodsWindow, TrainedAndImportedRunsEachHaveAColourAndAName) {
    importBot();
    click("Train page");
    click("Train");
    waitUntilIdle();
    score("old.csv", 20, 0);
    score("new.csv", 0, 2);
    click("Segments page");
    waitUntilIdle();
    const auto* model = static_cast<ui::TableModel*>(find<QTableView>("Scores")->model());
    std::map<QRgb, std::string> names;
    for (int row = 0; row < 3; ++row) {
        const ui::Cell cell = model->cell(model->index(row, 1));
        names[cell.swatch.rgb()] = cell.text.toStdString();
    }
    EXPECT_THAT(names,
                AllOf(SizeIs(3), ::testing::Contains(::testing::Pair(::testing::_, "tiny"))));
}

TEST_F(MethodsWindow, OffersTheHyperparametersOfTheChosenMethod) {
    openSample();
    click("Train page");
    click("Advanced");
    EXPECT_FALSE(shows("Overlap weight"));
    choose("Method", "DMG");
    type("Overlap weight", "0.5");
    trainMethod("DMG");
    EXPECT_EQ(Workspace(workspacePath()).run("latest").title,
              "tiny, dmg, 1 epoch, overlap-weight 0.5, seed 1");
    trainMethod("Standard model");
    EXPECT_EQ(window->shell().state().run()->title, "tiny, standard model");
}

TEST_F(MethodsWindow, ASegmentMethodAsksForSegmentsFirst) {
    importBot();
    click("Train page");
    const auto* start = find<QAbstractButton>("Train");
    click("Advanced");
    choose("Method", "Multihead");
    EXPECT_TRUE(shows("Make them first"));
    EXPECT_FALSE(start->isEnabled());
    choose("Method", "Standard model");
    EXPECT_FALSE(shows("Make them first"));
    EXPECT_TRUE(start->isEnabled());
}

TEST_F(MethodsWindow, AStudyMakesTheSegmentsThatItAsksFor) {
    TAILSCOPE_NEEDS_CORPORA();
    openSample();
    click("Train page");
    click("Advanced");
    click("Run a study…");
    pickFile(folder.write("study.yaml",
                          "name: one\ndataset: traffic\nenrich-from: sample\nepochs: 1\n"));
    waitForText("1 run to train");
    EXPECT_TRUE(Workspace(workspacePath()).dataset({"traffic"})->hasSegments());
}

}  // namespace
}  // namespace tailscope::test
