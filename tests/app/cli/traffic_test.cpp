#include <fmt/format.h>
#include <sstream>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

class Traffic : public Cli {
protected:
    std::vector<nlohmann::json> rowsOf(const std::string& dataset, const std::string& split) {
        std::istringstream lines(
            run({"export", dataset, "--format", "jsonl", "--split", split}).output);
        std::vector<nlohmann::json> rows;
        for (std::string line; std::getline(lines, line);)
            rows.push_back(nlohmann::json::parse(line));
        return rows;
    }

    /// Fills in the first rows of an exported sheet; their decision and the two cells after it are
    /// empty.
    void decide(const std::vector<std::string>& decisions) {
        std::string sheet = readFile(folder / "sample.csv");
        std::size_t at = 0;
        for (const std::string& decision : decisions) {
            at = sheet.find(",,,train,", at + 1);
            sheet.insert(at, decision);
            at += decision.size();
        }
        folder.write("sample.csv", sheet);
    }
};

TEST_F(Traffic, ALogGivesCountsAndSaysHowWellItMatched) {
    folder.write("d.csv", "text,intent\nHi,greet\nbye,bye\ngood day to you,greet\n");
    folder.write("a.log", "hi\nhi\nhi\nbye\nwhat\n");
    json({"import", "d.csv", "--name", "d"});
    const auto result = json({"enrich", "d", "--name", "e", "--log", "a.log"});
    EXPECT_EQ(result["matched_rows"], 2);
    EXPECT_EQ(result["matched_traffic_share"], 0.8);
    EXPECT_EQ(result["p_max"], 0.6);
    const auto& head = result["splits"]["train"]["segments"]["head"];
    EXPECT_EQ(head["repetition"], 3);
    EXPECT_EQ(head["missing_intents"], nlohmann::json({"bye"}));

    folder.write("b.log", "hi\nwhat\nwhat\n");
    const Result low = run({"enrich", "d", "--name", "f", "--log", "b.log"});
    EXPECT_THAT(low.errors, HasSubstr("Only 33.3% of the rows"));
    EXPECT_THAT(low.output, HasSubstr("import b.log --format log"));
    EXPECT_THAT(refusal({"enrich", "d", "--name", "g", "--log", "c.log"}),
                HasSubstr("no file c.log"));
    EXPECT_THAT(refusal({"import", "a.log", "--name", "d", "--format", "log", "--update"}),
                HasSubstr("not a log"));
}

TEST_F(Traffic, EntitiesGoOutAndVolumesRankTheRows) {
    folder.write(
        "d.csv",
        "text,intent,slots\nOlton supper,a,B-city B-time\nYouTube,a,B-app\nOlton,a,B-city\n");
    json({"import", "d.csv", "--name", "d"});
    EXPECT_EQ(run({"entities", "d"}).output, "olton\nsupper\nyoutube\n");
    const std::string volumes = sourcePath("tests/core/formats/inputs/keyword-planner.csv");
    EXPECT_EQ(json({"enrich", "d", "--name", "d", "--no-resample", "--volumes",
                    volumes})["matched_rows_share"],
              1);
    std::string segments;
    for (const auto& row : rowsOf("d", "train"))
        segments += row["segment"].get<std::string>() + ' ';
    EXPECT_EQ(segments, "body head tail ");
}

TEST_F(Traffic, AnIntentInALogIsOnlyAProposal) {
    folder.write("a.csv", "text,intent,count\nhi,greet,80\nbye,greet,9\nso long,bye,11\n");
    EXPECT_EQ(json({"import", "a.csv", "--name", "log", "--format", "log"})["intents"], 0);
    EXPECT_THAT(refusal({"review", "test-set", "log", "--name", "t"}),
                HasSubstr("No row of the head"));
    EXPECT_THAT(refusal({"import", "a.csv", "--name", "log", "--append"}),
                HasSubstr("--format log"));
    json({"review", "export", "log", "--output", "sample.csv"});
    decide({"keep", "keep", "bye"});
    json({"review", "apply", "log", "sample.csv"});
    EXPECT_EQ(json({"review", "list", "log"}).size(), 0U);
    EXPECT_EQ(json({"review", "test-set", "log", "--name", "t"})["splits"]["test"]["examples"],
              100);
    folder.write("p.csv", "text,intent\nhi,neither\nbye,neither\nso long,bye\n");
    EXPECT_DOUBLE_EQ(
        json({"score", "t", "--predictions", "p.csv"})["metrics"]["test"]["all"]["intent_accuracy"],
        0.11);
}

TEST_F(Traffic, AConfirmedSampleBecomesTheTestSplit) {
    json({"fetch", "sample"});
    std::string lines;
    std::int64_t traffic = 0;
    for (const auto& row : rowsOf("sample", "test")) {
        for (int time = 0; time < row["count"]; ++time, ++traffic)
            lines += row["text"].get<std::string>() + '\n';
    }
    folder.write("traffic.txt", lines);
    EXPECT_EQ(json({"import", "traffic.txt", "--name", "log"})["is_log"], true);
    const std::string id = json({"train", "sample", "--epochs", "1"})["run"];
    EXPECT_EQ(json({"review", "export", "log", "--run", id, "--output", "sample.csv"})["rows"],
              400);
    decide(std::vector<std::string>(100, "keep"));
    json({"review", "apply", "log", "sample.csv"});

    // The second test set replaces the first, and the original one stays beside it.
    json({"review", "test-set", "log", "--into", "sample"});
    const auto test = json({"review", "test-set", "log", "--into", "sample"})["splits"]["test"];
    EXPECT_EQ(test["rows"], 100);
    EXPECT_EQ(test["examples"], traffic);
    EXPECT_EQ(test["segments"]["original"]["rows"], 754);
    // The same training rows and seed give the model whose intents and slots were all confirmed.
    EXPECT_GT(
        json({"train", "sample", "--epochs", "1"})["metrics"]["test"]["all"]["semantic_accuracy"],
        0.95);
}

}  // namespace
}  // namespace tailscope::test
