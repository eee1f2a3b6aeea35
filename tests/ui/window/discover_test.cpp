#include <QAbstractButton>
#include <QTableView>
#include <QTest>

#include "core/data/marked_text.h"
#include "core/workbench/datasets.h"
#include "core/workbench/runs.h"
#include "tests/ui/window/driver.h"
#include "ui/charts/point_map_view.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

class Discover : public WindowTest {
protected:
    Discover() {
        Workspace workspace(workspacePath());
        const DatasetRef sample = fetchDataset(workspace, "sample")->ref;
        window->shell().state().select(sample,
                                       trainRun(workspace, {sample, {.tune = "few-shot"}}).id);
        waitUntilIdle();
        click("Traffic page");
        waitUntilIdle();
    }

    [[nodiscard]] std::vector<Decision> labels() const {
        return Workspace(workspacePath()).decisions("sample-log");
    }
};

TEST_F(Discover, ATopicAndTheNextRowsBecomeABetterModel) {
    std::vector<std::string> rows = columnOf(cellsOf("Rows to label"), 0);
    for (std::string& text : rows) {
        Example row;
        rewrite(row, text);
        text = row.text;
    }
    clickCell("Rows to label", 1, 0);
    type("New intent's name", "missing");
    click("Make a new intent");
    waitUntil("the labels to be saved", [this] { return !labels().empty(); });
    std::vector<std::string> labelled;
    for (const Decision& each : labels()) labelled.push_back(each.text);
    EXPECT_THAT(labelled, Contains(rows[0]));
    EXPECT_THAT(labelled, Not(Contains(rows[1]))) << "It was unticked.";
    EXPECT_THAT(labelled, Not(Contains(rows.back()))) << "It was never on the screen.";

    clickTab("Label");
    waitForText("before your " + QString::number(labelled.size()) + " labels");
    const std::size_t offered = cellsOf("Queue").size();
    QTest::keyClick(find("Queue"), 'c');
    waitUntil("the labels to be saved", [&] { return labels().size() > labelled.size(); });
    const std::size_t confirmed = labels().size();
    EXPECT_GT(confirmed, labelled.size() + 1);
    EXPECT_LT(confirmed, labelled.size() + offered / 2) << "Only a screenful is confirmed.";
    waitForText("before your " + QString::number(confirmed) + " labels");

    click("Add to training");
    waitForText(QString::number(confirmed) + " new training rows");
    click("Retrain and compare");
    waitUntilIdle();
    EXPECT_TRUE(find<QAbstractButton>("Compare page")->isChecked());
    Workspace workspace(workspacePath());
    EXPECT_EQ(loadPredictor(workspace, workspace.run("latest")).read({rows[0]})[0].intent,
              "missing");
}

TEST_F(Discover, TheMapIsSearchedAndLassoed) {
    clickTab("Map");
    waitUntilIdle();
    type("Search the map", "thermostat");
    waitForText("utterances selected");
    click("Label…");
    for (const std::string& text : columnOf(cellsOf("Rows to label"), 0))
        EXPECT_THAT(text, HasSubstr("thermostat"));
    waitForText("ticked rows will be labelled");
    click("Mark out of scope");
    click("Done");
    waitUntil("the labels to be saved", [this] { return !labels().empty(); });
    EXPECT_EQ(labels().front().intent, "out_of_scope");

    auto* map = dynamic_cast<ui::PointMapView*>(find("Map of the utterances chart"));
    ASSERT_NE(map, nullptr);
    type("Search the map", "no such words");
    waitForText("Nothing matches");
    const QPoint centre = map->pixelOf(0).toPoint();
    QTest::mousePress(map, Qt::LeftButton, Qt::ShiftModifier, centre + QPoint(-9, -9));
    for (const QPoint corner : {QPoint(9, -9), QPoint(9, 9), QPoint(-9, 9)})
        QTest::mouseMove(map, centre + corner);
    QTest::mouseRelease(map, Qt::LeftButton, Qt::ShiftModifier, centre + QPoint(-9, 9));
    waitForText(" selected");
}

}  // namespace
}  // namespace tailscope::test
