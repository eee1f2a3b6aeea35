#include <cmath>

#include "core/base/random.h"
#include "core/text/escape.h"
#include "core/text/ngrams.h"
#include "core/text/words.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> pieces(std::vector<Span> (*split)(std::string_view),
                                std::string_view text) {
    std::vector<std::string> all;
    for (const Span span : split(text)) all.emplace_back(span.of(text));
    return all;
}

std::string randomText(Random& random) {
    constexpr std::array parts{"a", "N", "t",       "s",  "'",  "’", " ", "\t", "\u00a0", "7",
                               "İ", "ß", "e\u0301", "明", "天", "ก", "ा", "👍", "-"};
    std::string text;
    for (std::size_t left = random.below(12); left > 0; --left)
        text += parts.at(random.below(parts.size()));
    return text;
}

TEST(Unicode, NormalisingFoldsCaseAndSpace) {
    EXPECT_EQ(normalise("  Play\t\u00a0STRAßE \n"), "play strasse");
    EXPECT_EQ(normalise("\v @AZ[ \r\n\x08\x0e`az{\f"), "@az[ \x08\x0e`az{");
    EXPECT_EQ(normalise(" \t"), "");
    EXPECT_EQ(normalise("Cafe\u0301"), normalise("CAFÉ"));
}

TEST(Unicode, OffsetsConvertBetweenUnits) {
    constexpr std::string_view text = "🎵é a";
    EXPECT_EQ(codePointCount(text), 4U);
    EXPECT_EQ(utf16Length(text), 5U);
    EXPECT_EQ(byteOffsetOfCodePoint(text, 2), 6U);
    EXPECT_EQ(byteOffsetOfUtf16(text, 3), 6U);
    EXPECT_EQ(byteOffsetOfCodePoint(text, 5), std::nullopt);
    EXPECT_EQ(firstInvalidUtf8("ok\xff"), 2U);
    EXPECT_EQ(displayWidth("上海e\u0301"), 5U);
}

TEST(Words, CliticsAreWordsOfTheirOwn) {
    EXPECT_THAT(pieces(splitWords, "Don't; it’s 7am o'clock"),
                ElementsAre("Do", "n't", "it", "’s", "7am", "o", "clock"));
}

TEST(Words, VowelSignsStayAndUnspacedScriptsAreCut) {
    EXPECT_THAT(pieces(splitWords, "गाना बजाओ"), ElementsAre("गाना", "बजाओ"));
    EXPECT_THAT(pieces(splitWords, "明天去上海"), ElementsAre("明天", "去", "上海"));
}

TEST(Tokens, DigitsSignsAndIdeographsStandAlone) {
    EXPECT_THAT(pieces(splitTokens, "7am, 上海 👍 गाना"),
                ElementsAre("7", "am", ",", "上", "海", "👍", "गाना"));
}

TEST(TextProperties, HoldOnRandomText) {
    Random random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        const std::string text = randomText(random);
        SCOPED_TRACE(text);
        EXPECT_EQ(normalise(normalise(text)), normalise(text));

        std::string ofTokens;
        std::string ofRuns;
        for (const Span token : splitTokens(text)) ofTokens += token.of(text);
        for (const Span run : splitOnSpace(text)) ofRuns += run.of(text);
        EXPECT_EQ(ofTokens, ofRuns);

        std::size_t end = 0;
        for (const Span word : splitWords(text)) {
            EXPECT_TRUE(end <= word.begin && word.begin < word.end);
            EXPECT_EQ(firstInvalidUtf8(word.of(text)), std::nullopt);
            end = word.end;
        }
    }
}

TEST(FeatureIndex, WeighsAsSmoothedTfIdf) {
    FeatureIndex::Builder builder;
    builder.add({1, 2});
    builder.add({1});
    builder.add({1, 3});
    const std::vector<Feature> features = builder.finish(1, 10).weigh({1, 2, 99});
    const double rare = 1 + std::log(4.0 / 2);
    ASSERT_EQ(features.size(), 2U);
    EXPECT_NEAR(features[0].weight, 1 / std::hypot(1, rare), 1e-6);
    EXPECT_NEAR(features[1].weight, rare / std::hypot(1, rare), 1e-6);
    EXPECT_EQ(builder.finish(2, 10).rowOf(2), -1);
}

TEST(Masking, HidesANumberWhateverPartsIt) {
    for (const std::string number :
         {"4000,1234,5678,9010", "4000  1234  5678  9010", "020/7946/0958", "078–05–1120"})
        EXPECT_EQ(maskPersonal("it is " + number).find_first_of("0123456789"), std::string::npos)
            << number;
    EXPECT_EQ(maskPersonal("2 seats at 7"), "2 seats at 7");
    EXPECT_EQ(maskPersonal("1 2 3 4 5, or ١٢٣-٤٥٦-7!"), "1 2 3 4 5, or [number]!");
}

TEST(Masking, HidesAnAddressAndKeepsThePunctuationAroundIt) {
    EXPECT_EQ(maskPersonal("ask (o'neil+a@münchen.example)."), "ask ([e-mail]).");
    EXPECT_EQ(maskPersonal("a@b.example. c@d.example"), "[e-mail]. [e-mail]");
    EXPECT_EQ(maskPersonal("meet@noon. @home.example"), "meet@noon. @home.example");
}

// In quadratic time this would not end before the test's timeout.
TEST(Masking, ReadsWordsOfMillionsOfLetters) {
    const std::string word(2'000'000, 'a');
    const std::string dots(2'000'000, '.');
    const std::string kept = word + " a@" + word + " a@" + dots + " 1" + dots + "2";
    EXPECT_TRUE(maskPersonal(kept) == kept);
    EXPECT_EQ(maskPersonal(word + "@a.b " + std::string(2'000'000, '7')), "[e-mail] [number]");
}

}  // namespace
}  // namespace tailscope::test
