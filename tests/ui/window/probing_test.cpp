#include <QAbstractButton>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QTest>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/workbench/evaluation/probes.h"
#include "tests/support/toy_language_model.h"
#include "tests/support/toy_model.h"
#include "tests/ui/window/driver.h"
#include "ui/style/text.h"

namespace tailscope::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::MatchesRegex;
using ::testing::SizeIs;

class ProbingWindow : public WindowTest {
protected:
    void importBot() {
        std::string csv = "text,intent,split\n";
        for (int number = 0; number < 40; ++number) {
            csv += fmt::format("play radio {0},radio,{1}\nplay songs {0},music,{1}\n", number,
                               number % 2 == 0 ? "train" : "test");
        }
        importFile("bot.csv", csv);
    }

    static std::string textOf(const QString& label) {
        return find<QLabel>(label)->text().toStdString();
    }
};

TEST_F(ProbingWindow, ThreeChoicesSayTheirCostAndAnyOtherModelTrainsWithItsSettings) {
    const std::filesystem::path toy = writeToyBert(folder / "toy");
    importBot();
    click("Train page");
    waitUntilIdle();
    EXPECT_THAT(textOf("Instant cost"), MatchesRegex("About [0-9]+ .* no download"));
    EXPECT_THAT(textOf("Balanced cost"), MatchesRegex("About [0-9]+ .* 9[0-9] MB to download"));
    EXPECT_THAT(textOf("Best cost"), MatchesRegex("About [0-9]+ .* 4[0-9][0-9] MB to download"));

    click("Advanced");
    type("Other model text", ui::textOfPath(toy));
    choose("Tune", "Top 4");
    waitForText("has 3 layers");
    choose("Tune", "Top 1");
    type("Seeds", "3");
    train(1);
    waitUntilIdle();
    EXPECT_THAT(textOf("Other cost"), HasSubstr("ownloaded"));
    const std::vector<tailscope::Run> runs = Workspace(workspacePath()).runs();
    ASSERT_THAT(runs, SizeIs(3));
    for (const tailscope::Run& run : runs) {
        EXPECT_THAT(run.title, HasSubstr("toy, aggregate, top:1"));
        EXPECT_EQ(run.group, runs[0].group);
    }

    click("Review page");
    waitForText("ranked by toy and n-grams");
    pickFromMenu(window.get(), "More", "Rank by n-grams alone");
    waitForText("ranked by n-grams");
}

TEST_F(ProbingWindow, TheCurvesAreTrainedAndDrawnWithTheChosenEncoder) {
    const std::filesystem::path toy = writeToyBert(folder / "toy");
    importBot();
    Workspace workspace(workspacePath());
    trainRun(workspace, {{"bot"}, {.encoder = toy, .epochs = 1, .tune = "frozen"}});
    window->shell().state().reload();
    waitUntilIdle();
    window->shell().state().setSymbol(Symbol{.name = "radio"});
    click("Signal page");
    click("Advanced");
    choose("Preset", "Quick");
    choose("Model", "toy, frozen");
    waitUntilIdle();
    click("Train the curves");
    waitUntilIdle();
    EXPECT_TRUE(shows("Against no remedy at"));
    for (const tailscope::Run& run : workspace.runs()) {
        EXPECT_THAT(run.title, HasSubstr("toy, aggregate, frozen"));
    }
}

TEST_F(ProbingWindow, AListedExampleOpensShadedAndTheModelIsSaved) {
    importBot();
    train(15);
    waitUntilIdle();
    click("Data page");
    clickCell("Examples", 0, 1);
    click("Explain the prediction");
    EXPECT_EQ(find<QLineEdit>("Explained sentence")->text(), "play radio 0");
    waitUntilIdle();
    const QStringList words = find("Words")->accessibleDescription().split('\n');
    ASSERT_EQ(words.size(), 3);
    EXPECT_TRUE(words[1].startsWith("Without “radio”, radio goes from"));
    EXPECT_TRUE(words[1].endsWith("triggers."));
    EXPECT_FALSE(words[0].endsWith("triggers."));

    click("Train page");
    click("Save the model…");
    pickFile(folder / "kept");
    waitForText("Save the model in");
    waitUntilIdle();
    EXPECT_EQ(Predictor(folder / "kept").read({"play songs 1"})[0].intents[0].intent, "music");
}

TEST_F(ProbingWindow, RobustnessOpensItsFlipsOrSaysWhyThereAreNone) {
    openSample();
    const Dataset& sample = *window->shell().state().data()->dataset;
    std::string predictions = "id,intent\n";
    for (const std::size_t row : sample.rowsOf(Split::Test)) {
        predictions += sample.examples[row].id + ",play_radio\n";
    }
    addPredictions("theirs.csv", predictions);
    click("Segments page");
    clickTab("Robustness");
    waitForText("holds another model's predictions");
    train(1);
    waitUntilIdle();
    click("Segments page");
    click("Check robustness");
    waitUntilIdle();

    Workspace workspace(workspacePath());
    const Robustness found = robustnessOf(workspace, *window->shell().state().run());
    const FlipRate rate =
        found.bySegment(Weighting::Traffic).at(Segment::Body).at(Perturbation::Typo);
    const Cells rates = cellsOf("Flip rates");
    EXPECT_EQ(rates[2][0], "body");
    EXPECT_THAT(rates[2][1], HasSubstr(percent(rate.share.value_or(Estimate()).value)));
    clickCell("Flip rates", 2, 1);
    const Cells flips = cellsOf("Flipped utterances");
    EXPECT_THAT(flips, SizeIs(rate.flipped.size()));
    EXPECT_THAT(columnOf(flips, 1), Each(HasSubstr("(was ")));

    clickTab("Intents");
    waitUntilIdle();
    EXPECT_THAT(cellsOf("Flip rates"), SizeIs(12));
    clickCell("Flipped utterances", 0, 0);
    EXPECT_FALSE(find<QLineEdit>("Explained sentence")->text().isEmpty());
}

TEST_F(ProbingWindow, PerplexityIsSetBesideTheCountsAndMakesSegments) {
    const QString model = ui::textOfPath(writeToyGpt2(folder / "gpt"));
    std::string csv = "text,intent,count\n";
    for (std::size_t count = 1; count <= 20; ++count) {
        csv += fmt::format("{}{},x,{}\n", std::string(20 - count, 'a'), std::string(count, 'b'),
                           count);
    }
    importFile("bot.csv", csv);
    clickTab("Agreement");
    choose("Source B", "Perplexity");
    type("Model of B text", model);
    click("Compare the sources");
    waitForText("They disagree: rank correlation -1.00");
    EXPECT_THAT(cellsOf("Agreement"),
                ElementsAre(ElementsAre("head", "0", "0", "2"), ElementsAre("body", "0", "16", "0"),
                            ElementsAre("tail", "2", "0", "0")));
    clickCell("Agreement", 0, 3);
    EXPECT_THAT(columnOf(cellsOf("Utterances"), 0), Each(HasSubstr("bbbbbbbbbbbbbbbbbbb")));
    click("Close (Esc)");

    click("Make head, body and tail…");
    click("Perplexity, as a proxy");
    type("Model text", model);
    click("Make segments");
    waitUntilIdle();
    const Dataset& cut = *window->shell().state().data()->dataset;
    EXPECT_THAT(cut.traits.frequencies, HasSubstr("perplexity"));
    EXPECT_EQ(cut.examples.front().segment, Segment::Head);
}

}  // namespace
}  // namespace tailscope::test
