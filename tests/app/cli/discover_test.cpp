#include <map>
#include <set>
#include <sstream>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSupersetOf;
using ::testing::Not;
using ::testing::SizeIs;

/// The sample and its log, with n-grams alone. The log's file has each row's right label.
class Discover : public Cli {
protected:
    Discover() {
        json({"fetch", "sample"});
        json({"train", "sample", "--tune", "few-shot"});
        std::istringstream lines(readFile(sourcePath("data/sample/log.tsv")));
        for (std::string line; std::getline(lines, line);)
            truth[line.substr(0, line.find('\t'))] = line.substr(line.rfind('\t') + 1);
        for (const auto& row : exported({"sample-log"})) texts[row["id"]] = row["text"];
    }

    std::vector<nlohmann::json> exported(std::vector<std::string> what) {
        what.insert(what.begin(), {"export", "--format", "jsonl"});
        std::istringstream lines(run(what).output);
        std::vector<nlohmann::json> rows;
        for (std::string line; std::getline(lines, line);)
            rows.push_back(nlohmann::json::parse(line));
        return rows;
    }

    nlohmann::json withModel(std::vector<std::string> command) {
        command.insert(command.end(), {"--run", "latest", "--encoder", "tiny"});
        return json(command);
    }

    /// The label of at least four fifths of the rows, if there is one.
    std::string labelOf(const std::vector<std::string>& ids) {
        std::map<std::string, std::size_t> counts;
        for (const std::string& id : ids) {
            if (5 * ++counts[truth.at(texts.at(id))] >= 4 * ids.size()) return truth[texts[id]];
        }
        return {};
    }

    /// Writes the right label on every line of the sheet, applies it and returns the ids.
    std::set<std::string> label(const std::string& sheet) {
        std::istringstream lines(readFile(folder / sheet));
        std::string filled;
        std::set<std::string> ids;
        for (std::string line; std::getline(lines, line); filled += line + '\n') {
            const std::string id = line.substr(0, line.find(','));
            if (!texts.contains(id)) continue;
            line.insert(line.find(",,,train,"), "new:" + truth.at(texts[id]));
            ids.insert(id);
        }
        folder.write(sheet, filled);
        json({"review", "apply", "sample-log", sheet});
        return ids;
    }

    std::map<std::string, std::string> truth;
    std::map<std::string, std::string> texts;
};

TEST_F(Discover, TheMissingIntentsComeFirstAndGoToTraining) {
    const auto topics = withModel({"discover", "sample-log"})["topics"];
    ASSERT_GE(topics.size(), 3U);
    EXPECT_THAT(
        (std::set{labelOf(topics[0]["ids"]), labelOf(topics[1]["ids"]), labelOf(topics[2]["ids"])}),
        IsSupersetOf({"set_thermostat", "translate"}));
    const std::string intent = labelOf(topics[0]["ids"]);
    withModel(
        {"review", "export", "sample-log", "--topic", topics[0]["name"], "--output", "t.csv"});
    EXPECT_EQ(label("t.csv"), topics[0]["ids"].get<std::set<std::string>>());

    const std::vector<std::string> add{"review", "train-set", "sample-log", "--into", "sample"};
    const auto added = json(add);
    EXPECT_THAT(added["new_intents"], Contains(intent));
    EXPECT_EQ(added["added"], topics[0]["ids"].size());
    EXPECT_EQ(json(add)["added"], 0);
    EXPECT_EQ(json({"info", "sample"})["version"], added["version"]);
    json({"train", "sample", "--tune", "few-shot"});
    EXPECT_EQ(json({"predict", "latest", topics[0]["examples"][0]})["intent"], intent);
}

TEST_F(Discover, NoRowOfTheTestSampleReachesTraining) {
    json({"review", "export", "sample-log", "--limit", "120", "--output", "sample.csv"});
    // Both sheets are handed out before either comes back, so they overlap.
    withModel({"review", "export", "sample-log", "--queue", "next", "--output", "next.csv"});
    const std::set<std::string> sampled = label("sample.csv");
    const std::set<std::string> picked = label("next.csv");
    ASSERT_THAT(picked, SizeIs(100));
    ASSERT_TRUE(std::ranges::any_of(picked, [&](const auto& id) { return sampled.contains(id); }));

    EXPECT_GT(json({"review", "train-set", "sample-log", "--into", "sample"})["added"], 50);
    EXPECT_EQ(json({"review", "test-set", "sample-log", "--name", "t"})["splits"]["test"]["rows"],
              120);
    for (const auto& row : exported({"sample", "--split", "train"})) {
        const std::string id = row["id"];
        if (id.starts_with("log-")) {
            EXPECT_THAT(sampled, Not(Contains(id.substr(4))));
        }
    }
}

