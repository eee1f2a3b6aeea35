// A run's id holds `recipeVersion`, so that a stored run is never taken for one that today's code
// would train otherwise. If this test fails, raise the version and give it its own figures. Never
// change the figures of a version that was released.

#include <map>

#include "core/learn/spec/recipe.h"
#include "core/learn/train/training.h"
#include "tests/core/learn/toy_data.h"
#include "tests/support/toy_programs.h"

namespace tailscope::test {
namespace {

/// The mean confidence on the test rows after each of the trainings below.
const std::map<int, std::vector<double>> confidencesByVersion{
    {4, {0.5182, 0.5496, 0.5889, 0.4462, 0.4309, 0.9974}}};

double meanConfidence(const RunSpec& spec, const std::vector<Example>& rows) {
    const std::vector<Prediction> predictions =
        train(spec, *datasetOf(rows)).predictions.at(Split::Test);
    double sum = 0;
    for (const Prediction& prediction : predictions) sum += prediction.confidence.value_or(0);
    return sum / static_cast<double>(predictions.size());
}

TEST(RecipeVersion, RisesWhenTrainingChanges) {
    std::vector<Example> counted = toyRows();
    for (std::size_t row = 0; row < counted.size(); row += 20) {
        counted[row].count = 9;
        counted[row].segment = Segment::Head;
    }
    const std::vector<double> confidences{
        meanConfidence({.epochs = 1}, toyRows()),
        meanConfidence({.epochs = 1}, counted),
        meanConfidence({.epochs = 1}, toyRows(Split::Train, false)),
        meanConfidence({.method = "dmg", .epochs = 1}, counted),
        meanConfidence({.epochs = 8, .parser = "lstm"}, toyTurns()),
        meanConfidence({}, toyRows(Split::Train, false))};
    ASSERT_TRUE(confidencesByVersion.contains(recipeVersion))
        << ::testing::PrintToString(confidences);
    // Processors round differently.
    EXPECT_THAT(confidences, ::testing::Pointwise(::testing::DoubleNear(5e-4),
                                                  confidencesByVersion.at(recipeVersion)));
}

}  // namespace
}  // namespace tailscope::test
