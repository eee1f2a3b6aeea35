#include <QImage>
#include <QTest>
#include <QXmlStreamReader>
#include <cmath>

#include "core/base/files.h"
#include "tests/ui/window/driver.h"
#include "ui/charts/chart_card.h"
#include "ui/style/text.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ui::Axis;
using ui::Chart;
using ui::Series;

constexpr QColor red(200, 0, 0);
constexpr QColor blue(0, 0, 200);

int pixelsOf(const QImage& image, const QColor& colour) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
    }
    return count;
}

class Charts : public ::testing::Test {
protected:
    Charts() {
        card.resize(640, 420);
        card.show();
    }

    std::filesystem::path exportAs(const QString& format) {
        const auto path = folder / ("chart." + format.toStdString());
        pickFromMenu(&card, "Export the chart", "Export as " + format.toUpper() + "…");
        pickFile(path);
        waitUntil("the chart is saved", [&path] { return std::filesystem::exists(path); });
        return path;
    }

    int pixelsShown(const QColor& colour) {
        QCoreApplication::processEvents();
        return pixelsOf(card.grab().toImage(), colour);
    }

    TemporaryFolder folder;
    ui::ChartCard card{"Test"};
};

Chart twoBars() {
    return {.x = {.title = "Segment", .categories = {"<i>head</i>"}},
            .y = {"Accuracy", Axis::Scale::Percent, 0, 1},
            .series = {{"<b>a</b>", Series::Shape::Bars, red, {{0, 0.5, ui::Interval{0.25, 0.75}}}},
                       {"=b, c", Series::Shape::Bars, blue, {{0, 1}}}}};
}

TEST_F(Charts, ExportAsPngSvgAndCsvWithMarkupAsText) {
    card.present(twoBars());
    EXPECT_EQ(readFile(exportAs("csv")),
              "series,Segment,Accuracy,low,high\n"
              "<b>a</b>,<i>head</i>,0.5,0.25,0.75\n"
              "\"'=b, c\",<i>head</i>,1,,\n");

    const QImage image(ui::textOfPath(exportAs("png")));
    EXPECT_NEAR(1.0 * pixelsOf(image, red) / pixelsOf(image, blue), 0.5, 0.03);

    QXmlStreamReader svg(QByteArray::fromStdString(readFile(exportAs("svg"))));
    QStringList texts;
    while (!svg.atEnd()) {
        if (svg.readNext() == QXmlStreamReader::Characters)
            texts << svg.text().trimmed().toString();
    }
    EXPECT_FALSE(svg.hasError());
    for (const char* text : {"<b>a</b>", "<i>head</i>", "Accuracy", "50.0%"}) {
        EXPECT_THAT(texts, Contains(text));
    }
}

TEST_F(Charts, ACsvFileNamesItsSourceOnEveryLine) {
    card.present(twoBars());
    ui::setChartSource(&card, "bot@1, tiny");
    EXPECT_EQ(readFile(exportAs("csv")),
              "series,Segment,Accuracy,low,high,source\n"
              "<b>a</b>,<i>head</i>,0.5,0.25,0.75,\"bot@1, tiny\"\n"
              "\"'=b, c\",<i>head</i>,1,,,\"bot@1, tiny\"\n");
}

TEST_F(Charts, ASeriesTogglesAndTheViewZooms) {
    card.present(twoBars());
    const int whole = pixelsShown(red);
    QTest::keyClick(find("Test chart"), Qt::Key_1);
    EXPECT_EQ(pixelsShown(red) / 100, 0);
    QTest::keyClick(find("Test chart"), Qt::Key_1);
    EXPECT_EQ(pixelsShown(red), whole);

    pickFromMenu(&card, "Zoom", "Zoom in");
    EXPECT_NE(pixelsShown(red), whole);
    pickFromMenu(&card, "Zoom", "Show everything");
    EXPECT_EQ(pixelsShown(red), whole);
}

TEST_F(Charts, ALineSurvivesValuesThatItsAxisCannotHold) {
    card.present(
        Chart{.x = {"x"},
              .y = {"y", Axis::Scale::Log},
              .series = {{"line", Series::Shape::Line, red, {{0, 1}, {1, 0}, {2, NAN}, {3, 9}}}}});
    EXPECT_GT(pixelsShown(red), 200);
}

TEST_F(Charts, TheLastCellOfALargeHeatMapCanBeReachedAndOpened) {
    constexpr int size = 68;
    ui::HeatMap map{"gold", "predicted"};
    for (int at = 0; at < size; ++at) map.rows << QString("intent_%1").arg(at);
    map.columns = map.rows;
    int opened = 0;
    map.cells = {{.row = size - 1,
                  .column = size - 1,
                  .value = 3,
                  .strength = 1,
                  .colour = red,
                  .open = [&opened] { ++opened; }}};
    card.present(map);
    EXPECT_EQ(pixelsShown(red), 0);

    for (int step = 0; step < size; ++step) {
        QTest::keyClick(find("Test chart"), Qt::Key_Right);
        QTest::keyClick(find("Test chart"), Qt::Key_Down);
    }
    QTest::keyClick(find("Test chart"), Qt::Key_Return);
    EXPECT_EQ(opened, 1);
    EXPECT_GT(pixelsShown(red), 200);
    EXPECT_EQ(readFile(exportAs("csv")), "gold,predicted,value\nintent_67,intent_67,3\n");
}

}  // namespace
}  // namespace tailscope::test
