#include <cmath>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/analysis/probing/robustness.h"
#include "core/analysis/probing/word_importance.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Optional;
using ::testing::UnorderedElementsAre;

/// Gives radio 0.2, with 0.6 more for "radio" and 0.1 less for "song", in small letters only.
std::vector<Reading> radioModel(const std::vector<std::string>& texts, const Task& /*task*/,
                                std::size_t guesses) {
    std::vector<Reading> readings;
    for (const std::string& text : texts) {
        const auto has = [&text](const char* word) { return text.find(word) != std::string::npos; };
        const double radio = 0.2 + (has("radio") ? 0.6 : 0) - (has("song") ? 0.1 : 0);
        std::vector<IntentGuess> intents{{"radio", radio}, {"music", 1 - radio}};
        if (radio < 0.5) std::swap(intents[0], intents[1]);
        intents.resize(std::min(guesses, intents.size()));
        readings.push_back({intents});
    }
    return readings;
}

TEST(WordImportances, EachWordGetsWhatThePredictionLosesWithoutIt) {
    const WordImportances shading = leaveOneWordOut(radioModel, "é radio song!");
    ASSERT_EQ(shading.words.size(), 3U);
    EXPECT_THAT(shading.words[0].drop, Optional(DoubleNear(0, 1e-9)));
    EXPECT_THAT(shading.words[1].drop, Optional(DoubleNear(0.6, 1e-9)));
    EXPECT_THAT(shading.words[2].drop, Optional(DoubleNear(-0.1, 1e-9)));
    EXPECT_EQ(shading.words[1].span, (Span{3, 8}));
    EXPECT_EQ(shading.words[1].intentWithout, "music");
    EXPECT_EQ(shading.words[2].intentWithout, "radio");
}

TEST(WordImportances, CopesWithOneWordNoneAndVeryMany) {
    EXPECT_EQ(leaveOneWordOut(radioModel, "radio").words.at(0).drop, std::nullopt);
    EXPECT_THAT(leaveOneWordOut(radioModel, "👍").words, IsEmpty());
    std::string many;
    for (int word = 0; word < 130; ++word) many += "la ";
    EXPECT_EQ(leaveOneWordOut(radioModel, many).wordsLeftOut, 30U);
    EXPECT_THAT([] { leaveOneWordOut(radioModel, " "); }, refusedWith("empty"));
    EXPECT_THAT([] { leaveOneWordOut(radioModel, "a\xff"); }, refusedWith("UTF-8"));
    EXPECT_EQ(withoutWord("play the radio", {5, 8}), "play radio");
    EXPECT_EQ(withoutWord("明日の天気", {0, 6}), "の天気");
}

/// What 200 seeds make of a text; "" stands for no change.
std::set<std::string> variantsOf(std::string_view text, Perturbation kind) {
    std::set<std::string> all;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        all.insert(perturb(text, kind, seed).value_or(""));
    }
    return all;
}

TEST(Perturbations, ATypoKeepsMarksDigitsAndTheFirstLetter) {
    EXPECT_THAT(
        variantsOf("a cafe\u0301 1234", Perturbation::Typo),
        UnorderedElementsAre("a cfe\u0301 1234", "a cae\u0301 1234", "a caf 1234",
                             "a caafe\u0301 1234", "a caffe\u0301 1234", "a cafe\u0301e\u0301 1234",
                             "a cfae\u0301 1234", "a cae\u0301f 1234"));
    EXPECT_THAT(variantsOf("7 👍", Perturbation::Typo), ElementsAre(""));
}

TEST(Perturbations, CasePunctuationAndFillersFollowTheScript) {
    EXPECT_THAT(variantsOf("die straße", Perturbation::Case),
                UnorderedElementsAre("DIE STRASSE", "Die Straße"));
    EXPECT_THAT(variantsOf("明日の天気", Perturbation::Case), ElementsAre(""));
    EXPECT_THAT(variantsOf("hey, don't ring at 7:30!", Perturbation::Punctuation),
                ElementsAre("hey don't ring at 7:30"));
    EXPECT_THAT(variantsOf("天気", Perturbation::Punctuation),
                UnorderedElementsAre("天気。", "天気？", "天気！"));
    EXPECT_THAT(variantsOf("?!", Perturbation::Punctuation), ElementsAre(""));
    EXPECT_THAT(variantsOf("Please stop!", Perturbation::Filler),
                UnorderedElementsAre("kindly Please stop!", "excuse me Please stop!",
                                     "Please stop thanks!", "Please stop thank you!"));
}

RC_GTEST_PROP(Perturbations, GiveValidAndDifferentTextThatFollowsFromTheSeed,
              (std::uint64_t seed)) {
    const std::vector<std::string> parts{"a",  "N", "'", " ",  "\u00a0", "7",  "İ", "ß",  "e\u0301",
                                         "明", "ก", "ा", "👍", ".",      "。", "?", "\n", "play"};
    std::string text;
    for (const std::string& part :
         *rc::gen::container<std::vector<std::string>>(rc::gen::elementOf(parts))) {
        text += part;
    }
    for (const Perturbation kind : allPerturbations) {
        const std::optional<std::string> changed = perturb(text, kind, seed);
        RC_ASSERT(changed.value_or("") == perturb(text, kind, seed).value_or(""));
        if (!changed) continue;
        RC_ASSERT(*changed != text && !trimmed(*changed).empty() && !firstInvalidUtf8(*changed));
    }
}

TEST(Robustness, CountsOnlyAlteredRowsAndWeighsThem) {
    std::vector<Example> rows{
        example("radio", "radio", Split::Test, 6), example("song", "music", Split::Test, 2),
        example("天気", "music", Split::Test, 90), example("radio", "radio", Split::Test, 50)};
    rows[0].segment = Segment::Head;
    rows[1].segment = rows[2].segment = Segment::Tail;
    rows[3].segment = Segment::Original;
    const Robustness found = measureRobustness(radioModel, datasetOf(rows), {0, 1, 2, 3}, 1);

    const auto segments = found.bySegment(Weighting::Traffic);
    const FlipRate& all = segments.at(Segment::None).at(Perturbation::Case);
    EXPECT_EQ(all.n, 8);
    EXPECT_EQ(all.distinct, 2);
    EXPECT_EQ(all.share.value_or(Estimate()).value, 0.75);
    EXPECT_LT(all.share.value_or(Estimate()).low, 0.5);
    ASSERT_THAT(all.flipped, ElementsAre(0));
    EXPECT_EQ(found.trials.at(Perturbation::Case)[0].after.intent, "music");
    EXPECT_EQ(segments.at(Segment::Original).at(Perturbation::Case).n, 50);

    const FlipRate& polite = segments.at(Segment::None).at(Perturbation::Filler);
    EXPECT_EQ(polite.n, 98);
    EXPECT_THAT(polite.flipped, IsEmpty());
    EXPECT_GT(polite.share.value_or(Estimate()).high, 0);

    const auto equal = found.bySegment(Weighting::Distinct).at(Segment::None);
    EXPECT_EQ(equal.at(Perturbation::Case).share.value_or(Estimate()).value, 0.5);
    EXPECT_EQ(found.byIntent(Weighting::Traffic).at(0).first, "radio");
    const auto japanese = [](const Example& row) { return row.count == 90; };
    EXPECT_EQ(found.ratesOn(japanese, Weighting::Traffic).at(Perturbation::Case).share,
              std::nullopt);
}

}  // namespace
}  // namespace tailscope::test
