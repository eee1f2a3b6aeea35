#include "core/analysis/metrics/routing.h"

#include "core/analysis/metrics/labels.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

EvaluationPtr answeredWith(
    const DatasetPtr& data,
    const std::vector<std::pair<std::string, std::optional<double>>>& answers) {
    std::vector<Prediction> predictions;
    predictions.reserve(answers.size());
    for (const auto& [intent, confidence] : answers)
        predictions.push_back({.id = data->examples[predictions.size()].id,
                               .intent = intent,
                               .confidence = confidence});
    return evaluate(data, predictions);
}

TEST(Routing, HandsOnTheLeastSureTrafficFirstAndEqualConfidencesTogether) {
    const DatasetPtr data =
        datasetOf({example("a", "x", Split::Test, 5), example("b", "x", Split::Test, 3),
                   example("c", "x", Split::Test), example("d", "x", Split::Test)});
    const EvaluationPtr cheap =
        answeredWith(data, {{"x", 0.9}, {"y", 0.2}, {"y", 0.5}, {"x", 0.5}});
    const EvaluationPtr costly = answeredWith(data, {{"y", {}}, {"x", {}}, {"x", {}}, {"x", {}}});
    const std::vector<RoutingPoint> curve = routingCurve(*cheap, *costly);
    const std::vector<RoutingPoint> byHand{
        {0, 0.2, 0.6}, {0.3, 0.5, 0.9}, {0.5, 0.9, 1}, {1, 1, 0.5}};
    ASSERT_EQ(curve.size(), byHand.size());
    for (std::size_t at = 0; at < curve.size(); ++at) {
        EXPECT_NEAR(curve[at].share, byHand[at].share, 1e-9);
        EXPECT_NEAR(curve[at].threshold, byHand[at].threshold, 1e-9);
        EXPECT_NEAR(curve[at].accuracy, byHand[at].accuracy, 1e-9);
    }
    EXPECT_TRUE(routingCurve(*costly, *cheap).empty());
}

TEST(IntentParts, AreScoredOneByOne) {
    const DatasetPtr data = datasetOf(
        {example("a", "cancel+refund", Split::Test), example("b", "refund", Split::Test)});
    const EvaluationPtr run = answeredWith(data, {{"cancel", {}}, {"cancel+refund", {}}});
    const RowFilter all = inSegment(Segment::None);
    const LabelScores cancel = scoreLabel({run}, LabelKind::IntentPart, "cancel", all);
    const LabelScores refund = scoreLabel({run}, LabelKind::IntentPart, "refund", all);
    EXPECT_EQ(std::pair(cancel.recall->value, cancel.precision->value), std::pair(1.0, 0.5));
    EXPECT_EQ(std::pair(refund.recall->value, refund.precision->value), std::pair(0.5, 1.0));
    EXPECT_EQ(score({run}, all).intentAccuracy->value, 0);
}

}  // namespace
}  // namespace tailscope::test
