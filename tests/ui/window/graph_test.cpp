#include <QImage>
#include <QMenu>
#include <QTest>
#include <QToolTip>
#include <QXmlStreamReader>

#include "core/base/files.h"
#include "core/program/export.h"
#include "core/program/reader.h"
#include "tests/ui/window/driver.h"
#include "ui/charts/picture_saver.h"
#include "ui/graph/graph_view.h"
#include "ui/graph/program_colours.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

constexpr auto meeting =
    R"((let (x0 (Tomorrow)) (Create :subject (Named "<b>lunch") :from (^(Date) Noon x0) :to x0)))";
constexpr NodeId lunch = 0;
constexpr NodeId named = 1;
constexpr NodeId tomorrow = 2;
constexpr NodeId noon = 3;
constexpr NodeId create = 4;

Program wideProgram(const std::string& last = "Last") {
    std::string text = "(do";
    for (int at = 0; at < 30; ++at) text += " (SomeLongFunctionName)";
    return readProgram(text + " (" + last + "))");
}

class Graph : public ::testing::Test {
protected:
    Graph() {
        view.resize(450, 450);
        view.show();
        view.setProgram(readProgram(meeting));
        QObject::connect(&view, &ui::GraphView::selected,
                         [this](std::optional<NodeId> node) { told.push_back(node); });
    }

    [[nodiscard]] QPoint middleOf(NodeId node) const {
        return view.placeOf(node).center().toPoint();
    }
    [[nodiscard]] bool isInSight(NodeId node) const {
        return QRectF(view.rect()).contains(view.placeOf(node));
    }

    void press(Qt::Key key) { QTest::keyClick(&view, key); }

    bool paints(const QColor& colour) {
        const QImage image = view.grab().toImage();
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                if (image.pixel(x, y) == colour.rgb()) return true;
            }
        }
        return false;
    }

    std::filesystem::path exportAs(const std::string& name) {
        const auto path = folder / name;
        view.exportWithDialog();
        pickFile(path);
        waitUntil("the graph is saved", [&path] { return std::filesystem::exists(path); });
        return path;
    }

    TemporaryFolder folder;
    std::vector<std::optional<NodeId>> told;
    ui::GraphView view;
};

TEST_F(Graph, TellsOfTheUsersSelectionsAlone) {
    view.select(named);
    QTest::mouseClick(&view, Qt::LeftButton, {}, middleOf(tomorrow));
    EXPECT_EQ(view.selection(), tomorrow);
    EXPECT_EQ(view.accessibleDescription(), "Tomorrow. Shared as x0, and used 2 times");
    QTest::mouseClick(&view, Qt::LeftButton, {}, {2, 2});
    EXPECT_THAT(told, ElementsAre(tomorrow, std::nullopt));
}

TEST_F(Graph, ArrowKeysGoFromNodeToNode) {
    for (const auto key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right, Qt::Key_Left, Qt::Key_Down,
                           Qt::Key_Down, Qt::Key_Up, Qt::Key_Home, Qt::Key_Escape}) {
        press(key);
    }
    EXPECT_THAT(told, ElementsAre(create, named, noon, named, lunch, named, create, std::nullopt));
}

TEST_F(Graph, FoldsByDoubleClickKeyAndMenu) {
    QTest::mouseDClick(&view, Qt::LeftButton, {}, middleOf(named));
    EXPECT_TRUE(view.placeOf(lunch).isEmpty());
    EXPECT_EQ(view.accessibleDescription(), "Named. Folded, with 1 hidden");
    press(Qt::Key_Space);
    EXPECT_TRUE(isInSight(lunch));

    QContextMenuEvent request(QContextMenuEvent::Mouse, middleOf(create), {});
    QApplication::sendEvent(&view, &request);
    auto* menu = view.findChild<QMenu*>();
    menu->actions().front()->trigger();
    menu->close();
    EXPECT_EQ(view.accessibleDescription(), "Create. Folded, with 4 hidden");
    view.select(lunch);
    EXPECT_TRUE(isInSight(lunch));
}

TEST_F(Graph, HidesTypes) {
    EXPECT_GT(view.placeOf(noon).height(), view.placeOf(named).height() + 5);
    view.setShowsTypes(false);
    EXPECT_NEAR(view.placeOf(noon).height(), view.placeOf(named).height(), 0.01);
}

TEST_F(Graph, SearchMarksNodesAndTheFoldsThatHideThem) {
    EXPECT_FALSE(paints(ui::colourOfFound()));
    EXPECT_THAT(view.search("E"), ElementsAre(create, named));
    EXPECT_THAT(view.search("LUNCH"), ElementsAre(lunch));
    view.select(create);
    press(Qt::Key_Space);
    EXPECT_TRUE(paints(ui::colourOfFound()));
    EXPECT_TRUE(view.search("").empty());
    EXPECT_FALSE(paints(ui::colourOfFound()));
}

