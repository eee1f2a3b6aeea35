#include "core/analysis/review/programs.h"

#include <fmt/format.h>

#include "core/analysis/review/decisions.h"
#include "core/analysis/review/sheet.h"
#include "core/data/diff.h"
#include "core/learn/review/build_queue.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr std::size_t mistaken = 60;
constexpr std::size_t diluter = 61;
constexpr std::size_t malformed = 62;
constexpr std::size_t outvoted = 65;

DatasetPtr dialogues() {
    std::vector<Example> rows;
    const auto add = [&rows](std::string text, std::string program, const std::string& asked = {}) {
        rows.push_back({.text = std::move(text), .program = std::move(program)});
        if (!asked.empty()) rows.back().context = {{"user", "hello"}, {"agent", asked}};
    };
    for (int number = 0; number < 30; ++number) {
        add(fmt::format("who is the boss of p{}", number),
            fmt::format(R"((FindManager "p{}"))", number));
        add(fmt::format("book a lunch at {}", number), fmt::format("(CreateEvent {}L)", number));
    }
    add("who is the boss of kim", R"((FindReports "kim"))", "How can I help?");
    add("book a lunch at my boss", R"((CreateEvent "FindManager"))");
    add("any lunch", "(Yield (Today)");
    add("yes", "(Confirm)", "Shall I book it?");
    add("yes", "( Confirm )", "Shall I book it?");
    add("yes", "(Cancel)", "Shall I book it?");
    add("yes", "(Cancel)", "Shall I cancel it?");
    return datasetOf(rows);
}

class ReviewOfPrograms : public ::testing::Test {
protected:
    [[nodiscard]] Rows rowsOf(const QueueRequest& request) const {
        Rows found;
        for (const ReviewItem& item : buildQueue(outOfFold, request)) found.push_back(item.row);
        return found;
    }

    std::vector<Decision> read(const std::string& text) {
        const Task task{.onWarning = [this](const std::string& each) { warnings += each; }};
        return readSheet(
            folder.write("sheet.csv", text), *dataset, [this](auto&) { return dataset; }, task);
    }

    std::vector<Decision> answer(std::size_t row, std::string_view word, std::string_view program) {
        return read(fmt::format("id;decision;program\n{};{};{}\n", rows[row].id, word, program));
    }

    DatasetPtr dataset = dialogues();
    const std::vector<Example>& rows = dataset->examples;
    OutOfFoldPredictions outOfFold{dataset};
    QueueRequest managers{QueueKind::Diluting, {LabelKind::Function, "FindManager"}, {"boss"}};
    TemporaryFolder folder;
    std::string warnings;
};

TEST_F(ReviewOfPrograms, TheTurnThatNeedsTheFunctionComesBeforeTheOneThatOnlyHasItsTrigger) {
    const std::vector<ReviewItem> queue = buildQueue(outOfFold, managers);
    ASSERT_THAT(rowsOf(managers), ElementsAre(mistaken, diluter));
    EXPECT_GT(queue[0].logOdds, 0);
    EXPECT_LT(queue[1].logOdds, 0);

    const std::vector<Neighbour> neighbours = outOfFold.similar(diluter, managers.symbol);
    ASSERT_THAT(neighbours, SizeIs(3));
    for (const Neighbour& each : neighbours) EXPECT_TRUE(managers.symbol.isIn(rows[each.row]));
}

TEST_F(ReviewOfPrograms, AConflictNeedsTheSameContextAndItsMinorityComesFirst) {
    ASSERT_THAT(rowsOf({QueueKind::Conflicts}), ElementsAre(outvoted, 63, 64));
    const std::vector<ReviewItem> queue = buildQueue(outOfFold, {QueueKind::Conflicts});
    EXPECT_EQ(queue[0].finding, "as in 1 of 3 rows");
    EXPECT_EQ(queue[0].rival, 63U);
    EXPECT_EQ(queue[1].rival, outvoted);
}

TEST_F(ReviewOfPrograms, TheLabelErrorsAreTheProgramsThatDoNotParse) {
    ASSERT_THAT(rowsOf({QueueKind::LabelErrors}), ElementsAre(malformed));
    EXPECT_THAT(buildQueue(outOfFold, {QueueKind::LabelErrors})[0].finding, HasSubstr("Column"));
}

