#include <cmath>
#include <fmt/format.h>
#include <map>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/frequency/log_match.h"
#include "core/analysis/frequency/traffic_sample.h"
#include "core/analysis/frequency/volumes.h"
#include "core/base/random.h"
#include "core/base/ranges.h"
#include "core/data/coverage.h"
#include "core/formats/logs/log.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

Log logOf(const std::map<std::string, std::int64_t>& counts) {
    Log log;
    for (const auto& [text, count] : counts) {
        log.utterances[text].count = count;
        log.traffic += count;
    }
    return log;
}

TEST(LogMatch, UnseenRowsAreTailBeyondTheTenth) {
    Dataset dataset =
        *datasetOf({example("A", "x"), example("a", "x"), example("b", "x"), example("c", "x"),
                    example("never", "x", Split::Train, 50), example("b", "x", Split::Test)});
    const LogMatch match =
        cutByLog(dataset, logOf({{"a", 61}, {"b", 27}, {"c", 12}, {"other", 300}}));
    std::vector<std::string> rows;
    rows.reserve(dataset.examples.size());
    for (const Example& row : dataset.examples)
        rows.push_back(fmt::format("{} {}", row.count, nameOf(row.segment)));
    EXPECT_THAT(rows, ElementsAre("30 head", "31 head", "27 body", "12 tail", "1 tail", "27 head"));
    EXPECT_DOUBLE_EQ(match.shareOfRows(), 5.0 / 6);
    EXPECT_DOUBLE_EQ(match.shareOfTraffic(), 0.25);
    EXPECT_DOUBLE_EQ(match.largestShare, 0.75);
    EXPECT_FALSE(match.isLow());
}

TEST(LogDataset, ALaterLogKeepsIdsAndLabels) {
    Dataset first = logDataset(logOf({{"a", 5}, {"b", 2}}));
    assignIds(first.examples);
    first.examples[1].intent = "x";
    const Dataset added = logDataset(logOf({{"b", 9}, {"c", 1}}), first, true);
    ASSERT_EQ(added.examples.size(), 3U);
    EXPECT_EQ(added.examples[0], (Example{.id = first.examples[1].id,
                                          .text = "b",
                                          .intent = "x",
                                          .segment = Segment::Head,
                                          .count = 11}));
    EXPECT_EQ(logDataset(logOf({{"b", 9}, {"c", 1}}), first).examples.size(), 2U);
}

TEST(Entities, AreListedAsKeywordsCommonestFirst) {
    EXPECT_THAT(listEntities(*datasetOf({example("play [Help!](song) by [ABBA](artist)", "x"),
                                         example("[help](song)", "x")})),
                ElementsAre("help", "abba"));
}

TEST(TrafficProfile, HasRepetitionAndMissingLabels) {
    Dataset dataset = *datasetOf({example("[a](city)", "x", Split::Train, 5),
                                  example("A", "x", Split::Train, 2), example("[b](day)", "y")});
    dataset.examples[0].segment = dataset.examples[1].segment = Segment::Head;
    const Profile profile = profileOf(dataset);
    const Tally& all = profile.splits.at(Split::Train).total;
    const Tally& head = profile.splits.at(Split::Train).segments.at(Segment::Head);
    EXPECT_EQ(repetitionOf(all), 4);
    EXPECT_EQ(repetitionOf(head), 7);
    EXPECT_TRUE(missingLabels(dataset, profile, all).intents.empty());
    EXPECT_THAT(missingLabels(dataset, profile, head).intents, ElementsAre("y"));
    EXPECT_THAT(missingLabels(dataset, profile, head).slotTypes, ElementsAre("day"));
}

/// A log that follows Zipf's law, and a model that is right less often as utterances get rarer.
class Sampling : public ::testing::Test {
protected:
    using Accuracy = std::map<Segment, double>;

    Sampling() {
        std::map<std::string, std::int64_t> counts;
        for (int rank = 1; rank <= 3000; ++rank)
            counts[std::to_string(rank)] = 40'000 / (rank + 30) / 10;
        log = logDataset(logOf(counts));
        Random random(7);
        for (Example& row : log.examples)
            row.program = random.uniform() < 0.3 + 0.13 * std::log(row.count) ? "right" : "wrong";
    }

