#include "core/learn/nlu/new_values.h"

#include <cmath>
#include <set>

#include <nlohmann/json.hpp>

#include "core/learn/nlu/slot_prior.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

/// Every title occurs once, and every rating many times.
DatasetPtr ratings() {
    std::vector<Example> rows;
    rows.reserve(40);
    for (int at = 0; at < 40; ++at) {
        rows.push_back(example(fmt::format("give [é{0} w{0}](title) a [{1}](stars)!", at,
                                           at % 2 == 0 ? "four" : "five"),
                               "rate"));
    }
    return datasetOf(rows);
}

TEST(NewValues, MakesUpOnlyOpenValuesAndKeepsTheWordsAround) {
    const DatasetPtr data = ratings();
    const NewValues values(*data, data->rowsOf(Split::Train), 0.5);
    Random random(1);
    std::set<std::string> titles;
    std::set<std::string> stars;
    for (int draw = 0; draw < 500; ++draw) {
        const Example row = values.variantOf(data->examples[random.below(40)], random);
        const std::string title(row.slots.at(0).span.of(row.text));
        const std::string star(row.slots.at(1).span.of(row.text));
        ASSERT_EQ(row.text, fmt::format("give {} a {}!", title, star));
        titles.insert(title);
        stars.insert(star);
    }
    EXPECT_GT(titles.size(), 250U);
    EXPECT_THAT(stars, ElementsAre("five", "four"));
}

TEST(NewValues, LeavesARowWithOverlappingSlotsAsItIs) {
    Example row = example("fly to [new york](city)", "fly");
    row.slots.push_back({"state", row.slots[0].span});
    const DatasetPtr data = datasetOf({row, example("fly to [lima](city)", "fly")});
    Random random(1);
    EXPECT_EQ(NewValues(*data, {0, 1}, 1).variantOf(data->examples[0], random), data->examples[0]);
}

TEST(SlotPrior, LowersATypeThatTheIntentNeverHasByItsEvidence) {
    const DatasetPtr data =
        datasetOf({example("to [oslo](city)", "fly"), example("to [rome](city)", "fly"),
                   example("by [abba](artist)", "play")});
    const LabelSpace labels = LabelSpace::of(*data, {0, 1, 2});
    std::vector<float> scores(5);
    SlotPrior(labels, SlotPrior(labels, *data, {0, 1, 2}).toJson())
        .apply(labels.intentNumber("fly"), scores, 5);
    const auto lowered = ::testing::FloatEq(-std::log(3.0F));
    EXPECT_THAT(scores, ElementsAre(0, lowered, lowered, 0, 0));
}

}  // namespace
}  // namespace tailscope::test
