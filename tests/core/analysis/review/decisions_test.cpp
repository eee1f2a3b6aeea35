#include "core/analysis/review/decisions.h"

#include "core/data/diff.h"
#include "core/data/marked_text.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

class Decisions : public ::testing::Test {
protected:
    DatasetPtr dataset = datasetOf({example("a", "x"), example("to [b](city)", "x"),
                                    example("c", "y"), example("d", "y", Split::Test)});
    const std::vector<Example>& rows = dataset->examples;
};

TEST_F(Decisions, ApplyInOrderAndKeepIds) {
    Example reworded = rows[1];
    rewrite(reworded, "from [é](origin) to [b](city)");
    Edited edited =
        applyDecisions(*dataset, {Decision::remove(rows[0]), Decision::relabel(rows[0], "y"),
                                  Decision::edit(reworded), Decision::remove(rows[2]),
                                  Decision::add(example("new", "y")), Decision::rename("y", "z"),
                                  Decision::keep({.id = "gone"})});
    std::vector<std::string> lines;
    lines.reserve(edited.dataset.examples.size());
    for (const Example& row : edited.dataset.examples)
        lines.push_back(withSlotsMarked(row.text, row.slots) + ": " + row.intent);
    EXPECT_THAT(lines, ::testing::ElementsAre("a: z", "from [é](origin) to [b](city): x", "d: z",
                                              "new: z"));
    EXPECT_EQ(edited.orphans.size(), 1U);

    assignIds(edited.dataset.examples);
    const std::vector<Change> changes = diff(*dataset, edited.dataset);
    EXPECT_EQ(summarise(changes), "2 relabelled, 1 edited, 1 removed and 1 added");
    EXPECT_EQ(changes[0].what, "x → z");
    EXPECT_EQ(changes[1].what, "was: to [b](city)");
}

TEST_F(Decisions, AKeptRowComesBackOnlyIfItChanges) {
    std::vector decisions{Decision::keep(rows[0]), Decision::rename("x", "w")};
    for (Decision& decision : decisions) decision.applied = true;
    const ReviewedRows settled(decisions);
    Example row = rows[0];
    row.intent = "w";
    EXPECT_NE(settled.decisionOn(row), nullptr);
    row.intent = "y";
    EXPECT_EQ(settled.decisionOn(row), nullptr);
    EXPECT_EQ(settled.decisionOn(rows[1]), nullptr);
}

TEST_F(Decisions, BadOnesAreRefused) {
    Example row = rows[1];
    EXPECT_THAT([&] { rewrite(row, "to [b](city"); }, refusedWith("[value](type)"));
    EXPECT_EQ(row, rows[1]);
    EXPECT_THAT([&] { validate(Decision::relabel(row, " ")); }, refusedWith("needs a name"));
    row.text = "to";
    EXPECT_THAT([&] { validate(Decision::edit(row)); }, refusedWith("inside the text"));
}

}  // namespace
}  // namespace tailscope::test