TEST_F(Discover, SimilarRowsAreOfTheIntentAndThenNearMisses) {
    const auto rows = withModel({"review", "list", "sample-log", "--queue", "similar", "--symbol",
                                 "set_timer", "--limit", "10"});
    ASSERT_THAT(rows, SizeIs(10));
    for (std::size_t at = 0; at < rows.size(); ++at)
        EXPECT_EQ(truth.at(rows[at]["text"]) == "set_timer", at < 8) << rows[at]["text"];
    EXPECT_THAT(refusal({"review", "list", "sample-log", "--queue", "similar"}),
                HasSubstr("--symbol"));
    EXPECT_THAT(refusal({"review", "list", "sample-log", "--topic", "nothing"}),
                HasSubstr("topic"));
}

TEST_F(Discover, WithNoModelEveryRowIsInATopicAndLabelsStartADataSet) {
    const auto topics = json({"discover", "sample-log", "--encoder", "tiny"})["topics"];
    std::size_t rows = 0;
    for (const auto& topic : topics) rows += topic["ids"].size();
    EXPECT_EQ(rows, texts.size());
    EXPECT_EQ(topics[0]["nearest_intent"], nullptr);

    EXPECT_THAT(refusal({"review", "train-set", "sample-log", "--name", "new"}),
                HasSubstr("No row of sample-log is confirmed"));
    json({"review", "export", "sample-log", "--queue", "next", "--encoder", "tiny", "--limit", "30",
          "--output", "next.csv"});
    label("next.csv");
    const auto made = json({"review", "train-set", "sample-log", "--name", "new"});
    EXPECT_EQ(made["added"], 30);
    EXPECT_GE(made["new_intents"].size(), 10U) << "The rows should be varied.";
}

TEST_F(Discover, OnlyTopicsThatGrewAreListedSinceAnEarlierLog) {
    std::string earlier = "text\tcount\n";
    for (const auto& row : exported({"sample-log"})) {
        const std::string text = row["text"];
        if (truth.at(text) != "set_thermostat") earlier += text + '\t' + row["count"].dump() + '\n';
    }
    json({"import", folder.write("earlier.tsv", earlier), "--name", "earlier", "--format", "log"});
    const auto topics = withModel({"discover", "sample-log", "--since", "earlier"})["topics"];
    ASSERT_THAT(topics, Not(IsEmpty()));
    std::vector<std::string> ids;
    for (const auto& topic : topics) std::ranges::copy(topic["ids"], std::back_inserter(ids));
    EXPECT_EQ(labelOf(ids), "set_thermostat");
    EXPECT_EQ(topics[0]["change"], "new");
    EXPECT_THAT(withModel({"discover", "earlier", "--since", "earlier"})["topics"], IsEmpty());
}

TEST_F(Discover, ALogWithNothingNewOrOneRowSaysSo) {
    std::string known;
    for (const auto& row : exported({"sample", "--split", "train"}))
        known += row["text"].get<std::string>() + '\n';
    json({"import", folder.write("known.log", known), "--name", "known"});
    const auto none = withModel({"discover", "known"});
    EXPECT_THAT(none["topics"], IsEmpty());
    EXPECT_THAT(none["summary"].get<std::string>(), HasSubstr("nothing new"));

    json({"import", folder.write("one.log", "???\n"), "--name", "one", "--format", "log"});
    EXPECT_THAT(json({"discover", "one"})["topics"][0]["examples"], ElementsAre("???"));
    EXPECT_THAT(json({"map", "one"})["points"], SizeIs(1));
    EXPECT_THAT(refusal({"import", folder.write("e.log", "\n"), "--name", "e", "--format", "log"}),
                HasSubstr("e.log"));
    EXPECT_THAT(refusal({"discover", "sample"}), HasSubstr("not a log"));
}

TEST_F(Discover, TheMapFindsAMeaningInOneRegion) {
    const auto points = withModel(
        {"map", "sample", "--log", "sample-log", "--search", "turn the heating up"})["points"];
    ASSERT_GE(points.size(), 10U);
    for (std::size_t at = 0; at < 10; ++at) {
        EXPECT_EQ(points[at]["source"], "log");
        EXPECT_EQ(truth.at(points[at]["text"]), "set_thermostat");
    }
}

}  // namespace
}  // namespace tailscope::test
