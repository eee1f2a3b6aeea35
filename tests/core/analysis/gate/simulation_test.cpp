// The gate's and the intervals' error rates, by seeded simulation.

#include <fmt/format.h>

#include "core/analysis/gate/gate.h"
#include "core/base/random.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

/// Row i has the intent i modulo `intents`, and with `zipf` the count of rank i + 1.
DatasetPtr traffic(std::size_t size, std::size_t intents, bool zipf) {
    std::vector<Example> rows;
    rows.reserve(size);
    for (std::size_t row = 0; row < size; ++row) {
        rows.push_back(example(fmt::format("part{} row {}", row * 10 / size, row),
                               fmt::format("i{}", row % intents), Split::Test,
                               zipf ? static_cast<std::int64_t>(10 * size / (row + 1)) : 1));
    }
    return datasetOf(rows);
}

/// Wrong at random, and wherever `isBroken`.
EvaluationPtr model(const DatasetPtr& dataset, double errorRate, std::uint64_t seed,
                    const RowFilter& isBroken = {}) {
    Random random(seed);
    std::vector<Prediction> predictions;
    for (const Example& gold : dataset->examples) {
        const bool isWrong = random.uniform() < errorRate || (isBroken && isBroken(gold));
        predictions.push_back(
            {.id = gold.id,
             .intent = !isWrong ? gold.intent : (gold.intent == "i0" ? "i1" : "i0")});
    }
    return evaluate(dataset, predictions);
}

bool fails(const EvaluationPtr& run, const EvaluationPtr& baseline,
           const std::vector<Slice>& slices = {}) {
    return judgeGate(run, baseline, defaultGateRules(), slices).failures() > 0;
}

TEST(GateSimulation, EqualModelsFailAtMostOnceInTwentyWithTenSlices) {
    std::vector<Slice> slices;
    slices.reserve(10);
    for (int part = 0; part < 10; ++part)
        slices.push_back({.name = std::to_string(part), .text = fmt::format("part{}", part)});
    for (const bool zipf : {false, true}) {
        const DatasetPtr rows = traffic(600, 10, zipf);
        constexpr int trials = 400;
        int failures = 0;
        for (int trial = 0; trial < trials; ++trial)
            failures +=
                fails(model(rows, 0.25, 2UL * trial), model(rows, 0.25, 2UL * trial + 1), slices)
                    ? 1
                    : 0;
        RecordProperty(zipf ? "zipf" : "equal", failures);
        EXPECT_LE(failures, trials / 20) << zipf;
    }
}

TEST(GateSimulation, IntervalsCoverTheTruthUnderZipfCounts) {
    const DatasetPtr rows = traffic(300, 10, true);
    for (const double errorRate : {0.05, 0.2, 0.5}) {
        constexpr int trials = 500;
        int scores = 0;
        int differences = 0;
        for (int trial = 0; trial < trials; ++trial) {
            const Difference found = compare({model(rows, errorRate, 2UL * trial)},
                                             {model(rows, errorRate + 0.1, 2UL * trial + 1)})
                                         .segments.at(Segment::None);
            const auto covers = [](const std::optional<Estimate>& estimate, double truth) {
                return estimate && estimate->low <= truth && truth <= estimate->high ? 1 : 0;
            };
            scores += covers(found.a, 1 - errorRate);
            differences += covers(found.delta, -0.1);
            EXPECT_EQ(found.isReal(), covers(found.delta, 0) == 0);
        }
        RecordProperty(fmt::format("cover{}", errorRate),
                       fmt::format("{} {}", scores, differences));
        EXPECT_GE(scores, 0.92 * trials) << errorRate;
        EXPECT_GE(differences, 0.92 * trials) << errorRate;
    }
}

TEST(GateSimulation, ALostIntentFailsHoweverManyThereAre) {
    for (const auto& [size, intents] : {std::pair(1'200, 100), {22'000, 1'100}}) {
        const DatasetPtr rows = traffic(size, intents, false);
        EXPECT_TRUE(
            fails(model(rows, 0.1, 1, [](const Example& row) { return row.intent == "i7"; }),
                  model(rows, 0.1, 2)))
            << intents;
    }
}

TEST(GateSimulation, BreakingTheFiveCommonestUtterancesFails) {
    const DatasetPtr rows = traffic(2'000, 20, true);
    const auto isCommon = [](const Example& row) { return row.count >= 4'000; };
    EXPECT_TRUE(fails(model(rows, 0, 1, isCommon), model(rows, 0, 2)));
}

}  // namespace
}  // namespace tailscope::test
