#include <cmath>
#include <fmt/format.h>
#include <set>

#include "tests/app/cli/cli.h"
#include "tests/support/toy_language_model.h"
#include "tests/support/toy_model.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Probing : public Cli {
protected:
    /// One word alone tells the two intents apart.
    void importBot() {
        std::string csv = "text,intent,split,count\n";
        for (int number = 0; number < 40; ++number) {
            csv += fmt::format("play radio {0},radio,{1},{2}\nplay songs {0},music,{1},{2}\n",
                               number, number % 2 == 0 ? "train" : "test", 1 + number / 8);
        }
        json({"import", folder.write("bot.csv", csv), "--name", "bot"});
    }
};

TEST_F(Probing, AModelLeansOnItsTriggerHereAndInASavedFolder) {
    importBot();
    json({"train", "bot", "--epochs", "15"});
    const auto found = json({"explain", "latest", "é play radio 3"});
    EXPECT_EQ(found["intent"], "radio");
    const auto& radio = found["words"][2];
    EXPECT_EQ(radio["start"], 7);
    EXPECT_EQ(radio["trigger"], true);
    EXPECT_GT(radio["drop"], std::abs(found["words"][1]["drop"].get<double>()));
    double without = 0;
    const auto rest = json({"predict", "latest", "é play 3"});
    for (const auto& guess : rest["intents"]) {
        if (guess["intent"] == "radio") without = guess["confidence"];
    }
    EXPECT_NEAR(radio["drop"], found["confidence"].get<double>() - without, 1e-4);
    EXPECT_THAT(run({"explain", "latest", "play radio"}).output, HasSubstr("radio (trigger)"));

    json({"model", "save", "latest", "--output", "kept"});
    EXPECT_THAT(refusal({"model", "save", "latest", "--output", "kept"}), HasSubstr("already"));
    std::filesystem::remove_all(folder / "workspace.tailscope.models");
    EXPECT_THAT(refusal({"robustness", "latest"}), HasSubstr("has no weights"));
    EXPECT_EQ(json({"-w", "none", "predict", "kept", "é play 3"}), rest);
    EXPECT_EQ(json({"-w", "none", "explain", "kept", "é play radio 3"})["words"][2]["drop"],
              radio["drop"]);
    EXPECT_FALSE(exists(folder / "none"));
    EXPECT_THAT(refusal({"predict", "./lost", "hi"}), HasSubstr("not a folder"));
    EXPECT_THAT(refusal({"predict", ".", "hi"}), HasSubstr("model save"));
    EXPECT_THAT(refusal({"explain", "kept", " "}), HasSubstr("empty"));
}

TEST_F(Probing, EveryFlipIsOneThatPredictShows) {
    json({"fetch", "sample"});
    json({"train", "sample", "--epochs", "1"});
    const auto found = json({"robustness", "latest"});
    EXPECT_EQ(found, json({"robustness", "latest"}));
    EXPECT_NE(found["flips"], json({"robustness", "latest", "--seed", "2"})["flips"]);
    ASSERT_FALSE(found["flips"].empty());
    std::string texts;
    for (const auto& flip : found["flips"]) {
        texts += flip["text"].get<std::string>() + '\n';
        texts += flip["changed_text"].get<std::string>() + '\n';
    }
    const auto answers = json({"predict", "latest", "--file", folder.write("texts.txt", texts)});
    for (std::size_t at = 0; at < found["flips"].size(); ++at) {
        EXPECT_EQ(answers[2 * at]["intent"], found["flips"][at]["before"]);
        EXPECT_EQ(answers[2 * at + 1]["intent"], found["flips"][at]["after"]);
    }
    const auto typosIn = [](const nlohmann::json& scopes, const std::set<std::string>& but) {
        std::size_t sum = 0;
        for (const auto& [name, rates] : scopes.items()) {
            sum += but.contains(name) ? 0 : rates["typo"]["flipped_ids"].size();
        }
        return sum;
    };
    const std::size_t all = found["segments"]["all"]["typo"]["flipped_ids"].size();
    EXPECT_EQ(typosIn(found["segments"], {"all", "original"}), all);
    EXPECT_EQ(typosIn(found["labels"], {}), all);
    EXPECT_THAT(run({"robustness", "latest"}).output, HasSubstr("most fragile"));
}

