#include "core/formats/formats.h"
#include "tests/app/cli/cli.h"
#include "tests/support/toy_programs.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

class ParserCommands : public Cli {
protected:
    ParserCommands() {
        writeExamples(*datasetOf(toyTurns()), {"jsonl"}, folder / "turns.jsonl");
        json({"import", "turns.jsonl", "--name", "turns"});
    }
};

TEST_F(ParserCommands, TrainTryAndSaveAParser) {
    const auto trained = json({"train", "turns", "--epochs", "25", "--threads", "1"});
    const std::string id = trained["run"];
    EXPECT_EQ(trained["method"], "lstm");
    EXPECT_GT(trained["metrics"]["test"]["all"]["exact_match"], 0.6);

    const auto parsed = json({"predict", id, "yes please", "--previous", "drop my lunch", "--reply",
                              "The one with Ida ?"});
    EXPECT_EQ(parsed["program"], R"((Yield (Delete (With (Person "Ida")))))");
    EXPECT_GT(parsed["programs"][0]["confidence"], parsed["programs"][1]["confidence"]);

    json({"model", "save", id, "--output", "saved"});
    json({"export", "turns", "--format", "jsonl", "--split", "test", "--output", "test.jsonl"});
    folder.write("answers.json", json({"predict", "./saved", "--file", "test.jsonl"}).dump());
    EXPECT_EQ(json({"score", "turns", "--predictions", "answers.json"})["metrics"]["test"],
              trained["metrics"]["test"]);
    EXPECT_THAT(refusal({"robustness", id}), HasSubstr("is a parser"));
    EXPECT_THAT(refusal({"train", "turns", "--parser", "tree"}), HasSubstr("lstm"));
}

TEST_F(ParserCommands, AStudyOfAFunctionEndsInAVerdict) {
    folder.write("study.yaml", R"(name: managers
dataset: turns
parsers: [lstm, graph]
encoder: tiny
symbols: [FindManager]
triggers: [boss]
keep: 10
sizes: [30, max]
epochs: 2
beam: 1
)");
    const auto study = json({"study", "study.yaml"});
    EXPECT_EQ(study["done"], 4);
    EXPECT_EQ(study["groups"][0]["symbol"]["competing_n"], 5);
    EXPECT_THAT(study["verdicts"][1].get<std::string>(),
                HasSubstr("FindManager, graph. Exact match on its turns from 30 to 70 rows"));
}

}  // namespace
}  // namespace tailscope::test
