#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

constexpr auto turns =
    R"json({"text": "who is my boss", "program": "(FindManager (Me))", "split": "train"}
{"text": "find my boss", "program": "(FindManager (Me))", "split": "train"}
{"text": "and the boss of kim", "program": "(FindReports \"kim\")", "split": "train", "context": [{"speaker": "user", "text": "hi"}, {"speaker": "agent", "text": "Hello, \"you\"."}]}
{"text": "lunch with the boss", "program": "(CreateEvent (Me)", "split": "train"}
)json";

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

TEST_F(Cli, AProgramIsCorrectedThroughASheet) {
    json({"import", folder.write("turns.jsonl", turns), "--name", "turns"});
    EXPECT_THAT(run({"review", "list", "turns", "--queue", "errors"}).output,
                HasSubstr("(CreateEvent (Me)"));
    EXPECT_EQ(json({"review", "export", "turns", "--symbol", "FindManager", "--triggers", "boss",
                    "--output", "sheet.csv"})["rows"],
              2);
    const std::string sheet = readFile(folder / "sheet.csv");
    EXPECT_THAT(sheet, HasSubstr("id,context,text,program,finding,triggers,decision,"));
    EXPECT_THAT(sheet, HasSubstr("\"user: hi\nagent: Hello, \"\"you\"\".\""));
    EXPECT_THAT(refusal({"review", "apply", "turns", "sheet.csv"}), HasSubstr("no decision"));

    folder.write("bad.csv", replaced(sheet, "(FindReports", "((FindManager"));
    EXPECT_THAT(refusal({"review", "apply", "turns", "bad.csv"}), HasSubstr("does not parse"));

    // Two reviewers make one correction in different spellings, and differ on the other.
    folder.write("ann.csv", replaced(replaced(sheet, "(FindReports", "(FindManager"),
                                     "(CreateEvent (Me)", "(CreateEvent (Me))"));
    folder.write("bob.csv", replaced(replaced(sheet, "(FindReports", "( FindManager"),
                                     "(CreateEvent (Me)", "(CreateEvent)"));
    const auto applied = json({"review", "apply", "turns", "ann.csv", "bob.csv"});
    EXPECT_EQ(applied["summary"], "1 edited");
    EXPECT_EQ(applied["changes"][0]["what"], "program: FindReports → FindManager");
    EXPECT_EQ(applied["disagreements"][0]["text"], "lunch with the boss");

    const auto open =
        json({"review", "list", "turns", "--symbol", "FindManager", "--triggers", "boss"});
    ASSERT_EQ(open.size(), 1U);
    EXPECT_EQ(open[0]["program"], "(CreateEvent (Me)");
}

}  // namespace
}  // namespace tailscope::test