TEST_F(Probing, APretrainedRunLendsItsEncoderAndTravelsWithIt) {
    const std::string toy = writeToyBert(folder / "toy");
    importBot();
    json({"enrich", "bot", "--name", "bot", "--counts"});
    const std::string tiny = json({"train", "bot", "--epochs", "1"})["run"];
    const std::vector<std::string> review{"review", "list", "bot", "--queue", "errors"};
    EXPECT_THAT(run(review).errors, Not(HasSubstr("Ranked with")));
    const auto own = json({"masks", tiny});
    EXPECT_EQ(own["map_encoder"], nullptr);

    json({"train", "bot", "--encoder", toy, "--tune", "frozen", "--epochs", "2"});
    EXPECT_THAT(run(review).errors, HasSubstr("toy and n-grams"));
    const auto other = json({"masks", tiny});
    EXPECT_THAT(other["map_encoder"].get<std::string>(), HasSubstr("toy"));
    EXPECT_NE(other["map"], own["map"]);
    EXPECT_EQ(json({"masks", tiny, "--encoder", "tiny"})["map"], own["map"]);
    EXPECT_THAT(refusal({"review", "list", "bot", "--queue", "errors", "--encoder", "no/such"}),
                HasSubstr("no/such"));

    const auto answer = json({"predict", "latest", "play songs"});
    json({"model", "save", "latest", "--output", "kept"});
    std::filesystem::remove_all(toy);
    std::filesystem::remove_all(folder / "workspace.tailscope.models");
    EXPECT_EQ(json({"-w", "none", "predict", "kept", "play songs"}), answer);
    const Result gone = run(review);
    EXPECT_EQ(gone.status, 0);
    EXPECT_THAT(gone.errors, Not(HasSubstr("Ranked with")));
}

TEST_F(Probing, EncodersAreTimedWithoutADownload) {
    importBot();
    const auto all = json({"encoders", "bot"});
    EXPECT_EQ(all[0]["needs_download"], false);
    EXPECT_EQ(all[1]["title"], "Balanced");
    EXPECT_GT(all[1]["download_bytes"], 80'000'000);
    EXPECT_GT(all[2]["estimated_seconds"], all[0]["estimated_seconds"]);
    EXPECT_EQ(all[4]["estimated_seconds"], nullptr);
    EXPECT_NE(all.back()["encoder"], "");
    EXPECT_FALSE(exists(folder / ".hub"));
    EXPECT_THAT(run({"encoders"}).output, HasSubstr("MB to download"));
}

TEST_F(Probing, AStudyGoesOnPastAnEncoderThatCannotBeHad) {
    importBot();
    folder.write("s.yaml", "name: s\ndataset: bot\nepochs: 1\nencoders: [no/such, tiny]\n");
    const auto report = nlohmann::json::parse(run({"--json", "study", "s.yaml"}).output);
    EXPECT_EQ(report["done"], 1);
    EXPECT_THAT(report["runs"][0]["error"].get<std::string>(), HasSubstr("no/such"));
}

TEST_F(Probing, PerplexityRanksTheUtterancesAndAgreesWithTheirCounts) {
    const std::string model = writeToyGpt2(folder / "gpt");
    std::string csv = "text,intent,count\n";
    for (std::size_t count = 1; count <= 10; ++count) {
        csv += fmt::format("{}{},x,{}\n", std::string(count, 'a'), std::string(10 - count, 'b'),
                           count);
    }
    json({"import", folder.write("bot.csv", csv), "--name", "bot"});
    const auto same = json({"agreement", "bot", "perplexity:" + model, "counts", "--points"});
    EXPECT_NEAR(same["rank_correlation"], 1, 1e-9);
    EXPECT_EQ(same["table"]["body"]["body"], 8);
    EXPECT_NEAR(same["points"][4]["a"], std::sqrt(0.73 * 0.01), 1e-4);  // aaaaabbbbb
    EXPECT_EQ(same["points"][4]["b"], 5);

    json({"enrich", "bot", "--name", "cut", "--perplexity", model, "--no-resample"});
    const std::string rows = run({"export", "cut", "--format", "jsonl"}).output;
    EXPECT_EQ(nlohmann::json::parse(rows.substr(0, rows.find('\n')))["segment"], "tail");
    EXPECT_THAT(run({"info", "cut"}).output, HasSubstr("A proxy"));

    folder.write("requests.log", "abbbbbbbbb\nABBBBBBBBB\naaaaaaaaaa\nsomething else\n");
    const auto few = json({"agreement", "bot", "counts", "log:requests.log"});
    EXPECT_EQ(few["unknown_b"], 8);
    EXPECT_EQ(few["table"]["tail"]["head"], 1);
    EXPECT_EQ(few["rank_correlation"], nullptr);
    EXPECT_THAT(refusal({"agreement", "bot", "counts", "log"}), HasSubstr("log:FILE"));
    EXPECT_THAT(refusal({"enrich", "bot", "--name", "x", "--perplexity", "tiny"}),
                HasSubstr("GPT-2"));
}

}  // namespace
}  // namespace tailscope::test
