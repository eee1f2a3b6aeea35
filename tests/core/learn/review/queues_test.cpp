#include "core/analysis/review/decisions.h"
#include "core/analysis/review/sheet.h"
#include "core/base/files.h"
#include "core/learn/review/build_queue.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Queues : public ::testing::Test {
protected:
    static DatasetPtr planted() {
        std::vector<Example> rows = toyRows();
        rows.push_back(example("book a flight to paris soon", "play"));           // 216: wrong
        rows.push_back(example("play songs by the flight crew loudly", "play"));  // 217: right
        rows.push_back(example("book a trip to oslo soon", "weather"));           // 218: no trigger
        rows.push_back(example("Book a flight to lima soon", "weather"));         // 219: a conflict
        return datasetOf(rows);
    }

    [[nodiscard]] Rows rowsOf(const QueueRequest& request) const {
        Rows rows;
        for (const ReviewItem& item : buildQueue(outOfFold, request)) rows.push_back(item.row);
        return rows;
    }

    /// The decisions in a sheet with this header and these lines, in which ID stands for row 216's.
    std::vector<std::string> read(std::string text) {
        for (std::size_t at = 0; (at = text.find("ID")) != std::string::npos;)
            text.replace(at, 2, dataset->examples[216].id);
        const Task task{.onWarning = [this](const std::string& each) { warnings += each; }};
        std::vector<std::string> described;
        for (const Decision& decision : readSheet(
                 folder.write("sheet.csv", text), *dataset, [this](auto&) { return dataset; },
                 task)) {
            described.push_back(describe(decision));
        }
        return described;
    }

    DatasetPtr dataset = planted();
    OutOfFoldPredictions outOfFold{dataset};
    TemporaryFolder folder;
    std::string warnings;
};

TEST_F(Queues, PutWrongRowsFirstAndRightDilutersLast) {
    const Rows diluting = rowsOf({QueueKind::Diluting, {.name = "fly"}, {"flight"}});
    EXPECT_THAT(diluting, ::testing::UnorderedElementsAre(216, 217, 218, 219));
    EXPECT_EQ(diluting.back(), 217U);
    EXPECT_THAT(rowsOf({QueueKind::LabelErrors}), ::testing::UnorderedElementsAre(216, 218, 219));
    EXPECT_THAT(rowsOf({QueueKind::Conflicts}), ElementsAre(219, 6));
    EXPECT_EQ(rowsOf({QueueKind::Diluting, {LabelKind::Slot, "city"}, {"flight"}}).back(), 217U);
}

TEST_F(Queues, SimilarRowsHaveTheLabelAndAreNoCopies) {
    const std::vector<Neighbour> similar = outOfFold.similar(219, {.name = "fly"});
    ASSERT_EQ(similar.size(), 3U);
    for (const Neighbour& each : similar) {
        EXPECT_THAT(dataset->examples[each.row].text,
                    ::testing::EndsWith(" book a flight to lima soon"));
        EXPECT_NE(each.row, 6U);
    }
}

TEST_F(Queues, RemovingAnIntentsRowsIsSeenToBreakIt) {
    Rows removed = dataset->rowsOf(Split::Train);
    std::erase_if(removed,
                  [this](std::size_t row) { return dataset->examples[row].intent != "fly"; });
    const RemovalEffect worst = outOfFold.effectOfRemoving(removed).front();
    EXPECT_EQ(worst.intent, "fly");
    EXPECT_EQ(worst.removed, 60);
    EXPECT_EQ(worst.broken, 60);
}

TEST_F(Queues, PartsShareOutEveryRowOnceAndComeBackUndecided) {
    const std::vector<ReviewItem> queue = buildQueue(outOfFold, {QueueKind::LabelErrors});
    EXPECT_EQ(writeSheet(folder / "1.csv", *outOfFold.dataset(), queue, SheetPart::parse("1/2")),
              2U);
    EXPECT_EQ(writeSheet(folder / "2.csv", *outOfFold.dataset(), queue, SheetPart::parse("2/2")),
              1U);
    EXPECT_THAT(readFile(folder / "2.csv"), HasSubstr(dataset->examples[queue[1].row].id));
    EXPECT_THAT(read(readFile(folder / "1.csv")), ElementsAre());
    EXPECT_EQ(warnings, "");
    for (const char* bad : {"0/2", "3/2", "1", "1/2x", ""})
        EXPECT_THAT([bad] { SheetPart::parse(bad); }, refusedWith("1/3"));
}

TEST_F(Queues, SheetsAreReadAsPeopleFillThemIn) {
    EXPECT_THAT(read("My review;;\r\n;;\r\nDecision;Id;New text\r\n KEEP "
                     ";ID;\r\nFly;ID;\r\nremove;ID;\r\nskip;ID;\r\n"
                     "new:sail;ID;\r\n;ID;to [Köln](city)\r\nfly;;go there\r\n"),
                ElementsAre("keep", "relabel as fly", "remove", "relabel as sail",
                            "edit to \"to Köln\" (play)", "add \"go there\" (fly)"));
    EXPECT_THAT(read("id,intent,decision\nID,weather,\nID,PLAY,\n"),
                ElementsAre("relabel as weather"));
    EXPECT_THAT([&] { read("id,text,decision\nID,another,remove\n"); },
                refusedWith("with this text"));
    EXPECT_THAT(read("id,key,text,decision\nID,ID,01-Feb,keep\n"), ElementsAre("keep"));
    EXPECT_THAT(warnings, HasSubstr("line 2: The text differs"));

    EXPECT_THAT([&] { read("id,decision\nID,keep\nID,flyy\n"); },
                refusedWith("line 3: 'flyy' is no intent of this data. Did you mean 'fly'?"));
    EXPECT_THAT([&] { read("id,intent,decision\nID,fly,keep\n"); }, refusedWith("Make them agree"));
    EXPECT_THAT([&] { read("id,decision\nother,keep\n"); }, refusedWith("no row 'other'"));
    EXPECT_THAT([&] { read("text,intent\nhi,greet\n"); }, refusedWith("not a review sheet"));
}

}  // namespace
}  // namespace tailscope::test
