#include "core/learn/spec/settings.h"

#include <nlohmann/json.hpp>

#include "core/learn/nlu/predictor.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/workbench/runs.h"
#include "tests/core/learn/toy_data.h"

namespace tailscope::test {
namespace {

/// Head, body and tail by turns, one intent with few rows, and slot values that occur once.
DatasetPtr segmentedToy() {
    std::vector<Example> rows;
    std::size_t number = 0;
    for (Example& row : toyRows()) {
        row.segment = allSegments.at(++number / 3 % 3);
        if (row.intent != "play" || row.split != Split::Train || number % 8 == 0)
            rows.push_back(row);
    }
    for (const char* album : {"red moon", "blue train", "last exit"}) {
        rows.push_back(example(fmt::format("play [{}](album)", album), "play", Split::Train));
        rows.back().segment = Segment::Tail;
    }
    return datasetOf(rows);
}

TEST(Settings, AreStoredAsTheFirstReleaseStoredThem) {
    // Run ids are hashes of this JSON, which leaves out what is unset.
    const auto stored = [](const RunSpec& spec) {
        nlohmann::json json;
        json.merge_patch(nlohmann::json(toJson(spec)));
        return json;
    };
    EXPECT_EQ(stored({.encoder = "tiny", .threads = 1}), nlohmann::json::parse(R"({
        "method": "aggregate", "encoder": "tiny", "preset": "standard", "seed": 1, "threads": 1,
        "remedy": "none"})"));
    const RunSpec full{.encoder = "a/b",
                       .learningRate = 0.5,
                       .tune = "top:2",
                       .device = "cpu",
                       .parser = "graph",
                       .constraints = false,
                       .symbol = "f",
                       .keep = 3,
                       .order = GrowthOrder::Stored,
                       .triggers = {"x", "y z"},
                       .remedy = "upsample-adaptive",
                       .baseSize = 9};
    EXPECT_EQ(stored(full), nlohmann::json::parse(R"({
        "method": "aggregate", "encoder": "a/b", "preset": "standard", "seed": 1,
        "learning-rate": 0.5, "threads": 0, "tune": "top:2",
        "precision": "fp32", "device": "cpu", "parser": "graph", "beam": 5,
        "constraints": "off", "symbol": "f", "keep": 3, "size": "max", "order": "stored",
        "triggers": "x,y z", "remedy": "upsample-adaptive", "base-size": 9})"));
    EXPECT_EQ(specFromJson(toJson(full)), full);
}

TEST(Settings, EveryNumberTakesItsRangeAndNoMore) {
    for (const Setting& setting : settingTable()) {
        if (setting.max == 0 || std::isinf(setting.max)) continue;
        RunSpec spec;
        for (const double value : {setting.min, setting.max}) {
            applySetting(spec, setting.name, fmt::format("{}", value));
            EXPECT_EQ(setting.value.get(spec), value) << setting.name;
        }
        for (const double value : {setting.min - 1, setting.max + 1}) {
            EXPECT_THAT([&] { applySetting(spec, setting.name, fmt::format("{}", value)); },
                        refusedWith(setting.name + " must be from"));
        }
    }
}

TEST(Hyperparameters, EachChangesThePredictionsOfItsOwner) {
    const DatasetPtr toy = segmentedToy();
    for (const Hyperparameter& each : hyperparameterTable()) {
        RunSpec spec{.epochs = 1};
        const std::string owner = each.owners.empty() ? spec.method : each.owners.front();
        (std::ranges::count(methodChoices(), owner, &Choice::name) > 0 ? spec.method
                                                                       : spec.remedy) = owner;
        if (spec.remedy == "recommended") spec.focus = "play";
        const TrainingResult usual = train(spec, *toy);
        spec.hyperparameters[each.name] =
            each.name == "max-shortfall" ? 1 : std::min(each.max, 3 * each.value);
        EXPECT_NE(train(spec, *toy).predictions, usual.predictions) << each.name;
    }
}

TEST(Hyperparameters, NameARunOnlyWhereTheyDifferFromTheDefault) {
    const DatasetPtr toy = segmentedToy();
    const auto resolved = [&toy](double weight) {
        return resolveModel({.method = "dmg", .hyperparameters = {{"overlap-weight", weight}}},
                            *toy);
    };
    EXPECT_EQ(resolved(0.1), resolveModel({.method = "dmg"}, *toy));
    EXPECT_NE(runIdOf(resolved(0.5), *toy), runIdOf(resolved(0.1), *toy));
    EXPECT_EQ(titleOf(resolved(0.5)), "tiny, dmg, overlap-weight 0.5, seed 1");
    EXPECT_EQ(specOf({.spec = toJson(resolved(0.5)).dump()}), resolved(0.5));
    EXPECT_THAT([&] { resolveModel({.hyperparameters = {{"overlap-weight", 1}}}, *toy); },
                refusedWith("overlap-weight plays no part in this run"));
    RunSpec spec;
    EXPECT_THAT([&] { applyHyperparameter(spec, "epochs", "3"); },
                refusedWith("Unknown hyperparameter"));
}

TEST(Hyperparameters, NewValuesFollowTheEncoderAndThePreset) {
    EXPECT_EQ(newValueShareOf({.encoder = "tiny"}), 0.8);
    EXPECT_EQ(newValueShareOf({.encoder = "a/b", .tune = "all"}), 0.3);
    EXPECT_EQ(newValueShareOf({.encoder = "a/b", .tune = "top:2"}), 0);
    EXPECT_EQ(newValueShareOf({.encoder = "a/b", .preset = "paper", .tune = "all"}), 0);
}

TEST(Hyperparameters, AreSavedWithTheModel) {
    const TemporaryFolder folder;
    const DatasetPtr toy = segmentedToy();
    const TrainingResult result =
        train({.method = "multihead", .epochs = 1, .hyperparameters = {{"head-share", 2}}}, *toy,
              {.weights = folder / "model"});
    const std::string& text = toy->examples[toy->rowsOf(Split::Test).front()].text;
    EXPECT_NEAR(Predictor(folder / "model").read({text}).front().intents.front().confidence,
                *result.predictions.at(Split::Test).front().confidence, 1e-5);
}

}  // namespace
}  // namespace tailscope::test
