#include <cmath>
#include <fmt/format.h>
#include <set>

#include "core/learn/nlu/crf.h"
#include "core/learn/nlu/label_space.h"
#include "core/learn/nlu/word_splitter.h"
#include "core/learn/spec/plan.h"
#include "core/learn/train/sampler.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;

/// Every tag sequence in which no slot continues that was not begun.
std::vector<std::vector<int>> allowedSequences(std::size_t tokens, int tags) {
    std::vector<std::vector<int>> sequences{{}};
    for (; tokens > 0; --tokens) {
        for (const std::vector<int>& before : std::exchange(sequences, {})) {
            const int last = before.empty() ? 0 : before.back();
            for (int tag = 0; tag < tags; ++tag) {
                if (tag != 0 && tag % 2 == 0 && last != tag && last != tag - 1) continue;
                sequences.emplace_back(before).push_back(tag);
            }
        }
    }
    return sequences;
}

TEST(TagLattice, AgreesWithEnumeration) {
    constexpr int tags = 5;
    Random random(1);
    for (int trial = 0; trial < 40; ++trial) {
        const std::size_t tokens = 1 + random.below(4);
        std::vector<float> scores(tokens * tags);
        for (float& score : scores) score = static_cast<float>(2 * random.normal());

        double total = 0;
        std::pair<double, std::vector<int>> best;
        std::vector<double> shares(scores.size());
        for (const std::vector<int>& sequence : allowedSequences(tokens, tags)) {
            double weight = 1;
            for (std::size_t at = 0; at < tokens; ++at)
                weight *= std::exp(scores[at * tags + sequence[at]]);
            for (std::size_t at = 0; at < tokens; ++at) shares[at * tags + sequence[at]] += weight;
            total += weight;
            best = std::max(best, {weight, sequence});
        }
        EXPECT_EQ(bestTags(scores, tags), best.second);
        for (float& score : scores) score = std::exp(score);
        EXPECT_NEAR(marginalise(scores, tags), std::log(total), 1e-5);
        for (std::size_t at = 0; at < scores.size(); ++at)
            EXPECT_NEAR(scores[at], shares[at] / total, 1e-5);
    }
}

TEST(Tagging, ReachesSlotsInsideWordsAndWithoutSpaces) {
    const auto dataset = datasetOf(
        {example("at [7](hour)am", "x"), example("[明天](date)去[上海](city)", "x"),
         example("[서울](city)에서 [부산](city)까지", "x"), example("[a](city) [b c](city)", "x")});
    const Rows rows = dataset->rowsOf(Split::Train);
    const LabelSpace labels = LabelSpace::of(*dataset, rows);
    const WordSplitter cutter = WordSplitter::learn(*dataset, rows);
    for (const Example& row : dataset->examples) {
        const std::vector<Span> tokens = cutter.cut(row.text);
        EXPECT_EQ(labels.slotsOf(labels.tagsOf(row.slots, tokens), tokens), row.slots) << row.text;
    }
    EXPECT_EQ(cutter.cut("대구에서").size(), 2U);
}

TEST(Tagging, OneStraySlotEdgeDoesNotCutEveryWord) {
    const auto dataset =
        datasetOf({example("[cat](pet)s", "x"), example("[dogs](pet) [paris](city)", "x")});
    EXPECT_TRUE(WordSplitter::learn(*dataset, {0, 1}).suffixes.empty());
}

TEST(Sampler, DampsCountsHoweverTheyAreWritten) {
    std::vector<Example> rows(4, example("yes", "x"));
    rows.push_back(example("a", "x", Split::Train, 9));
    rows.push_back(example("b", "x"));
    EXPECT_THAT(expectedDraws(*datasetOf(rows), {0, 1, 2, 3, 4, 5}, false),
                ElementsAre(0.5, 0.5, 0.5, 0.5, 3, 1));
}

TEST(Sampler, DrawsInProportionUpToFiveTimesTheDistinctRows) {
    const auto few = datasetOf({example("a", "x", Split::Train, 3), example("b", "x")});
    EXPECT_THAT(expectedDraws(*few, {0, 1}, true), ElementsAre(3, 1));
    const auto many =
        datasetOf({example("a", "x", Split::Train, 75), example("b", "x", Split::Train, 25)});
    EXPECT_THAT(expectedDraws(*many, {0, 1}, true), ElementsAre(DoubleEq(7.5), DoubleEq(2.5)));

    std::ptrdiff_t first = 0;
    for (std::uint64_t epoch = 0; epoch < 400; ++epoch) {
        const auto times = std::ranges::count(drawEpoch({7.5, 2.5}, Random(1, epoch)), 0U);
        EXPECT_TRUE(times == 7 || times == 8);
        first += times;
    }
    EXPECT_NEAR(static_cast<double>(first) / 400, 7.5, 0.1);
    EXPECT_THAT(drawEpoch({1, 2, 1}, Random(1)), ::testing::UnorderedElementsAre(0, 1, 1, 2));
}

TEST(SplitPlan, ARowKeepsItsFoldAsOthersAreAdded) {
    std::vector<Example> rows = toyRows();
    const Rows before = planSplits(*datasetOf(rows), {.folds = 10}).folds[0].test;
    for (int added = 0; added < 50; ++added)
        rows.push_back(example(fmt::format("new {}", added), "fly"));
    Rows after = planSplits(*datasetOf(rows), {.folds = 10}).folds[0].test;
    std::erase_if(after, [](std::size_t row) { return row >= 216; });
    EXPECT_NEAR(static_cast<double>(before.size()), 18, 10);
    EXPECT_EQ(before, after);
}

TEST(SplitPlan, FoldsTestEachRowOnceAndNeverOnItsOwnText) {
    std::vector<Example> rows = toyRows(Split::Train);
    rows.push_back(example("BOOK a flight to oslo soon", "fly"));
    rows.push_back(example("the only one", "lonely"));
    const auto dataset = datasetOf(rows);
    const SplitPlan plan = planSplits(*dataset, {});
    EXPECT_THAT(plan.untestedLabels, ElementsAre("lonely"));
    ASSERT_EQ(plan.folds.size(), 5U);
    std::set<std::size_t> tested;
    for (const SplitRows& fold : plan.folds) {
        std::set<std::string> learned;
        for (const std::size_t row : fold.train) learned.insert(normalise(rows[row].text));
        for (const std::size_t row : fold.test) {
            EXPECT_FALSE(learned.contains(normalise(rows[row].text)));
            EXPECT_TRUE(tested.insert(row).second);
        }
    }
    EXPECT_EQ(tested.size(), rows.size() - 1);
}

}  // namespace
}  // namespace tailscope::test
