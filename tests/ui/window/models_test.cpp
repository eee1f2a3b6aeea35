#include <QAbstractItemModelTester>
#include <memory>

#include "tests/ui/window/driver.h"
#include "ui/models/example_model.h"
#include "ui/models/table_model.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

constexpr auto fatal = QAbstractItemModelTester::FailureReportingMode::Fatal;

QStringList textsOf(const QAbstractItemModel& model, int column) {
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row)
        texts << model.index(row, column).data().toString();
    return texts;
}

TEST(TableModel, SortsByKeyWithUndefinedValuesLastEitherWay) {
    ui::TableModel model;
    const QAbstractItemModelTester tester(&model, fatal);
    model.setTable(
        {.columns = {{"n"}},
         .rows = {{{ui::countCell(1000)}}, {{ui::estimateCell({})}}, {{ui::countCell(20)}}}});
    model.sort(0, Qt::AscendingOrder);
    EXPECT_THAT(textsOf(model, 0), ElementsAre("20", "1,000", "n/a"));
    model.sort(0, Qt::DescendingOrder);
    EXPECT_THAT(textsOf(model, 0), ElementsAre("1,000", "20", "n/a"));
    model.sort(-1, Qt::AscendingOrder);
    EXPECT_THAT(textsOf(model, 0), ElementsAre("1,000", "n/a", "20"));
}

TEST(ExampleModel, ListsMistakesFirstAndSearchesSlotTypes) {
    const DatasetPtr dataset = datasetOf({example("hello", "greet", Split::Test, 5),
                                          example("fly to [Oslo](city)", "fly", Split::Test, 2)});
    const EvaluationPtr evaluation =
        evaluate(dataset, {{dataset->examples[0].id, "greet"}, {dataset->examples[1].id, "fly"}});
    ui::ExampleModel model;
    const QAbstractItemModelTester tester(&model, fatal);
    model.setListing(std::make_shared<const ui::Listing>(
        ui::listOutcomes(evaluation, inSegment(Segment::None))));
    waitUntil("both rows are listed", [&model] { return model.rowCount() == 2; });
    EXPECT_THAT(textsOf(model, 0), ElementsAre("wrong", "right"));
    EXPECT_EQ(model.totals().traffic, 7);
    EXPECT_EQ(model.totals().wrong, 1);

    model.setFilter({.search = "CITY"});
    waitUntil("one row is left", [&model] { return model.rowCount() == 1; });
    EXPECT_THAT(model.snapshot()(0), ElementsAre("fly to [Oslo](city)", "fly", "test", "", "2",
                                                 "wrong", "fly to Oslo", "fly"));
}

}  // namespace
}  // namespace tailscope::test
