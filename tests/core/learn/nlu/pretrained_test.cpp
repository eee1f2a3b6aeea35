#include "core/base/files.h"
#include "core/base/ranges.h"
#include "core/learn/few_shot/text_features.h"
#include "core/learn/inspect/language.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/train/estimate.h"
#include "core/learn/train/training.h"
#include "tests/core/learn/toy_data.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;

class Encoders : public ::testing::Test {
protected:
    [[nodiscard]] RunSpec specOf(const std::string& tune, int epochs = 25) const {
        return {
            .encoder = bert, .epochs = epochs, .learningRate = 4e-3, .threads = 1, .tune = tune};
    }

    static double accuracyOf(const DatasetPtr& dataset, const TrainingResult& result) {
        const auto outcomes = evaluate(dataset, result.predictions.at(Split::Test))->outcomes;
        return static_cast<double>(std::ranges::count_if(outcomes, &Outcome::right)) /
               static_cast<double>(outcomes.size());
    }

    void edit(const char* file, const std::string& from, const std::string& to) const {
        std::string text = readFile(fs::path(bert) / file);
        writeFile(fs::path(bert) / file, text.replace(text.find(from), from.size(), to));
    }

    TemporaryFolder folder;
    std::string bert = writeToyBert(folder / "bert");
    DatasetPtr toy = datasetOf(toyRows());
};

TEST_F(Encoders, EachWayOfTuningLearnsAndItsSavedFolderPredictsAlike) {
    for (const char* tune : {"all", "top:2", "frozen"}) {
        const TrainingResult result = train(specOf(tune), *toy, {.weights = folder / "models/run"});
        EXPECT_GE(accuracyOf(toy, result), 0.75) << tune;
        saveModelFolder(folder / "models/run", folder / "saved");
        fs::remove_all(folder / "models");
        fs::rename(bert, folder / "away");

        const Example& row = toy->examples[toy->rowsOf(Split::Test)[3]];
        const Reading reading = Predictor(folder / "saved").read({row.text, "", "👍"})[0];
        const Prediction& stored = result.predictions.at(Split::Test)[3];
        EXPECT_EQ(reading.slots, stored.slots) << tune;
        EXPECT_NEAR(reading.intents[0].confidence, stored.confidence.value_or(0), 1e-5) << tune;
        fs::rename(folder / "away", bert);
        fs::remove_all(folder / "saved");
    }
}

TEST_F(Encoders, Int8GivesNearlyTheSameAnswers) {
    train(specOf("all"), *toy, {.weights = folder / "run"});
    const auto texts = transformed(toy->examples, &Example::text);
    const auto exact = Predictor(folder / "run").read(texts);
    const auto quick = Predictor(folder / "run", 0, {}, Precision::Int8).read(texts);
    int changed = 0;
    double distance = 0;
    for (std::size_t at = 0; at < texts.size(); ++at) {
        changed +=
            quick[at].intent != exact[at].intent || quick[at].slots != exact[at].slots ? 1 : 0;
        distance += std::abs(quick[at].intents[0].confidence - exact[at].intents[0].confidence);
    }
    EXPECT_LE(changed, 2);
    EXPECT_GT(distance, 0);
    EXPECT_LT(distance / static_cast<double>(texts.size()), 0.005);
}

TEST_F(Encoders, EveryMethodAndRemedyTrainsOnThem) {
    std::vector<Example> rows = toyRows();
    for (std::size_t at = 0; at < rows.size(); ++at) rows[at].segment = allSegments.at(at / 3 % 3);
    const DatasetPtr segmented = datasetOf(rows);
    for (const char* tune : {"all", "top:1", "frozen"}) {
        std::vector<RunSpec> specs;
        for (const Choice& method : methodChoices())
            specs.emplace_back(specOf(tune, 4)).method = method.name;
        for (const Choice& remedy : remedyChoices()) {
            RunSpec& spec = specs.emplace_back(specOf(tune, 4));
            spec.remedy = remedy.name;
            spec.symbol = "play";
            spec.keep = 5;
            spec.upsampleFactor = 3;
            spec.triggers = {"songs"};
        }
        for (const RunSpec& spec : specs) {
            const Curve curve = train(spec, *segmented).curve;
            EXPECT_LT(curve.back().loss, curve.front().loss)
                << tune << " " << spec.method << " " << spec.remedy;
        }
    }
}