TEST_F(ReviewOfPrograms, RowsWithIntentsMayStandAmongThem) {
    std::vector<Example> mixed = rows;
    mixed.insert(mixed.end(), {example("hello boss", "greet"), example("hello boss", "leave")});
    const OutOfFoldPredictions both(datasetOf(mixed));
    EXPECT_THAT(buildQueue(both, {QueueKind::Conflicts}), SizeIs(5));
    EXPECT_THAT(buildQueue(both, {QueueKind::Diluting, {.name = "greet"}, {"boss"}}), SizeIs(1));
    EXPECT_THAT(both.effectOfRemoving({0, rows.size()}),
                ::testing::Contains(FieldsAre("greet", 1, 1, ::testing::_, ::testing::_)));
}

TEST_F(ReviewOfPrograms, ARemovalIsCountedByFunction) {
    EXPECT_THAT(outOfFold.effectOfRemoving({0, mistaken}), IsEmpty());
    EXPECT_THAT(functionsLost(*dataset, {0, mistaken, malformed}),
                ElementsAre(FieldsAre("FindReports", 1, 1), FieldsAre("FindManager", 30, 1)));
}

TEST_F(ReviewOfPrograms, OnlyAProgramThatIsWrittenHasToParse) {
    EXPECT_NO_THROW(validate(Decision::keep(rows[malformed])));
    EXPECT_NO_THROW(validate(Decision::remove(rows[malformed])));
    EXPECT_THAT([&] { validate(Decision::edit(rows[malformed])); }, refusedWith("does not parse"));
    EXPECT_THAT([&] { validate(Decision::add(rows[malformed])); }, refusedWith("does not parse"));
}

TEST_F(ReviewOfPrograms, ACorrectionKeepsTheContextAndAKeepTakesItBack) {
    Example corrected = rows[mistaken];
    corrected.program = R"((FindManager "kim"))";
    Example closed = rows[malformed];
    closed.program += ')';
    std::vector decisions{Decision::edit(corrected), Decision::edit(closed)};
    const Dataset after = applyDecisions(*dataset, decisions).dataset;
    EXPECT_EQ(after.examples[mistaken], corrected);
    const std::vector<Change> changes = diff(*dataset, after);
    ASSERT_THAT(changes, SizeIs(2));
    EXPECT_EQ(changes[0].what, "program: FindReports → FindManager");
    EXPECT_EQ(changes[1].what, "program: now parses");

    decisions[0].applied = true;
    EXPECT_NE(ReviewedRows(decisions).decisionOn(corrected), nullptr);
    EXPECT_EQ(ReviewedRows(decisions).decisionOn(rows[mistaken]), nullptr);

    decisions.push_back(Decision::keep(rows[malformed]));
    EXPECT_EQ(applyDecisions(*dataset, decisions).dataset.examples[malformed], rows[malformed]);
}

TEST_F(ReviewOfPrograms, AProgramIsCorrectedInItsCell) {
    EXPECT_THAT(answer(outvoted, "", "( Cancel )"), IsEmpty());
    EXPECT_EQ(describe(answer(malformed, "keep", "(Yield (Today)").at(0)), "keep");
    EXPECT_EQ(describe(answer(outvoted, "", "\"(Confirm\n)\"").at(0)),
              R"(edit to "yes" with (Confirm))");
    EXPECT_EQ(describe(read("id,text,decision,program\n,sure,,(Confirm)\n").at(0)),
              R"(add "sure" with (Confirm))");
    EXPECT_EQ(warnings, "");
    EXPECT_THAT(answer(outvoted, "edit", "(Confrim)"), SizeIs(1));
    EXPECT_THAT(warnings, HasSubstr("'Confrim'; the nearest is 'Confirm'"));
}

TEST_F(ReviewOfPrograms, ASheetThatCannotBeMeantIsRefused) {
    EXPECT_THAT([&] { answer(outvoted, "", "(Confirm"); }, refusedWith("does not parse"));
    EXPECT_THAT([&] { answer(outvoted, "keep", "(Confirm)"); }, refusedWith("Make them agree"));
    EXPECT_THAT([&] { answer(outvoted, "Confirm", ""); }, refusedWith("is no decision"));
    EXPECT_THAT([&] { answer(outvoted, "edit", ""); }, refusedWith("in its cell"));
    EXPECT_THAT([&] { answer(mistaken, "", "(FindManager “kim”)"); }, refusedWith("curly"));
    EXPECT_THAT([&] { read("id,text,decision\n,sure,\n"); }, refusedWith("needs a program"));
    EXPECT_THAT([&] { read("id,context,text,decision,program\n,agent: ok?,sure,,(Confirm)\n"); },
                refusedWith("cannot have a context"));
}

}  // namespace
}  // namespace tailscope::test
