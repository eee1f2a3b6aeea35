// No default loses a user's work, or keeps what they deleted.

#include <fmt/format.h>
#include <map>
#include <sstream>

#include "core/analysis/metrics/slices.h"
#include "core/base/files.h"
#include "core/store/workspace.h"
#include "tests/app/cli/cli.h"
#include "tests/app/cli/toy_file.h"

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Keeping : public Cli {
protected:
    Keeping() {
        folder.write(
            "bot/domain.yml",
            "intents:\n- greet\n- leave  # polite\nresponses:\n  utter_leave:\n  - text: leave\n");
        folder.write(
            "bot/data/rules.yml",
            "rules:\n- rule: leave\n  steps:\n  - intent: leave\n  - action: utter_leave\n");
        folder.write("bot/data/nlu.yml", nlu);
        json({"import", "bot", "--name", "d"});
    }

    /// Applies a sheet of one line, which adds the text if no row has it.
    void decide(const std::string& text, const std::string& decision) {
        std::string id;
        std::istringstream lines(exported());
        for (std::string line; std::getline(lines, line);) {
            if (const auto row = nlohmann::json::parse(line); row["text"] == text) id = row["id"];
        }
        json({"review", "apply", "d",
              folder.write("sheet.csv",
                           fmt::format("id,text,decision\n{},{},{}\n", id, text, decision))});
    }

    std::string exported() { return run({"export", "d", "--format", "jsonl"}).output; }

    bool anyFileHolds(std::string_view text) {
        return std::ranges::any_of(
            fs::directory_iterator(folder.path()), [text](const fs::path& file) {
                return file.filename().string().starts_with("workspace") &&
                       fs::is_regular_file(file) && readFile(file).find(text) != std::string::npos;
            });
    }

    const std::string nlu =
        "nlu:\n- intent: greet\n  examples: |\n    - hi\n    - hello\n    - so long\n- intent: "
        "leave\n  examples: |\n    - bye\n";
    const std::vector<std::string> intoProject{"export",    "d",        "--format",
                                               "rasa-yaml", "--output", "bot"};
};

TEST_F(Keeping, ExportAppliesOurEditsToTheFilesAsTheyAreNow) {
    decide("so long", "leave");
    folder.write("bot/data/nlu.yml", nlu + "- intent: later\n  examples: |\n    - typed since\n");
    json(intoProject);
    EXPECT_THAT(readFile(folder / "bot/data/nlu.yml"),
                AllOf(HasSubstr("- hello\n- intent: leave"), HasSubstr("- so long"),
                      HasSubstr("- typed since")));
}

TEST_F(Keeping, ExportNamesAConflictAndWritesNothing) {
    decide("so long", "leave");
    const std::string theirs =
        "nlu:\n- intent: greet\n  examples: |\n    - hi\n- intent: moan\n  examples: |\n    - so "
        "long\n";
    folder.write("bot/data/nlu.yml", theirs);
    EXPECT_THAT(refusal(intoProject), HasSubstr("so long"));
    EXPECT_EQ(readFile(folder / "bot/data/nlu.yml"), theirs);
}

TEST_F(Keeping, ARenamedIntentIsRenamedInTheDomainAndTheRules) {
    decide("bye", "new:part");
    json(intoProject);
    EXPECT_EQ(readFile(folder / "bot/domain.yml"),
              "intents:\n- greet\n- part  # polite\nresponses:\n  utter_leave:\n  - text: leave\n");
    EXPECT_EQ(readFile(folder / "bot/data/rules.yml"),
              "rules:\n- rule: leave\n  steps:\n  - intent: part\n  - action: utter_leave\n");
}

TEST_F(Keeping, AnUpdateCarriesOverWhatTheFilesHaveNotSeen) {
    decide("so long", "leave");
    decide("hello", "remove");
    decide("good day", "greet");
    folder.write("bot/data/nlu.yml", nlu + "    - typed since\n");
    const Result result = run({"import", "bot", "--name", "d", "--update"});
    EXPECT_THAT(result.errors, AllOf(HasSubstr("good day"), HasSubstr("so long")));
    EXPECT_THAT(exported(),
                AllOf(HasSubstr(R"("so long", "intent": "leave")"), HasSubstr("good day"),
                      HasSubstr("typed since"), Not(HasSubstr("hello"))));
}

TEST_F(Keeping, ADecisionFollowsItsTextAndNotAReusedId) {
    json({"import", folder.write("rows.csv", "id,text,intent\n1,one,a\n2,two,a\n3,three,b\n"),
          "--name", "d", "--update"});
    json({"review", "apply", "d", folder.write("sheet.csv", "id,text,decision\n1,two,remove\n")});
    EXPECT_THAT(exported(), AllOf(HasSubstr(R"("one")"), Not(HasSubstr(R"("two")"))));
}

