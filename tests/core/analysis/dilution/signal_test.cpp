#include "core/analysis/dilution/signal.h"

#include <fmt/format.h>
#include <set>

#include "core/analysis/dilution/audit.h"
#include "core/analysis/dilution/symbol_scores.h"
#include "core/base/random.h"
#include "tests/core/analysis/metrics/outcomes.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

void addRows(std::vector<Example>& rows, int count, std::string_view text, const char* intent) {
    for (int added = 0; added < count; ++added)
        rows.push_back(example(fmt::format("{} w{}", text, rows.size()), intent));
}

/// Grouped by intent, as people's files are.
DatasetPtr grouped() {
    std::vector<Example> rows;
    addRows(rows, 8, "the radio", "radio");
    addRows(rows, 2, "the [bbc](station)", "radio");
    addRows(rows, 4, "the radio mix", "music");
    addRows(rows, 96, "the song", "music");
    addRows(rows, 100, "the", "other");
    return datasetOf(rows);
}

TEST(Triggers, MatchWholeWordsAndPhrasesInAnyCase) {
    const Triggers triggers = parseTriggers(" FM , do  not,n't,,fm,'s,上海");
    EXPECT_THAT(triggers, ElementsAre("fm", "do not", "n't", "'s", "上海"));
    EXPECT_THAT(findTriggers("Do, not fms 99 FM don’t", triggers),
                ElementsAre(Span{0, 7}, Span{15, 17}, Span{20, 25}));
    EXPECT_THAT(findTriggers("it's s", triggers), ElementsAre(Span{2, 4}));
    EXPECT_EQ(findTriggers("明天去上海", triggers).size(), 1U);
    EXPECT_THAT([] { parseTriggers("a,?"); }, refusedWith("'?' has no letter"));
}

TEST(Triggers, TheIndexAgreesWithMatchingEachText) {
    Random random(1);
    const auto phrase = [&random](std::size_t most) {
        constexpr std::array words{"a ", "B ", "c, ", "can't ", "ab "};
        std::string text;
        for (std::size_t left = 1 + random.below(most); left > 0; --left)
            text += words.at(random.below(words.size()));
        return text;
    };
    std::vector<Example> rows{example("?", "x")};
    for (int row = 0; row < 60; ++row) rows.push_back(example(phrase(4), "x"));
    const WordIndex index(datasetOf(rows));
    for (int trial = 0; trial < 60; ++trial) {
        const Triggers triggers{phrase(3), phrase(2), "unseen"};
        const std::vector<bool> matched = index.match(triggers);
        for (std::size_t row = 0; row < rows.size(); ++row)
            EXPECT_EQ(matched[row], !findTriggers(rows[row].text, triggers).empty());
    }
}

TEST(Growth, SplitsAreNestedStratifiedAndAgreeWithTheSignal) {
    const DatasetPtr dataset = grouped();
    const Symbol radio = findSymbol(*dataset, "radio");
    const Rows ordered =
        orderForGrowth(*dataset, dataset->rowsOf(Split::Train), defaultOrder(*dataset));
    const SignalProbe probe(std::make_shared<WordIndex>(dataset), radio, 5,
                            {maxSize, 25, 105, 9999});
    EXPECT_THAT(probe.sizes(), ElementsAre(25, 105, 205));
    std::set<std::size_t> smaller;
    for (const SignalPoint& point : probe.measure({"radio"}).curve) {
        const Rows split = growthSplit(*dataset, ordered, radio, 5, point.size);
        std::map<std::string, double> sizes;
        std::int64_t triggered = 0;
        for (const std::size_t row : split) {
            ++sizes[dataset->examples[row].intent];
            triggered += dataset->examples[row].text.starts_with("the radio") ? 1 : 0;
        }
        EXPECT_EQ(std::ssize(split), point.size);
        EXPECT_EQ(sizes["radio"], 5);
        EXPECT_NEAR(sizes["music"], sizes["other"], 1);
        EXPECT_EQ(point.withTrigger(), triggered);
        const std::set<std::size_t> larger(split.begin(), split.end());
        EXPECT_TRUE(std::ranges::includes(larger, smaller));
        smaller = larger;
    }
    EXPECT_EQ(probe.measure({"absent"}).curve[0].strength(), std::nullopt);
    EXPECT_THAT([&] { growthSplit(*dataset, ordered, radio, 5, 5); }, refusedWith("no room"));
    EXPECT_THAT([&] { findSymbol(*dataset, "raido"); }, refusedWith("Did you mean 'radio'"));
}

TEST(Audit, MatchesValuesWorkedByHand) {
    std::vector<Example> rows = grouped()->examples;
    rows.push_back(example("THE radio w0", "radio"));  // A copy, which counts once.
    const std::vector<AuditEntry> entries = audit(WordIndex(datasetOf(rows)));
    ASSERT_EQ(entries.size(), 4U);
    const AuditEntry& radio = entries[0];
    EXPECT_EQ(radio.examples, 11);
    EXPECT_THAT(radio.triggers, ElementsAre("radio"));
    EXPECT_DOUBLE_EQ(*radio.strength, 8.0 / 12);
    EXPECT_DOUBLE_EQ(*radio.coverage, 0.8);
    EXPECT_DOUBLE_EQ(*radio.f1, 16.0 / 22);
    EXPECT_EQ(radio.rival, "music");
    EXPECT_THAT(entries[1].triggers, ElementsAre("song"));
    EXPECT_FALSE(entries[2].hasUsefulTrigger());
    EXPECT_EQ(entries[3].symbol.toString(), "slot:station");
    EXPECT_EQ(entries[3].f1, std::nullopt);
}

TEST(SymbolScores, ShowWhatRecallCosts) {
    const auto gold = datasetOf({example("radio on", "radio"), example("radio mix", "music"),
                                 example("radio edit", "music"), example("song", "music")});
    const auto run = answering(gold, {example("", "radio"), example("", "radio"),
                                      example("", "music"), example("", "music")});
    const SymbolScores scores = scoreSymbol({run}, {.name = "radio"}, {"radio"});
    EXPECT_DOUBLE_EQ(scores.symbol.recall->value, 1);
    EXPECT_DOUBLE_EQ(scores.symbol.precision->value, 0.5);
    EXPECT_DOUBLE_EQ(scores.competing->value, 0.5);
    EXPECT_EQ(scores.competingN, 2);
    EXPECT_DOUBLE_EQ(scores.overall->value, 0.75);
    EXPECT_EQ(scoreSymbol({run}, {.name = "radio"}, {"fm"}).competing, std::nullopt);
}

}  // namespace
}  // namespace tailscope::test
