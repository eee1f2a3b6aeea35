#include "core/workbench/evaluation/mask_report.h"

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

std::string findingOnProbe(const std::optional<Probe>& probe, std::int64_t fewest) {
    return MaskReport{.analysis = {.probe = probe}, .fewestProbed = fewest}.findingOnProbe();
}

TEST(MaskFindings, AGapMustPassBothTheIntervalAndTheTrials) {
    const Scores learned{.distinct = 100, .semanticAccuracy = Estimate{0.8, 0.75, 0.85}};
    EXPECT_EQ(againstRandom(learned, {0.7, 0.01}), Verdict::Better);
    EXPECT_EQ(againstRandom(learned, {0.9, 0.01}), Verdict::Worse);
    EXPECT_EQ(againstRandom(learned, {0.7, 0.06}), Verdict::Noise);
    EXPECT_EQ(againstRandom(learned, {0.77, 0.001}), Verdict::Noise);
    EXPECT_EQ(againstRandom({}, {0.1, 0.01}), Verdict::TooFew);
}

TEST(MaskFindings, RepeatsDoNotMakeAProbeSurer) {
    const Probe probe{.n = 1500, .chance = 1.0 / 3, .byUtterance = 0.4};
    EXPECT_THAT(findingOnProbe(probe, 500), HasSubstr("more than noise"));
    EXPECT_THAT(findingOnProbe(probe, 25), HasSubstr("within noise"));
}

}  // namespace
}  // namespace tailscope::test