TEST_F(Keeping, EnrichKeepsEveryRowOfATeamsOwnData) {
    folder.write("volumes.csv", "entity,volume\nrome,1000\noslo,1\n");
    const auto before = json({"import", writeToyFile(folder), "--name", "toy"})["splits"];
    json({"enrich", "toy", "--name", "toy", "--volumes", "volumes.csv"});
    EXPECT_EQ(json({"info", "toy"})["splits"]["train"]["distinct"], before["train"]["distinct"]);
}

TEST_F(Keeping, AnOutputReplacesNoWorkUnlessForced) {
    json({"-w", "other.tailscope", "import", "bot", "--name", "d"});
    EXPECT_THAT(refusal({"export", "d", "--format", "csv", "--output", "other.tailscope"}),
                HasSubstr("--force"));
    folder.write("answers.csv",
                 "text,predicted\nhi,greet\nhello,greet\nso long,leave\nbye,leave\n");
    json({"score", "d", "--predictions", "answers.csv", "--split", "train"});
    EXPECT_THAT(refusal({"report", "--baseline", "answers.csv", "--output", "answers.csv"}),
                HasSubstr("--force"));
    for (int time = 0; time < 2; ++time) json({"report", "--output", "report.html"});

    decide("hi", "keep");
    const std::string filled = readFile(folder / "sheet.csv");
    EXPECT_THAT(refusal({"review", "export", "d", "--queue", "errors", "--output", "sheet.csv"}),
                HasSubstr("decisions"));
    EXPECT_EQ(readFile(folder / "sheet.csv"), filled);
    json({"export", "d", "--format", "csv", "--output", "sheet.csv", "--force"});
    EXPECT_NE(readFile(folder / "sheet.csv"), filled);
}

TEST_F(Keeping, ReviewQueuesHoldTrainingRows) {
    json({"fetch", "sample"});
    json({"review", "export", "sample", "--queue", "errors", "--output", "sheet.csv"});
    const std::string sheet = readFile(folder / "sheet.csv");
    std::map<std::string, int> queued;
    std::istringstream lines(run({"export", "sample", "--format", "jsonl"}).output);
    for (std::string line; std::getline(lines, line);) {
        const auto row = nlohmann::json::parse(line);
        if (sheet.find(row["id"].get<std::string>()) != std::string::npos) ++queued[row["split"]];
    }
    EXPECT_THAT(queued, ::testing::ElementsAre(::testing::Key("train")));
}

TEST_F(Keeping, DeletedTextLeavesTheFile) {
    decide("my pin is secret", "greet");
    ASSERT_TRUE(anyFileHolds("my pin is secret"));
    json({"delete", "data", "d"});
    EXPECT_FALSE(anyFileHolds("my pin is secret"));
    EXPECT_FALSE(anyFileHolds("so long"));
}

TEST_F(Keeping, ANewWorkspaceIsPrivate) {
    json({"train", "d", "--epochs", "1"});
    for (const char* name : {"workspace.tailscope", "workspace.tailscope.models"})
        EXPECT_EQ(fs::status(folder / name).permissions() & ~fs::perms::owner_all, fs::perms::none)
            << name;
}

TEST_F(Keeping, NothingIsDeletedForAWorkspaceThatIsMissing) {
    json({"train", "d", "--epochs", "1"});
    fs::rename(folder / "workspace.tailscope", folder / "moved");
    refusal({"delete", "checkpoints"});
    EXPECT_FALSE(fs::is_empty(folder / "workspace.tailscope.models"));
}

TEST_F(Keeping, ACopyOfAnOpenWorkspaceHasAllThatWasSaved) {
    Workspace open(folder / "workspace.tailscope");
    json({"import", "bot", "--name", "second"});
    open.saveSlice("d", {.name = "short", .maxWords = 1});
    fs::copy_file(folder / "workspace.tailscope", folder / "copy.tailscope");
    json({"-w", "copy.tailscope", "info", "second"});
    EXPECT_THAT(run({"-w", "copy.tailscope", "slice", "list", "d"}).output, HasSubstr("short"));
}

TEST_F(Keeping, ControlCharactersNeverReachTheTerminal) {
    const Result result =
        run({"import",
             folder.write("rows.csv", "text,intent\nhi\x1b[2J,a\x1b]0;x\x07\nhi\x1b[2J,b\u009b\n"),
             "--name", "e"});
    const Result refused = run({"info", "no\x1b[2J"});
    for (const std::string& text : {result.output + result.errors, refused.errors})
        EXPECT_THAT(
            text, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\x07")), Not(HasSubstr("\u009b"))));
}

}  // namespace
}  // namespace tailscope::test
