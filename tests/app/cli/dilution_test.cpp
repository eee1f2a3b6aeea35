#include <fmt/format.h>
#include <set>
#include <sstream>

#include "core/base/files.h"
#include "core/base/random.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

TEST_F(Cli, SignalEqualsTheReferenceOnHwu) {
    TAILSCOPE_NEEDS_CORPORA();
    json({"fetch", "hwu"});
    for (const auto& expected :
         nlohmann::json::parse(readFile(expectedAnswers() / "hwu-signal.json"))) {
        std::string triggers;
        for (const std::string trigger : expected["triggers"]) triggers += trigger + ",";
        const auto signal =
            json({"signal", "hwu", "--symbol", expected["symbol"], "--triggers", triggers});
        EXPECT_EQ(signal["competing_test"], expected["competing_test"]);
        ASSERT_EQ(signal["curve"].size(), expected["curve"].size());
        for (std::size_t at = 0; at < expected["curve"].size(); ++at) {
            for (const auto& [key, value] : expected["curve"][at].items())
                EXPECT_EQ(signal["curve"][at][key], value) << expected["symbol"];
        }
    }
    EXPECT_EQ(json({"signal", "hwu", "--symbol", "play_radio"})["triggers"],
              nlohmann::json({"radio", "fm", "point"}));
    EXPECT_EQ(json({"signal", "hwu", "--symbol", "play_radio", "--triggers",
                    "radio,fm,play"})["as_it_is"]["with_both"],
              295);
    EXPECT_EQ(json({"audit", "hwu"})["symbols"].size(), 68U);
}

TEST_F(Cli, SwappedLabelsHeadTheErrorQueue) {
    TAILSCOPE_NEEDS_CORPORA();
    json({"fetch", "hwu"});
    std::vector<nlohmann::json> rows;
    std::set<std::string> distinct;
    std::istringstream lines(run({"export", "hwu", "--format", "jsonl"}).output);
    for (std::string line; std::getline(lines, line);)
        distinct.insert(rows.emplace_back(nlohmann::json::parse(line))["intent"]);
    const std::vector<std::string> intents(distinct.begin(), distinct.end());
    Random random(1);
    std::set<std::string> swapped;
    std::string file;
    for (auto& row : rows) {
        const std::string& other = intents[random.below(intents.size())];
        if (row["split"] == "train" && row["intent"] != other && random.uniform() < 0.02) {
            row["intent"] = other;
            swapped.insert(row["id"]);
        }
        file += row.dump() + '\n';
    }
    json({"import", folder.write("noisy.jsonl", file), "--name", "noisy"});
    int found = 0;
    for (const auto& row : json({"review", "list", "noisy", "--queue", "errors", "--limit", "100"}))
        found += swapped.contains(row["id"]) ? 1 : 0;
    EXPECT_GE(found, 80);
    RecordProperty("swapped_in_first_100", found);
}

TEST_F(Cli, AStudySkipsWhatIsDoneAndCarriesOnPastAFailure) {
    const std::string grid =
        "name: s\ndataset: sample\nsymbol: play_radio\nepochs: 1\nremedies: [none, upsample]\n";
    folder.write("a.yaml", grid + "sizes: [10, 100]\n");
    const Result first = run({"--json", "study", "a.yaml"});
    const auto report = nlohmann::json::parse(first.output);
    EXPECT_EQ(first.status, 1);
    EXPECT_EQ(report["done"], 2);
    EXPECT_EQ(report["failed"], 2);
    EXPECT_THAT(report["runs"][0]["error"].get<std::string>(), HasSubstr("no room"));
    EXPECT_FALSE(exists(folder / "workspace.tailscope.models"));

    folder.write("a.yaml", grid + "sizes: [100, 150]\n");
    const auto second = json({"study", "a.yaml"});
    EXPECT_EQ(second["skipped"], 2);
    EXPECT_EQ(second["done"], 2);

    // The same run, trained alone and asked for in other words.
    const auto alone = json({"train", "sample", "--symbol", "play_radio", "--size", "100", "--keep",
                             "30", "--epochs", "1", "--order", "shuffled"});
    EXPECT_EQ(alone["run"], second["runs"][0]["run"]);
    EXPECT_EQ(alone["symbol"], second["groups"][0]["symbol"]);
    EXPECT_EQ(json({"show", alone["run"]})["symbol"], alone["symbol"]);
}

TEST_F(Cli, SheetsMakeAVersionAndDisagreementsAreListed) {
    json({"fetch", "sample"});
    const std::vector<std::string> list{"review", "list", "sample", "--symbol", "play_radio"};
    const auto queue = json(list);
    const auto sheet = [&](const char* name, const std::vector<const char*>& decisions) {
        std::string text = "id,version,decision\n";
        for (std::size_t at = 0; at < decisions.size(); ++at)
            text +=
                fmt::format("{},sample@1,{}\n", queue[at]["id"].get<std::string>(), decisions[at]);
        folder.write(name, text);
    };
    EXPECT_EQ(json({"review", "export", "sample", "--symbol", "play_radio", "--part", "2/2",
                    "--output", "p.csv"})["rows"],
              queue.size() / 2);
    EXPECT_THAT(refusal({"review", "apply", "sample", "p.csv"}), HasSubstr("no decision"));

    sheet("ann.csv", {"play_radio", "keep", "keep", "remove"});
    sheet("bob.csv", {"play_radio", "remove", "keep"});
    const auto applied = json({"review", "apply", "sample", "ann.csv", "bob.csv"});
    EXPECT_EQ(applied["version"], 2);
    EXPECT_EQ(applied["summary"], "1 relabelled and 1 removed");
    EXPECT_EQ(json({"diff", "sample"})["changes"], applied["changes"]);
    ASSERT_EQ(applied["disagreements"].size(), 1U);
    EXPECT_EQ(applied["disagreements"][0]["decisions"][1],
              nlohmann::json({{"who", "bob.csv"}, {"decision", "remove"}}));

    std::set<std::string> open;
    for (const auto& row : json(list)) open.insert(row["id"]);
    EXPECT_TRUE(open.contains(queue[1]["id"]));
    EXPECT_FALSE(open.contains(queue[2]["id"]));

    sheet("late.csv", {"remove"});
    EXPECT_THAT(refusal({"review", "apply", "sample", "late.csv"}),
                HasSubstr("has changed since it was exported"));
}

}  // namespace
}  // namespace tailscope::test