    /// `Segment::None` is the whole.
    static Accuracy accuracyOf(const std::vector<Example>& rows) {
        Accuracy right;
        Accuracy traffic;
        for (const Example& row : rows) {
            for (const Segment scope : {Segment::None, row.segment}) {
                traffic[scope] += static_cast<double>(row.count);
                right[scope] += row.program == "right" ? static_cast<double>(row.count) : 0;
            }
        }
        for (auto& [scope, share] : right) share /= traffic[scope];
        return right;
    }

    /// New ids make a new draw. Labels one in `step` of the first `size` rows.
    WeightedSample draw(int seed, std::size_t size, std::size_t step = 1) {
        for (Example& row : log.examples) {
            row.id = fmt::format("{}-{}", seed, row.text);
            row.intent.clear();
        }
        const Rows order = samplingOrder(log, std::vector(log.examples.size(), true), size);
        for (std::size_t at = 0; at < order.size(); at += step)
            log.examples[order[at]].intent = "x";
        return weighSample(log);
    }

    Dataset log;
};

TEST_F(Sampling, TheMeanOverDrawsIsTheWholeLogsAccuracy) {
    constexpr int draws = 150;
    const Accuracy truth = accuracyOf(log.examples);
    // Stopped early, done, so far that many rows are certain, and one reviewer of three.
    for (const auto& [size, step] : {std::pair(50, 1), {400, 1}, {1500, 1}, {400, 3}}) {
        Accuracy sums;
        Accuracy squares;
        for (int seed = 0; seed < draws; ++seed) {
            for (const auto& [scope, accuracy] : accuracyOf(draw(seed, size, step).rows)) {
                sums[scope] += accuracy - truth.at(scope);
                squares[scope] += std::pow(accuracy - truth.at(scope), 2);
            }
        }
        ASSERT_EQ(sums.size(), 4U);
        for (const auto& [scope, sum] : sums) {
            const double standardError = std::sqrt(squares[scope]) / draws;
            EXPECT_LE(std::abs(sum / draws), 3.5 * standardError + 1e-3)
                << size << ' ' << step << ' ' << nameOf(scope);
            EXPECT_LT(standardError, 0.015);
        }
    }
}

TEST_F(Sampling, RowsPickedForTrainingLeaveTheSampleAsItWas) {
    const auto idsAndWeights = [](const WeightedSample& sample) {
        return transformed(sample.rows,
                           [](const Example& row) { return std::pair(row.id, row.count); });
    };
    for (int seed = 0; seed < 10; ++seed) {
        for (Example& row : log.examples) row.extra = {};
        const WeightedSample before = draw(seed, 100);
        // The worst case: every hard row is picked, including those just past the sample's end.
        for (Example& row : log.examples) {
            if (row.program == "right" || !row.intent.empty()) continue;
            row.intent = "x";
            markForTraining(row);
        }
        const WeightedSample after = weighSample(log);
        EXPECT_EQ(idsAndWeights(after), idsAndWeights(before));
        EXPECT_EQ(after.strays, 0);
    }
}

TEST_F(Sampling, WeightsAddUpToEachSegmentsTraffic) {
    std::map<Segment, std::int64_t> traffic;
    for (const Example& row : log.examples) traffic[row.segment] += row.count;
    std::map<Segment, std::int64_t> weights;
    for (const Example& row : draw(1, 200, 2).rows) weights[row.segment] += row.count;
    EXPECT_EQ(weights, traffic);
}

TEST_F(Sampling, AWhollyLabelledLogKeepsItsCounts) {
    const WeightedSample sample = draw(1, log.examples.size());
    ASSERT_EQ(sample.rows.size(), log.examples.size());
    for (const Example& row : sample.rows)
        EXPECT_EQ(row.count, 40'000 / (std::stoi(row.text) + 30) / 10);
}

TEST_F(Sampling, ARowLabelledFarDownTheOrderChangesNothing) {
    const WeightedSample before = draw(1, 100);
    log.examples[samplingOrder(log, std::vector(log.examples.size(), true), 2000).back()].intent =
        "x";
    const WeightedSample after = weighSample(log);
    EXPECT_EQ(after.rows, before.rows);
    EXPECT_EQ(after.strays, 1);
}

}  // namespace
}  // namespace tailscope::test
