#include "core/learn/remedies/recommended.h"

#include <cmath>
#include <fmt/format.h>
#include <numeric>

#include "core/learn/nlu/predictor.h"
#include "core/learn/spec/plan.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/train/training.h"
#include "core/text/words.h"
#include "tests/core/learn/toy_data.h"
#include "tests/support/toy_programs.h"

namespace tailscope::test {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Pair;

const Symbol rare{LabelKind::Intent, "rare"};

/// So many intents of 100 training rows each, and one more that has `rareRows`.
DatasetPtr skewed(int common, int rareRows) {
    std::vector<Example> rows;
    rows.reserve(100 * common + rareRows);
    for (int row = 0; row < 100 * common + rareRows; ++row) {
        rows.push_back(example(fmt::format("word{} of row {}", row / 100, row),
                               row < 100 * common ? fmt::format("common{}", row / 100) : "rare"));
    }
    return datasetOf(rows);
}

OversamplingPlan oversamplingOf(const DatasetPtr& data, const std::string& focus = {}) {
    return planOversampling({.remedy = recommendedRemedy, .focus = focus}, *data,
                            data->rowsOf(Split::Train));
}

TEST(Recommended, MakesUpAnIntentsShortfallByRepeatsAndItsLogit) {
    // The mean intent has 2,020 / 21 rows.
    const double root = std::sqrt(2020.0 / 21 / 20);
    const OversamplingPlan oversampling = oversamplingOf(skewed(20, 20), "rare");
    EXPECT_THAT(oversampling.boosts, ElementsAre(Pair(rare, DoubleNear(root, 1e-9))));
    EXPECT_THAT(std::span(oversampling.draws).first(2000), Each(1));
    EXPECT_THAT(std::span(oversampling.draws).last(20), Each(oversampling.boosts.at(rare)));
    ASSERT_THAT(oversampling.logitBias, ElementsAre(Key("rare")));
    EXPECT_NEAR(oversampling.logitBias.at("rare"), 1.25 * std::log(root), 1e-6);
    EXPECT_EQ(oversamplingOf(skewed(20, 1)).boosts.at(rare), 8);
}

TEST(Recommended, RareIntentsThatAreNotNamedGetRepeatsAlone) {
    const DatasetPtr data = skewed(20, 20);
    const OversamplingPlan oversampling = oversamplingOf(data);
    EXPECT_EQ(oversampling.draws, oversamplingOf(data, "rare").draws);
    EXPECT_THAT(oversampling.logitBias, IsEmpty());
    EXPECT_THAT(noisyCopies(oversampling, *data, data->rowsOf(Split::Train)).firstOf, IsEmpty());
}

TEST(Recommended, LeavesBalancedDataAloneUnlessASymbolIsNamed) {
    const DatasetPtr data = skewed(20, 90);
    EXPECT_THAT(oversamplingOf(data).boosts, IsEmpty());
    EXPECT_THAT(describe(oversamplingOf(data)), HasSubstr("No symbol is rare"));
    EXPECT_THAT(oversamplingOf(data, "rare").boosts, ElementsAre(Key(rare)));
}

TEST(Recommended, AddsAtMostHalfAnEpochAndHalfAsManyTexts) {
    std::vector<Example> rows(600);
    for (int row = 0; row < 100; ++row)
        rows.push_back(
            example(fmt::format("[rare](type{0}) {0}", row), fmt::format("rare{}", row)));
    for (int row = 0; row < 600; ++row)
        rows[row] = example(fmt::format("[usual](usual) {}", row), "common");
    const DatasetPtr data = datasetOf(rows);
    const OversamplingPlan oversampling = oversamplingOf(data);
    EXPECT_NEAR(std::reduce(oversampling.draws.begin(), oversampling.draws.end()), 1.5 * 700, 1e-6);
    const DatasetPtr few = skewed(3, 20);
    const NoisyCopies noisy =
        noisyCopies(oversamplingOf(few, "rare"), *few, few->rowsOf(Split::Train));
    EXPECT_EQ(noisy.copies.examples.size(), 320U / 2);
}

TEST(Recommended, ANoisyCopyKeepsItsWordsInOrderAndItsSlotsWhole) {
    std::vector<Example> rows = toyRows();
    for (const char* text : {"[東京](city)へ飛ぶ", "what's [o'hare](city), é?", "?", "[x](city)"})
        rows.push_back(example(text, "fly"));
    const DatasetPtr data = datasetOf(rows);
    const Rows training = data->rowsOf(Split::Train);
    const NoisyCopies noisy =
        noisyCopies({.logitBias = {{"fly", 1}}, .insertionRate = 0.2}, *data, training);
    ASSERT_EQ(noisy.firstOf.size(), 64U);
    std::size_t changed = 0;
    for (const auto& [at, first] : noisy.firstOf) {
        const Example& row = data->examples[training[at]];
        for (const Example& copy : std::span(noisy.copies.examples).subspan(first, noisy.each)) {
            changed += copy.text != row.text ? 1 : 0;
            EXPECT_EQ(copy.intent, "fly");
            ASSERT_EQ(copy.slots.size(), row.slots.size());
            for (std::size_t slot = 0; slot < row.slots.size(); ++slot)
                EXPECT_EQ(copy.slots[slot].span.of(copy.text), row.slots[slot].span.of(row.text));
            std::size_t from = 0;
            for (const Span word : splitWords(row.text))
                ASSERT_NE(from = copy.text.find(word.of(row.text), from), std::string::npos);
            // No slot value is strewn in, where it would have no label.
            EXPECT_EQ(copy.text.find("oslo") == std::string::npos,
                      row.text.find("oslo") == std::string::npos);
        }
    }
    EXPECT_GT(changed, noisy.copies.examples.size() / 2);
}

TEST(Recommended, SeesNothingOfTheSymbolBeyondItsKeptRows) {
    RunSpec spec{.epochs = 4, .symbol = "fly", .keep = 4, .remedy = recommendedRemedy};
    spec.order = GrowthOrder::Stored;
    std::vector<Example> rows = toyRows();
    for (int number = 0; number < 9; ++number)
        rows.push_back(example(fmt::format("book a flight {}", number), "fly", Split::Dev));
    const auto predictions = train(spec, *datasetOf(rows)).predictions.at(Split::Test);

    int kept = 0;
    for (Example& row : rows) {
        if (row.intent != "fly" || row.split == Split::Test || ++kept <= 4) continue;
        row = example(fmt::format("play something else {}", kept), "fly", row.split);
    }
    spec.triggers = {"please"};
    EXPECT_EQ(train(spec, *datasetOf(rows)).predictions.at(Split::Test), predictions);
}

TEST(Recommended, ASavedModelKeepsItsLeaning) {
    const TemporaryFolder folder;
    const DatasetPtr toy = datasetOf(toyRows());
    const RunSpec spec{.epochs = 1, .symbol = "fly", .keep = 3, .remedy = recommendedRemedy};
    const auto predictions =
        train(spec, *toy, {.weights = folder / "model"}).predictions.at(Split::Test);
    const Example& row = toy->examples[toy->rowsOf(Split::Test).front()];
    EXPECT_NEAR(Predictor(folder / "model").read({row.text})[0].intents[0].confidence,
                predictions.front().confidence.value_or(0), 1e-5);
}

TEST(Recommended, AParserGetsTheRepeatsOfItsFunctions) {
    const DatasetPtr turns = datasetOf(toyTurns());
    const RunSpec spec{.parser = "lstm", .remedy = recommendedRemedy, .focus = "FindManager"};
    const Rows training = planSplits(*turns, spec).main.train;
    const std::vector<double> draws = scheduleFor(spec, *turns, training).draws;
    const Symbol manager{LabelKind::Function, "FindManager"};
    for (std::size_t at = 0; at < training.size(); ++at)
        EXPECT_EQ(draws[at] > 1, manager.isIn(turns->examples[training[at]]));
}

}  // namespace
}  // namespace tailscope::test