TEST_F(Graph, RefitsOnResizeUntilTheUserZooms) {
    const double wide = view.placeOf(create).width();
    view.resize(160, 120);
    EXPECT_LT(view.placeOf(create).width(), wide);
    press(Qt::Key_Plus);
    const double zoomed = view.placeOf(create).width();
    view.resize(450, 450);
    EXPECT_NEAR(view.placeOf(create).width(), zoomed, 0.01);
    press(Qt::Key_0);
    EXPECT_NEAR(view.placeOf(create).width(), wide, 0.01);
}

TEST_F(Graph, WheelZoomsAboutThePointerAndDraggingPans) {
    const QRectF before = view.placeOf(noon);
    QWheelEvent wheel(before.center(), {}, {}, {0, 120}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&view, &wheel);
    EXPECT_GT(view.placeOf(noon).width(), before.width());
    const QPoint from = middleOf(noon);
    EXPECT_EQ(from, before.center().toPoint());
    QTest::mousePress(&view, Qt::LeftButton, {}, from);
    QTest::mouseMove(&view, from + QPoint(20, 30));
    QTest::mouseRelease(&view, Qt::LeftButton, {}, from + QPoint(20, 30));
    EXPECT_EQ(middleOf(noon), from + QPoint(20, 30));
    EXPECT_TRUE(told.empty());
}

TEST_F(Graph, ALargeProgramOpensReadableOnItsMistake) {
    constexpr NodeId last = 30;
    view.setProgram(wideProgram(), differenceOf(wideProgram(), wideProgram("Other")).gold);
    EXPECT_TRUE(isInSight(last));
    EXPECT_FALSE(isInSight(0));
    EXPECT_GT(view.placeOf(last).height(), 14);
    QTest::mouseClick(&view, Qt::LeftButton, {}, {view.width() - 77, 15});  // The map's left end.
    EXPECT_TRUE(isInSight(0));
    press(Qt::Key_M);
    EXPECT_TRUE(isInSight(last));
    EXPECT_EQ(view.accessibleDescription(), "Last. Wrong function");
    view.fit();
    EXPECT_TRUE(isInSight(0) && isInSight(last));
}

TEST_F(Graph, ColoursMistakesInBothThemes) {
    const Program gold = readProgram("(f (A) (B))");
    for (const auto theme : {ui::Theme::Dark, ui::Theme::Light}) {
        ui::applyTheme(theme);
        view.setProgram(gold);
        EXPECT_FALSE(paints(ui::colourOf(MistakeKind::MissingArgument)));
        view.setProgram(gold, differenceOf(gold, readProgram("(f (A))")).gold);
        EXPECT_TRUE(paints(ui::colourOf(MistakeKind::MissingArgument)));
    }
}

TEST_F(Graph, ElidesALongLiteralAndEscapesItsTooltip) {
    view.setProgram(readProgram("(f \"<b>" + std::string(5000, 'a') + "\")"));
    EXPECT_LT(view.placeOf(0).width(), 220);
    QHelpEvent help(QEvent::ToolTip, middleOf(0), view.mapToGlobal(middleOf(0)));
    QApplication::sendEvent(&view, &help);
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("&lt;b&gt;aaa"));
    QToolTip::hideText();
}

TEST_F(Graph, AMessageTakesThePlaceOfTheGraph) {
    view.select(named);
    view.setMessage("No prediction.");
    press(Qt::Key_Down);
    EXPECT_FALSE(view.selection());
    EXPECT_EQ(view.accessibleDescription(), "No prediction.");
    EXPECT_TRUE(view.search("Create").empty());
}

TEST_F(Graph, ExportsSvgPngAndDot) {
    ui::setChartSource(&view, "Data: turns@1.");
    QXmlStreamReader svg(QByteArray::fromStdString(readFile(exportAs("graph.svg"))));
    std::vector<std::string> texts;
    while (!svg.atEnd()) {
        if (svg.readNext() == QXmlStreamReader::Characters) {
            texts.push_back(svg.text().toString().toStdString());
        }
    }
    EXPECT_FALSE(svg.hasError());
    EXPECT_THAT(texts, IsSupersetOf({"Create", "subject", "x0", "^(Date)", "\"<b>lunch\""}));
    EXPECT_THAT(texts, Contains("Tomorrow").Times(1));
    EXPECT_THAT(texts, Contains("Data: turns@1."));
    EXPECT_GT(QImage(ui::textOfPath(exportAs("graph.png"))).height(), 200);
    EXPECT_EQ(readFile(exportAs("graph.dot")), toDot(readProgram(meeting)));
}

TEST_F(Graph, RefusesAnotherFormat) {
    view.exportWithDialog();
    pickFile(folder / "graph.pdf");
    waitForText("End the file's name with .svg, .png or .dot.");
    EXPECT_FALSE(std::filesystem::exists(folder / "graph.pdf"));
}

}  // namespace
}  // namespace tailscope::test