TEST_F(Encoders, ARunIsTheSameWhenStoppedOrFromCachedFeatures) {
    for (const char* tune : {"all", "top:1", "frozen"}) {
        const RunSpec spec = specOf(tune, 3);
        const TrainingResult whole = train(spec, *toy);
        std::stop_source stop;
        const TrainingOptions options{.checkpoints = folder / tune,
                                      .onCurvePoint = [&stop](const CurvePoint& point) {
                                          if (point.epoch > 1.2) stop.request_stop();
                                      }};
        EXPECT_THROW(train(spec, *toy, options, {stop.get_token()}), Stopped);
        EXPECT_EQ(train(spec, *toy, options).predictions, whole.predictions) << tune;
    }
}

TEST_F(Encoders, FrozenFeaturesAreComputedOnceAndSurviveADamagedCache) {
    int encodings = 0;
    const Task counting{.onProgress = [&encodings](const Progress& progress) {
        encodings += progress.stage.starts_with("Encoding") ? 1 : 0;
    }};
    const TrainingResult first = train(specOf("frozen", 1), *toy, {}, counting);
    EXPECT_GT(std::exchange(encodings, 0), 0);
    train(specOf("frozen", 2), *toy, {}, counting);
    EXPECT_EQ(encodings, 0);

    for (const auto& file : fs::recursive_directory_iterator(folder / "cache")) {
        if (file.is_regular_file()) fs::resize_file(file, file.file_size() - 9);
    }
    EXPECT_EQ(train(specOf("frozen", 1), *toy).predictions, first.predictions);
}

TEST_F(Encoders, ATextsVectorDoesNotDependOnItsCompany) {
    const std::vector<std::string> texts{"play songs by oslo please", "book a flight"};
    const Tensor both = sentenceEmbeddings(bert, texts, {});
    fs::remove_all(folder / "cache");
    EXPECT_TRUE(sentenceEmbeddings(bert, std::span(texts).last(1), {})[0].equal(both[1]));
    EXPECT_THAT([this] { likelihoodsOf(bert, {"a"}); }, refusedWith("GPT-2"));
}

TEST_F(Encoders, ARowThatIsTooLongIsReported) {
    std::vector<Example> rows = toyRows();
    rows.push_back(example(std::string(60, 'x') + " to [oslo](city)", "fly", Split::Test));
    EXPECT_THAT(train(specOf("all", 1), *datasetOf(rows)).notes,
                ::testing::Contains(::testing::HasSubstr("Too long for the encoder")));
}

TEST_F(Encoders, AModelThatCannotBeUsedIsRefusedWithItsCause) {
    const auto training = [this](const char* tune = "all") {
        return [this, tune] { train(specOf(tune, 1), *toy); };
    };
    EXPECT_THAT(training("top:4"), refusedWith("has 3 layers"));
    EXPECT_THAT(training("top"), refusedWith("top:N"));
    edit("config.json", "40", "41");
    EXPECT_THAT(training(), refusedWith("another size than config.json says"));
    fs::resize_file(fs::path(bert) / "model.safetensors", 20'000);
    EXPECT_THAT(training(), refusedWith("damaged: it is cut short"));
    edit("config.json", "\"bert\"", "\"t5\"");
    EXPECT_THAT(training(), refusedWith("not supported: it is of the type t5"));
    edit("config.json", "}", "");
    EXPECT_THAT(training(), refusedWith("damaged"));
}

TEST_F(Encoders, TheirTimeIsEstimatedWithNoDownload) {
    TimeEstimator estimator(*toy);
    const RunSpec balanced{.encoder = "sentence-transformers/all-MiniLM-L6-v2", .threads = 1};
    RunSpec frozen = balanced;
    frozen.tune = "frozen";
    EXPECT_GT(estimator.secondsOf(balanced), estimator.secondsOf(frozen));
}

}  // namespace
}  // namespace tailscope::test
