#include "core/analysis/frequency/agreement.h"

#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Agreement between(const RowFrequencies& first, const RowFrequencies& second) {
    std::vector<Example> rows;
    while (rows.size() < first.size()) rows.push_back(example(std::to_string(rows.size()), "x"));
    return agreementOf(*datasetOf(rows), first, second);
}

TEST(Agreement, TiesShareARankAndASegment) {
    // The ranks are 1, 2, 3, 4, 5 and 1, 2, 3.5, 5, 3.5, whose correlation is 8 / sqrt(10 * 9.5).
    const Agreement found =
        between({1, 2, 3, 4, 5, 9, std::nullopt}, {5, 6, 7, 8, 7, std::nullopt, 1});
    EXPECT_NEAR(found.correlation.value_or(Estimate()).value, 8 / std::sqrt(95), 1e-12);
    EXPECT_EQ(found.leftOut, 2);
    EXPECT_THAT(found.rowsIn(Segment::Tail, Segment::Tail), ElementsAre(0));
    EXPECT_THAT(found.rowsIn(Segment::Body, Segment::Body), ElementsAre(1, 2));
    EXPECT_THAT(found.rowsIn(Segment::Body, Segment::Head), ElementsAre(3));
    EXPECT_THAT(found.rowsIn(Segment::Head, Segment::Body), ElementsAre(4));
    EXPECT_DOUBLE_EQ(found.byChance, (1 + 9 + 1) / 25.0);
    EXPECT_THAT(describe(found), HasSubstr("too few"));
}

TEST(Agreement, IsUndefinedWithoutARankingOrAnythingShared) {
    const Agreement flat = between({1, 1, 1, 1, 1}, {1, 2, 3, 4, 5});
    EXPECT_EQ(flat.correlation, std::nullopt);
    EXPECT_THAT(describe(flat), HasSubstr("equally common"));
    EXPECT_THAT(describe(between({1, std::nullopt}, {std::nullopt, 1})), HasSubstr("No utterance"));
}

RC_GTEST_PROP(Agreement, OnlyTheOrderMatters, ()) {
    RowFrequencies plain{1, 2, 3, 4};
    for (const int value : *rc::gen::container<std::vector<int>>(rc::gen::inRange(1, 30))) {
        plain.emplace_back(value);
    }
    RowFrequencies squared;
    RowFrequencies inverse;
    for (const auto& value : plain) {
        squared.emplace_back(std::pow(value.value_or(1), 2));
        inverse.emplace_back(1 / value.value_or(1));
    }
    const Agreement same = between(plain, squared);
    RC_ASSERT(same.correlation.value_or(Estimate()).value > 1 - 1e-9);
    RC_ASSERT(same.sameSegment.value_or(Estimate()).value == 1.0);
    RC_ASSERT(between(plain, inverse).correlation.value_or(Estimate()).value < -1 + 1e-9);
}

}  // namespace
}  // namespace tailscope::test
