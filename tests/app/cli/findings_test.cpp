#include <fmt/format.h>
#include <sstream>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

class CliFindings : public Cli {
protected:
    void importBot() {
        for (const char* split : {"train", "test"}) {
            json({"import", corpora() / fmt::format("hint3/{0}/sofmattress_{0}.csv", split),
                  "--name", "bot", "--split", split, "--out-of-scope", "NO_NODES_DETECTED",
                  split == std::string("test") ? "--append" : "--format=csv"});
        }
    }
};

TEST_F(CliFindings, TheToursStoryHoldsOnEverySeedAndLearner) {
    json({"fetch", "sample-bot"});
    json({"export", "sample-bot", "--format", "jsonl", "--output", "bot.jsonl"});
    std::istringstream lines(readFile(folder / "bot.jsonl"));
    std::string fixed;
    for (std::string line; std::getline(lines, line);) {
        auto row = nlohmann::json::parse(line);
        if (row["split"] == "train" && row["intent"] == "make_call" &&
            row["text"].get<std::string>().starts_with("text "))
            row["intent"] = "send_message";
        fixed += row.dump() + '\n';
    }
    json({"import", folder.write("bot.jsonl", fixed), "--name", "sample-bot", "--update"});
    for (const auto& [tune, seed] : {std::pair("few-shot", "1"),
                                     {"few-shot", "2"},
                                     {"few-shot", "3"},
                                     {"all", "1"},
                                     {"all", "2"}}) {
        const auto before = json({"train", "sample-bot@1", "--tune", tune, "--seed", seed});
        const auto after = json({"train", "sample-bot@2", "--tune", tune, "--seed", seed});
        EXPECT_NEAR(before["metrics"]["test"]["all"]["intent_accuracy"].get<double>(), 0.9, 0.03);
        const auto first = json({"findings", before["run"]})["findings"][0];
        EXPECT_THAT(first["title"].get<std::string>(),
                    HasSubstr("send_message is taken for make_call"));
        // The tour trains the few-shot learner, and says "about half".
        EXPECT_GT(first["share_of_errors"].get<double>(),
                  tune == std::string("few-shot") ? 0.42 : 0.3);
        EXPECT_THAT(run({"compare", before["run"], after["run"]}).output,
                    HasSubstr("better than A, which is more than noise"));
    }
}

TEST_F(CliFindings, ARunKeepsItsNameAndNote) {
    json({"fetch", "sample-bot"});
    json({"train", "sample-bot"});
    json({"rename", "latest", " Friday's, seed 3 ", "--note", "<b>"});
    EXPECT_EQ(json({"train", "sample-bot"})["title"], "Friday's, seed 3");
    EXPECT_EQ(json({"runs"})[0]["note"], "<b>");
    EXPECT_EQ(json({"rename", "latest", "--note", ""})["note"], "");
    EXPECT_THAT(refusal({"rename", "latest", " "}), HasSubstr("cannot be empty"));
    EXPECT_THAT(refusal({"rename", "latest", "a\nb"}), HasSubstr("one line"));
    EXPECT_THAT(refusal({"rename", "latest"}), HasSubstr("Give a title"));
}

TEST_F(CliFindings, TheSamplesLargestCauseComesFirst) {
    json({"fetch", "sample"});
    json({"train", "sample"});
    const auto result = json({"findings", "latest"});
    EXPECT_EQ(result["findings"][0]["kind"], "unseen_values");
    double shares = 0;
    for (const auto& finding : result["findings"])
        shares += finding["share_of_errors"].get<double>();
    EXPECT_LE(shares, 1);

    const auto shown = json({"show", "latest"});
    const auto& unseen = shown["unseen_values"];
    EXPECT_EQ(unseen["none"]["distinct"], 533);
    EXPECT_EQ(unseen["one"]["distinct"], 209);
    EXPECT_EQ(unseen["several"]["distinct"], 12);
    EXPECT_GT(shown["familiarity"]["familiar"]["semantic_accuracy"],
              shown["familiarity"]["unfamiliar"]["semantic_accuracy"]);
}

TEST_F(CliFindings, ARealBotGetsStepsThatRunAndATrend) {
    TAILSCOPE_NEEDS_CORPORA();
    importBot();
    const auto vendor = json(
        {"score", "bot", "--predictions", corpora() / "hint3/predictions/rasa_sofmattress.csv"});
    const auto own = json({"train", "bot"});
    EXPECT_GE(own["metrics"]["test"]["all"]["in_scope_top1"], 0.745);
    const auto result = json({"findings", own["run"], "--baseline", vendor["run"]});
    EXPECT_EQ(result["findings"][0]["kind"], "out_of_scope");
    EXPECT_EQ(result["baseline_findings"][0]["status"], "smaller");
    for (const auto& finding : result["findings"]) {
        const std::string action = finding["action"];
        EXPECT_EQ(
            run({"--version"},
                fmt::format("{}/{} &&", programPath("tailscope").parent_path().string(), action))
                .status,
            0)
            << action;
    }

    const auto trend = json({"trend", "bot"})["runs"];
    ASSERT_EQ(trend.size(), 2U);
    const auto compared = json({"compare", vendor["run"], own["run"]});
    EXPECT_EQ(trend[1]["change"]["delta"], compared["delta"]);
    EXPECT_EQ(compared["familiarity"]["unfamiliar"]["n"],
              json({"show", "latest"})["familiarity"]["unfamiliar"]["n"]);
    folder.write("gate.yml", "segments:\n  unfamiliar: {min: 0.9}\n");
    EXPECT_THAT(run({"gate", "latest", "--config", "gate.yml"}).output,
                HasSubstr("Failed 1 of 1 check: unfamiliar"));

    const auto curves = json({"threshold", own["run"], vendor["run"]})["curves"];
    ASSERT_EQ(curves.size(), 2U);
    EXPECT_EQ(curves[0]["points"][0]["in_scope_accuracy"],
              own["metrics"]["test"]["all"]["in_scope_top1"]);
    EXPECT_GE(curves[1]["points"][90]["out_of_scope_recall"], 0.9);

    json({"report", "latest", "--output", "report.html"});
    const std::string report = readFile(folder / "report.html");
    for (const char* part : {"Where the bot model fails", "Declining everything would get 41.8%",
                             "Next: ", "Over time"})
        EXPECT_THAT(report, HasSubstr(part));
}

TEST_F(CliFindings, NewSegmentsKeepTheRunsAndAMergeMakesAVersion) {
    TAILSCOPE_NEEDS_CORPORA();
    importBot();
    const auto before = json({"train", "bot"});
    json({"enrich", "bot", "--name", "bot", "--words", "--no-resample"});
    const auto kept = json({"show", "latest"});
    EXPECT_EQ(kept["dataset"], "bot@3");
    EXPECT_EQ(kept["metrics"]["test"]["all"], before["metrics"]["test"]["all"]);
    EXPECT_TRUE(kept["metrics"]["test"].contains("tail"));
    json({"predict", "latest", "hello"});

    EXPECT_THAT(refusal({"review", "merge", "bot", "--from", "EMU", "--into", "COD"}),
                HasSubstr("Did you mean 'EMI'?"));
    EXPECT_EQ(json({"review", "merge", "bot", "--from", "EMI", "--into", "COD"})["version"], 4);
}

}  // namespace
}  // namespace tailscope::test
