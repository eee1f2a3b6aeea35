#include <QAbstractButton>
#include <QApplication>
#include <QTableView>
#include <QTest>

#include "core/workbench/datasets.h"
#include "core/workbench/runs.h"
#include "tests/ui/window/driver.h"

// Walks through the window as the manual does, and saves its pictures. retake.sh runs this.

namespace tailscope::test {
namespace {

class Screenshots : public WindowTest {
protected:
    Screenshots() {
        qputenv("TAILSCOPE_USER", "reviewer");
        window->resize(1280, 720);
    }

    void save(const std::string& name) {
        waitUntilIdle();
        QTest::qWait(500);  // Charts repaint on a timer.
        waitUntilIdle();
        QWidget* shown = QApplication::activeModalWidget();
        ASSERT_TRUE((shown != nullptr ? shown : window.get())
                        ->grab()
                        .scaledToWidth(std::min(1280, shown != nullptr ? shown->width() : 1280),
                                       Qt::SmoothTransformation)
                        .save(sourcePath("docs/images/" + name + ".png").c_str()));
    }

    void saveDark(const std::string& name) {
        click("Theme");
        save(name);
        click("Theme");
    }

    void open(const QString& page) {
        click(page + " page");
        waitUntilIdle();
    }

    void trainByDefault() {
        open("Train");
        click("Train");
        waitUntilIdle();
    }

    void reviewDiluting(const Symbol& symbol) {
        window->shell().state().setSymbol(symbol);
        open("Review");
        cellsOf("Queue");
    }

    void select(const DatasetRef& dataset, const std::string& run = {}) {
        window->shell().state().select(dataset, run);
        waitUntilIdle();
    }
};

TEST_F(Screenshots, Sample) {
    openSample();
    save("data");
    trainByDefault();
    type("Try a sentence", "play some jazz on the radio in the kitchen");
    save("train");
    open("Findings");
    save("findings");
    open("Segments");
    save("segments");
    clickCell("Scores", 3, 1);
    saveDark("drill-down");
    clickCell("Utterances", 1, 1);
    press("t");
    press(Qt::Key_End);
    press(Qt::Key_Left, Qt::ShiftModifier);
    save("editing");
    press(Qt::Key_Escape);
    press(Qt::Key_Escape);
    clickTab("Confidence");
    save("confidence");
    open("Signal");
    save("signal");

    reviewDiluting({.name = "play_radio"});
    const Cells queue = cellsOf("Queue");
    for (std::size_t row = 0; row < queue.size(); ++row) {
        if (row == 4) save("review");
        // The sample's wrong labels are the rows of play_music that name a station.
        const bool isWrong =
            queue[row][1] == "play_music" && queue[row][0].find("(station)") != std::string::npos;
        QTest::keyClick(window->focusWidget(), isWrong ? 'a' : 'k');
    }
    click("Apply");
    waitForText("runs to train");
    save("applied");
    click("Retrain and compare");
    waitUntilIdle();
    clickTab("By label");
    saveDark("compare");
    open("Train");
    clickTab("All runs");
    auto* runs = find<QTableView>("Runs");
    runs->selectRow(0);
    runs->selectionModel()->select(runs->model()->index(5, 0),
                                   QItemSelectionModel::Select | QItemSelectionModel::Rows);
    save("runs");
}

TEST_F(Screenshots, Tour) {
    click("Present");
    click("Take the tour");
    for (const char* stop : {"2 of", "3 of"}) {
        click("Next");
        waitForText(stop);
    }
    save("presenting");
}

TEST_F(Screenshots, Masks) {
    Workspace workspace(workspacePath());
    const DatasetRef sample = fetchDataset(workspace, "sample")->ref;
    select(sample, trainRun(workspace, {sample, {.method = "dmg++"}}).id);
    open("Masks");
    save("masks");
}

TEST_F(Screenshots, Traffic) {
    openSample();
    trainByDefault();
    open("Traffic");
    save("topics");
    clickTab("Map");
    saveDark("map");
}

TEST_F(Screenshots, AddAModel) {
    openSample();
    open("Train");
    click("Add a model…");
    choose("Kind", "An OpenAI-compatible chat endpoint");
    type("Address", "http://localhost:8080/v1");
    type("Model", "SmolLM2-135M-Instruct");
    type("Model file", "chat_model.yml");
    save("add-model");
}

TEST_F(Screenshots, Programs) {
    Workspace workspace(workspacePath());
    const DatasetRef dialogues = fetchDataset(workspace, "sample-dialogues")->ref;
    select(dialogues);
    open("Programs");
    choose("Result", "Wrong");
    save("programs");
    reviewDiluting({LabelKind::Function, "FindManager"});
    save("review-programs");
    select(dialogues, trainRun(workspace, {dialogues, {.epochs = 80, .threads = 1}}).id);
    open("Programs");
    clickTab("Try a turn");
    type("Try a turn", "Who is the manager of Kwame?");
    save("parsers");
}

}  // namespace
}  // namespace tailscope::test
