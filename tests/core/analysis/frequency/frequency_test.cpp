#include "core/analysis/frequency/segments.h"
#include "core/analysis/frequency/volumes.h"
#include "core/analysis/frequency/word_frequencies.h"
#include "core/base/random.h"
#include "core/data/profile.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

Dataset withCounts(const std::vector<std::int64_t>& counts, Split split = Split::Train) {
    std::vector<Example> rows;
    rows.reserve(counts.size());
    for (const std::int64_t count : counts)
        rows.push_back(example(std::to_string(rows.size()), "x", split, count));
    return *datasetOf(rows);
}

Volumes volumesOf(const Dataset& dataset, const EntityVolume& volumeOf) {
    return fillVolumes(dataset, knownVolumesOf(dataset, volumeOf));
}

std::string segmentsOf(const Dataset& dataset) {
    std::string initials;
    for (const Example& row : dataset.examples) initials += nameOf(row.segment).front();
    return initials;
}

TEST(Segments, AnUtteranceIsNeverCut) {
    Dataset dataset = withCounts({4, 50, 7, 36, 3});
    cutByCount(dataset);
    EXPECT_EQ(segmentsOf(dataset), "thtbt");
}

TEST(Segments, RepeatedRowsAddUpAndStayTogether) {
    Dataset dataset = withCounts({6, 4, 3, 1});
    dataset.examples.push_back(example(" 2 ", "x", Split::Train, 4));
    cutByCount(dataset);
    EXPECT_EQ(segmentsOf(dataset), "bthth");
}

TEST(Segments, ByVolumeKeepEveryRow) {
    Dataset dataset = withCounts(std::vector<std::int64_t>(10, 1));
    cutByVolume(dataset, {5, 1, 2, 9, 3, 4, 6, 7, 8, 5.5});
    EXPECT_EQ(segmentsOf(dataset), "btbhbbbbbb");
}

TEST(Segments, HeadIsTheLeastThatReachesATenthInAnyOrder) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<std::int64_t> counts(30 + random.below(100));
        for (std::int64_t& count : counts) count = 1 + static_cast<std::int64_t>(random.below(9));
        Dataset dataset = withCounts(counts);
        Dataset reversed = dataset;
        std::ranges::reverse(reversed.examples);
        cutByCount(dataset);
        cutByCount(reversed);
        std::ranges::reverse(reversed.examples);
        EXPECT_EQ(segmentsOf(dataset), segmentsOf(reversed));

        const SplitProfile train = profileOf(dataset).splits.at(Split::Train);
        for (const Segment end : {Segment::Head, Segment::Tail}) {
            EXPECT_GE(10 * train.segments.at(end).examples, train.total.examples);
            EXPECT_LT(10 * (train.segments.at(end).examples - 9), train.total.examples);
        }
    }
}

TEST(Resampling, CapsOnceAndKeepsTheOriginalTestSet) {
    const Dataset source = withCounts(std::vector<std::int64_t>(20'000, 1), Split::Test);
    std::vector<double> volumes(20'000, 1);
    volumes[0] = 19'999;
    const Dataset drawn = resampleByVolume(source, volumes, 1);
    const SplitProfile test = profileOf(drawn).splits.at(Split::Test);
    EXPECT_EQ(test.total.examples, 20'000);
    EXPECT_EQ(test.segments.at(Segment::Original).examples, 20'000);
    // Half the volume is capped, and the renormalised cap is 0.00245 / 0.50245: 97.5 draws.
    EXPECT_NEAR(static_cast<double>(drawn.examples[0].count), 97.5, 30);
    EXPECT_EQ(drawn.examples[0].id, source.examples[0].id);
    EXPECT_EQ(drawn.examples, resampleByVolume(source, volumes, 1).examples);
    EXPECT_NE(drawn.examples, resampleByVolume(source, volumes, 2).examples);
}

TEST(Resampling, TakesNoLongerForATrillionDraws) {
    std::vector<std::int64_t> counts(1000, 1);
    counts[0] = 1'000'000'000'000 - 999;
    std::vector<double> volumes(1000, 1);
    volumes[1] = 2;
    const Dataset drawn = resampleByVolume(withCounts(counts), volumes, 1);
    EXPECT_EQ(profileOf(drawn).splits.at(Split::Train).total.examples, 1'000'000'000'000);
    EXPECT_NEAR(static_cast<double>(drawn.examples[1].count), 2e12 / 1001, 1e4);
}

TEST(Resampling, DrawsEvenlyFromASplitWithNoVolume) {
    const Dataset source = withCounts(std::vector<std::int64_t>(100, 1));
    EXPECT_GT(resampleByVolume(source, std::vector<double>(100), 1).examples.size(), 40U);
}

TEST(WordFrequencies, FollowWordfreqsRules) {
    const WordFrequencies words(
        {{"new", 1e-3}, {"york", 1e-4}, {"in", 2e-2}, {"0000", 1e-3}, {"7", 1e-4}});
    EXPECT_DOUBLE_EQ(*words.ofPhrase("New York"), 1 / 11'000.0);
    EXPECT_DOUBLE_EQ(*words.ofPhrase("1984"), 1e-7);
    EXPECT_DOUBLE_EQ(*words.ofPhrase("7"), 1e-4);
    EXPECT_DOUBLE_EQ(*words.ofPhrase("olton"), 1e-8);
    EXPECT_EQ(words.ofPhrase("IN"), std::nullopt);
}

TEST(Volumes, AreMeansOfKnownEntitiesOrElseTheMedian) {
    const std::map<std::string_view, double> table{
        {"olton", 266}, {"supper", 33'100}, {"youtube", 5e6}};
    const EntityVolume lookUp = [&table](std::string_view entity) {
        return table.contains(entity) ? std::optional(table.at(entity)) : std::nullopt;
    };
    const Volumes volumes = volumesOf(
        *datasetOf({example("[supper](a) in [olton](b) [x](c)", "i"), example("[olton](b)", "i"),
                    example("[youtube](c)", "i"), example("nothing", "i")}),
        lookUp);
    EXPECT_THAT(volumes.ofRow, ElementsAre(16'683, 266, 5e6, 16'683));
    EXPECT_EQ(volumes.unknownRows, 1U);
    EXPECT_THAT(volumesOf(*datasetOf({example("olton supper", "i")}), lookUp).ofRow,
                ElementsAre(16'683));
    EXPECT_THAT([&] { volumesOf(*datasetOf({example("x", "i")}), lookUp); },
                refusedWith("known volume"));
}

}  // namespace
}  // namespace tailscope::test
