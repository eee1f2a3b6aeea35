#include "tests/app/cli/cli.h"
#include "tests/support/domain_rows.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class DomainsCli : public Cli {
protected:
    void load(const std::string& rows, const std::string& name = "bot") {
        json({"import", folder.write(name + ".jsonl", rows), "--name", name});
    }

    static std::vector<std::string> training(std::vector<std::string> more,
                                             const std::string& name = "bot") {
        more.insert(more.begin(), {"train", name, "--encoder", "vectors", "--epochs", "30",
                                   "--domains", "channel"});
        return more;
    }
};

TEST_F(DomainsCli, EveryMethodLearnsFromVectorsByDomain) {
    load(channelRows());
    for (const char* method : {"per-segment", "multihead", "ot", "dmg"}) {
        const auto run = json(training({"--method", method}));
        EXPECT_GE(run["metrics"]["test"]["all"]["intent_accuracy"], 0.95) << method;
        EXPECT_EQ(json({"predict", run["run"], "[1, 0, 0]"})["intent"], "yes") << method;
    }
    EXPECT_EQ(json({"show", "latest"})["domains"]["Phone"]["n"], 10);
    const auto masks = json({"masks", "latest"});
    EXPECT_EQ(masks["masks"]["units"].size(), 3U);
    EXPECT_TRUE(masks["masks"]["units"].contains("web"));
    EXPECT_GT(masks["probe"]["by_utterance"], 0.6);
    EXPECT_THAT(refusal({"predict", "latest", "hello"}), HasSubstr("a list of 3 numbers"));
}

TEST_F(DomainsCli, AHeldOutDomainIsAllTestedAndNeverLearned) {
    // Only the held-out rows have this intent, so a model that saw one would get some right.
    std::string rows = channelRows();
    for (int at = 0; at < 20; ++at)
        rows += fmt::format(
            R"({{"text": "odd {}", "intent": "odd", "channel": "WEB", "vector": [0, 9, 9]}})"
            "\n",
            at);
    load(rows);
    const auto run = json(training({"--hold-out", "web"}));
    EXPECT_EQ(run["metrics"]["test"]["all"]["n"], 80);
    EXPECT_EQ(run["metrics"]["test"]["all"]["intent_accuracy"], 0.75);
    EXPECT_EQ(run["metrics"]["dev"]["all"]["n"], 20);
    const auto shown = json({"show", "latest"});
    EXPECT_EQ(shown["metrics"], run["metrics"]);
    EXPECT_EQ(shown["familiarity"]["typical"]["n"].get<int>() +
                  shown["familiarity"].value("familiar", nlohmann::json::object()).value("n", 0) +
                  shown["familiarity"].value("unfamiliar", nlohmann::json::object()).value("n", 0),
              80);
    EXPECT_FALSE(json({"findings", "latest"})["findings"].empty());
    json({"report", "latest", "--output", "report.html"});
}

TEST_F(DomainsCli, ChangedVectorsMakeANewRun) {
    std::string rows = channelRows();
    load(rows);
    const auto before = json(training({}))["run"];
    rows.replace(rows.find(", 0, "), 5, ", 1, ");
    json({"import", folder.write("bot.jsonl", rows), "--name", "bot", "--update"});
    EXPECT_NE(json(training({}))["run"], before);
}

TEST_F(DomainsCli, AFaultyRowIsRefusedWithItsLine) {
    load(channelRows() + "\n" + R"({"text": "a", "intent": "no", "vector": [1, 2, 3]})", "gap");
    EXPECT_THAT(refusal(training({}, "gap")),
                AllOf(HasSubstr("gap.jsonl, line 182"), HasSubstr("no domain")));
    load(channelRows());
    EXPECT_THAT(refusal(training({"--hold-out", "wbe"})), HasSubstr("'web'"));
    EXPECT_THAT(refusal({"train", "bot", "--domains", "chanel"}), HasSubstr("is channel"));
    EXPECT_THAT(refusal({"train", "bot", "--hold-out", "web"}), HasSubstr("--domains"));
    const auto more = folder.write(
        "more.csv", "text,intent,channel,Vector\na,no,web,1 2 3\nb,no,web,\"[1,2]\"\n");
    json({"import", more, "--name", "bot", "--append"});
    EXPECT_THAT(refusal(training({})), AllOf(HasSubstr("more.csv, line 3"),
                                             HasSubstr("2 numbers, and the others have 3")));
}

TEST_F(DomainsCli, AStudyHoldsOutEachDomainAndChoosesOnDev) {
    load(channelRows());
    const auto file = folder.write(
        "study.yaml",
        "name: s\ndataset: bot\nencoder: vectors\ndomains: channel\nhold-outs: [app, web]\n"
        "method: dmg\nepochs: 30\ncases: [{learning-rate: 1e-9}, {learning-rate: 0.003}]\n"
        "choose-by-dev: [learning-rate]\n");
    const auto study = json({"study", file});
    ASSERT_EQ(study["choices"].size(), 4U);
    for (const auto& each : study["choices"])
        EXPECT_EQ(each["chosen"],
                  each["title"].get<std::string>().find("0.003") != std::string::npos)
            << each;
    ASSERT_EQ(study["held_out"].size(), 2U);
    EXPECT_GE(study["held_out"][0]["domains"]["web"], 0.9);
    EXPECT_THAT(study["held_out"][1]["name"], HasSubstr("random masks"));
    EXPECT_THAT(run({"segments", "bot"}).output, HasSubstr("each held-out domain"));
}

}  // namespace
}  // namespace tailscope::test
