#include <fmt/format.h>

#include "core/base/process.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

TEST_F(Cli, BadUsageNamesTheMendAndCreatesNothing) {
    EXPECT_THAT(refusal({}), HasSubstr("fetch"));
    EXPECT_THAT(refusal({"trian", "x"}), HasSubstr("Did you mean 'train'?"));
    EXPECT_THAT(refusal({"train", "x", "--epoch", "1"}), HasSubstr("Did you mean '--epochs'?"));
    EXPECT_THAT(refusal({"fetch", "snip"}), HasSubstr("Did you mean 'snips'?"));
    EXPECT_THAT(refusal({"enrich", "x", "--name", "y"}), HasSubstr("--counts"));
    EXPECT_THAT(refusal({"show", "abc"}), HasSubstr("no run 'abc'"));
    folder.write("bad.csv", "text,intent\nhello,greet\n\"open,quote\nbye,bye\n");
    EXPECT_THAT(refusal({"import", "bad.csv", "--name", "x"}), HasSubstr("bad.csv, line 3"));
    EXPECT_EQ(json({"runs"}), nlohmann::json::array());
    EXPECT_FALSE(exists(folder / "workspace.tailscope"));
}

TEST_F(Cli, TheWorkspaceComesFromTheFlagThenTheEnvironment) {
    run({"fetch", "sample"}, "TAILSCOPE_WORKSPACE=a.tailscope");
    run({"fetch", "sample", "-w", "b.tailscope"}, "TAILSCOPE_WORKSPACE=c.tailscope");
    EXPECT_EQ(json({"-w", "a.tailscope", "info", "sample"})["intents"], 12);
    EXPECT_TRUE(exists(folder / "b.tailscope"));
    EXPECT_FALSE(exists(folder / "c.tailscope"));
}

TEST_F(Cli, ImportingAgainMakesVersionsAndKeepsIds) {
    const auto firstId = [this](const std::string& dataset) {
        const std::string lines = run({"export", dataset, "--format", "jsonl"}).output;
        return nlohmann::json::parse(lines.substr(0, lines.find('\n')))["id"];
    };
    folder.write("a.csv", "id,text,intent\nmine,hi,greet\n");
    json({"import", "a.csv", "--name", "d"});
    folder.write("a.csv", "text,intent\nhi,hello\nbye,bye\n");
    EXPECT_THAT(refusal({"import", "a.csv", "--name", "d"}), HasSubstr("--append"));
    EXPECT_EQ(json({"import", "a.csv", "--name", "d", "--update"})["version"], 2);
    EXPECT_EQ(firstId("d@2"), "mine");
    EXPECT_EQ(json({"import", "a.csv", "--name", "d", "--append"})["splits"]["train"]["examples"],
              4);
    EXPECT_EQ(json({"info", "d@1"})["splits"]["train"]["examples"], 1);
}

TEST_F(Cli, TheSampleGoesFromFetchToPrediction) {
    json({"fetch", "sample"});
    const auto trained = json({"train", "sample", "--epochs", "2"});
    const std::string id = trained["run"];
    const auto& test = trained["metrics"]["test"];
    EXPECT_GT(test["head"]["semantic_accuracy"], 0.9);
    EXPECT_LT(test["tail"]["semantic_accuracy"], test["body"]["semantic_accuracy"]);
    EXPECT_TRUE(test["all"]["exact_match"].is_null());
    EXPECT_EQ(json({"train", "sample", "--epochs", "2"}), trained);
    EXPECT_EQ(json({"show", id.substr(0, 5)})["metrics"], trained["metrics"]);
    EXPECT_EQ(json({"runs"}).size(), 3U);  // With the sample's two made-up ones.
    EXPECT_THAT(run({"show", id}).output, ContainsRegex("tail +[0-9]+ +[0-9]+ +[0-9.]+% \\("));

    const auto reading = json({"predict", id, "set a timer for ten minutes"});
    EXPECT_EQ(reading["intent"], "set_timer");
    EXPECT_EQ(reading["slots"][0]["value"], "ten minutes");

    remove_all(folder / "workspace.tailscope.models");
    EXPECT_THAT(refusal({"predict", id, "hello"}), HasSubstr("Train it again"));
    EXPECT_EQ(json({"show", id})["metrics"], trained["metrics"]);
}

TEST_F(Cli, TheSampleBringsItsDialoguesAndTheirRunsOnce) {
    json({"fetch", "sample"});
    EXPECT_EQ(json({"fetch", "sample"})["name"], "sample");
    const auto test = json({"info", "sample-dialogues"})["splits"]["test"];
    EXPECT_EQ(test["examples"], 39);
    EXPECT_EQ(test["segments"]["head"]["distinct"], 1);
    EXPECT_EQ(json({"runs"}).size(), 2U);
    EXPECT_THAT(run({"runs"}).output, HasSubstr("made-up answers B"));
}

TEST_F(Cli, BashCompletesCommandsFlagsAndNames) {
    json({"fetch", "sample"});
    folder.write("completion.sh", run({"completion", "bash"}).output);
    const auto complete = [this](const std::string& words) {
        return runProgram({"bash", "-c",
                           fmt::format("cd {}; unset TAILSCOPE_WORKSPACE; PATH={}:$PATH; . "
                                       "completion.sh; COMP_WORDS=(tailscope {}); "
                                       "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _tailscope; echo "
                                       "-n ${{COMPREPLY[*]}}",
                                       forShell(folder.path()),
                                       forShell(programPath("tailscope").parent_path()), words)})
            .output;
    };
    EXPECT_EQ(complete("st"), "storage study");
    EXPECT_EQ(complete("slurm c"), "cancel collect");
    EXPECT_EQ(complete("train ''"), "sample sample-dialogues sample-log");
    EXPECT_EQ(complete("--json train sample --rem"), "--remedy");
    EXPECT_EQ(complete("train sample --remedy d"), "dro dro-online");
    EXPECT_EQ(complete("show l"), "latest");
    EXPECT_EQ(complete("-w other.tailscope info ''"), "");
}

TEST_F(Cli, ASignalStopsARunAndStoresNothing) {
    json({"fetch", "sample"});
    const Result stopped =
        run({"train", "sample", "--epochs", "5000"}, "timeout --preserve-status 4");
    EXPECT_EQ(stopped.status, 1);
    EXPECT_THAT(stopped.errors, HasSubstr("resumes"));
    EXPECT_EQ(json({"runs"}).size(), 2U);  // The sample's made-up ones.
}

TEST_F(Cli, MissingPredictionsAreWrongAndStrayOnesAreCounted) {
    folder.write("test.csv", "text,intent\nhi,greet\nbye,bye\n");
    folder.write("answers.csv", "text,intent\nHi,greet\nother,bye\n");
    json({"import", "test.csv", "--name", "d"});
    const Result result = run({"--json", "score", "d", "--predictions", "answers.csv"});
    EXPECT_EQ(nlohmann::json::parse(result.output)["metrics"]["test"]["all"]["intent_accuracy"],
              0.5);
    EXPECT_THAT(result.errors,
                AllOf(HasSubstr("1 row with no prediction"), HasSubstr("1 prediction for rows")));
}

}  // namespace
}  // namespace tailscope::test
