#include <cmath>

#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/plan.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/train/training.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatEq;

class Remedies : public ::testing::Test {
protected:
    static RunSpec with(const char* remedy) {
        return {.epochs = 3,
                .symbol = "fly",
                .keep = 6,
                .size = 66,
                .triggers = {"please"},
                .remedy = remedy,
                .baseSize = 12};
    }

    /// The draws in an epoch of the symbol's rows, or of the others.
    [[nodiscard]] std::vector<double> drawsOf(const RunSpec& spec, bool ofSymbol) const {
        const Rows rows = planSplits(*toy, spec).main.train;
        const std::vector<double> all = scheduleFor(spec, *toy, rows).draws;
        std::vector<double> some;
        for (std::size_t at = 0; at < rows.size(); ++at) {
            if ((toy->examples[rows[at]].intent == "fly") == ofSymbol) some.push_back(all[at]);
        }
        return some;
    }

    DatasetPtr toy = datasetOf(toyRows());
    const std::vector<std::size_t> batch{0, 1, 2};
};

TEST_F(Remedies, NoneDrawsEachRowOnceAndTakesTheMean) {
    EXPECT_EQ(drawsOf(with("none"), true), std::vector<double>(6, 1));
    EXPECT_EQ(drawsOf(with("none"), false), std::vector<double>(60, 1));
    EXPECT_THAT(
        makeLossWeighting(with("none"), *toy, batch)->weigh(batch, std::vector{1.0F, 5.0F, 2.0F}),
        Each(FloatEq(1.0F / 3)));
}

TEST_F(Remedies, UpsampleRepeatsTheSameKeptRowsThirtyTwoTimes) {
    EXPECT_EQ(planSplits(*toy, with("upsample")).main.train,
              planSplits(*toy, with("none")).main.train);
    EXPECT_EQ(drawsOf(with("upsample"), true), std::vector<double>(6, 32));
    EXPECT_THAT(drawsOf(with("upsample"), false), Each(1));
}

TEST_F(Remedies, AdaptiveUpsamplingHoldsTheShareAtEverySize) {
    for (const std::int64_t size : {12, 30, 100}) {
        RunSpec spec = with("upsample-adaptive");
        spec.size = size;
        const double kept = 6 * drawsOf(spec, true).front();
        EXPECT_DOUBLE_EQ(kept / (kept + static_cast<double>(size - 6)), 6.0 / 12);
    }
}

TEST_F(Remedies, NoDilutionSkipsDilutersAndFillsUp) {
    const auto rowsWhere = [this](const char* remedy, auto holds) {
        Rows rows = planSplits(*toy, with(remedy)).main.train;
        std::erase_if(rows, [&](std::size_t row) { return !holds(toy->examples[row]); });
        return rows;
    };
    const auto dilutes = [](const Example& row) {
        return row.intent != "fly" && row.text.starts_with("please");
    };
    const auto isKept = [](const Example& row) { return row.intent == "fly"; };
    EXPECT_FALSE(rowsWhere("none", dilutes).empty());
    EXPECT_TRUE(rowsWhere("no-dilution", dilutes).empty());
    EXPECT_EQ(rowsWhere("no-dilution", isKept), rowsWhere("none", isKept));
    EXPECT_EQ(planSplits(*toy, with("no-dilution")).main.train.size(), 66U);
}

TEST_F(Remedies, DroTakesTheMeanOfTheWorstGroupInTheBatch) {
    // Rows 0 and 3 are fly and row 1 is weather; the third intent, of row 2, is not in the batch.
    const auto balance = makeLossWeighting(with("dro"), *toy, {0, 3, 1, 2});
    EXPECT_THAT(balance->weigh(batch, std::vector{1.0F, 4.0F, 2.0F}), ElementsAre(0.5, 0.5, 0));
    EXPECT_THAT(balance->weigh(batch, std::vector{1.0F, 4.0F, 3.0F}), ElementsAre(0, 0, 1));

    RunSpec ofSlot = with("dro");
    ofSlot.symbol = "slot:city";
    EXPECT_THAT(
        makeLossWeighting(ofSlot, *toy, {0, 1, 2})->weigh(batch, std::vector{1.0F, 4.0F, 0.0F}),
        ElementsAre(0, 0.5, 0.5));
}

TEST_F(Remedies, OnlineDroExponentiatesTheSummedLosses) {
    const auto balance = makeLossWeighting(with("dro-online"), *toy, {0, 3, 1, 2});
    balance->weigh(batch, std::vector{10.0F, 30.0F, 5.0F});
    const double sum = std::exp(0.4) + std::exp(0.1) + 1;
    const auto share = [sum](double exponent, double rows) {
        return FloatEq(static_cast<float>(std::exp(exponent) / sum / rows));
    };
    EXPECT_THAT(balance->weigh(batch, std::vector{10.0F, 30.0F, 5.0F}),
                ElementsAre(share(0.4, 2), share(0.4, 2), share(0.1, 1)));
}

TEST_F(Remedies, EachChangesTheModelAndSurvivesAStop) {
    std::vector<std::vector<Prediction>> seen;
    for (const Choice& remedy : remedyChoices()) {
        const RunSpec spec = with(remedy.name.c_str());
        const std::vector<Prediction> whole = train(spec, *toy).predictions.at(Split::Test);
        EXPECT_EQ(std::ranges::count(seen, whole), 0) << remedy.name;
        seen.push_back(whole);

        const TemporaryFolder folder;
        std::stop_source stop;
        const Task halfway{stop.get_token(), [&stop](const Progress& progress) {
                               if (progress.fraction > 0.5) stop.request_stop();
                           }};
        EXPECT_THROW(train(spec, *toy, {folder.path()}, halfway), Stopped);
        EXPECT_EQ(train(spec, *toy, {folder.path()}).predictions.at(Split::Test), whole)
            << remedy.name;
    }
}

}  // namespace
}  // namespace tailscope::test
