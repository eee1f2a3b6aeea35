#include <fmt/format.h>
#include <sstream>

#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

class Fixes : public Cli {
protected:
    /// `radio` has five training rows, `book` has one of its utterances, and nothing marks `chat`.
    Fixes() {
        std::string csv = "text,intent,split\ntune the radio to 1,book,train\n";
        for (int number = 0; number < 120; ++number) {
            const char* split = number % 4 == 0 ? "test" : "train";
            csv += fmt::format("book table {0},book,{1}\ncancel order {0},cancel,{1}\n", number,
                               split);
            if (number < 7 || number % 4 == 0)
                csv += fmt::format("tune the radio to {},radio,{}\n", number, split);
            if (number < 20 && (number < 12 || number % 4 == 0))
                csv += fmt::format("book table {},chat,{}\n", number + 500, split);
        }
        json({"import", folder.write("bot.csv", csv), "--name", "bot"});
    }
};

TEST_F(Fixes, TheAuditNamesTheRareSymbolsAndTrainTreatsThemAll) {
    for (const auto audit = json({"audit", "bot"}); const auto& entry : audit["symbols"])
        EXPECT_EQ(entry["rare"], entry["symbol"] == "radio" || entry["symbol"] == "chat");
    EXPECT_THAT(run({"audit", "bot"}).output, HasSubstr("tailscope audit bot --fix "));
    const std::string notes =
        json({"train", "bot", "--remedy", "recommended", "--epochs", "2"})["notes"].dump();
    EXPECT_THAT(notes, HasSubstr("radio ("));
    EXPECT_THAT(notes, HasSubstr("chat ("));
}

TEST_F(Fixes, AFixThatCannotHelpSaysWhatWould) {
    const auto fix = json({"audit", "bot", "--fix", "chat", "--epochs", "8", "--seeds", "2"});
    EXPECT_EQ(fix["helps"], false);
    EXPECT_THAT(fix["verdict"].get<std::string>(), HasSubstr("too few test rows"));
    EXPECT_THAT(fix["advice"][0].get<std::string>(), HasSubstr("Add at least 1 more test row"));
    EXPECT_GT(fix["more_examples"], 0);
    EXPECT_THAT(fix["advice"].dump(), HasSubstr("it and book are labelled apart"));
    EXPECT_NEAR(
        fix["gain"].get<double>(),
        fix["with"]["symbol"]["f1"].get<double>() - fix["without"]["symbol"]["f1"].get<double>(),
        1e-9);
    ASSERT_EQ(fix["with"]["runs"].size(), 2U);
    const auto compared =
        json({"compare", "--seeds", fix["without"]["runs"][0], fix["with"]["runs"][0]});
    EXPECT_EQ(compared["delta"], fix["overall"]["delta"]);
    EXPECT_EQ(compared["settings"]["for"]["b"], "chat");
}

TEST_F(Fixes, BadRequestsAreRefusedBeforeAnyTraining) {
    EXPECT_THAT(refusal({"audit", "bot", "--fix", "radoi"}), HasSubstr("'radio'"));
    EXPECT_THAT(refusal({"audit", "bot", "--seeds", "2"}), HasSubstr("--fix"));
    EXPECT_THAT(refusal({"train", "bot", "--for", "radio"}), HasSubstr("--remedy recommended"));
    EXPECT_THAT(
        refusal({"train", "bot", "--remedy", "recommended", "--for", "radio", "--symbol", "radio"}),
        HasSubstr("Give one"));
    EXPECT_EQ(json({"runs"}).size(), 0U);
}

TEST_F(Cli, AFixHelpsARareIntentOfHwu) {
    TAILSCOPE_NEEDS_CORPORA();
    json({"fetch", "hwu"});
    std::string file;
    int kept = 0;
    int others = 0;
    std::istringstream lines(run({"export", "hwu", "--format", "jsonl"}).output);
    for (std::string line; std::getline(lines, line);) {
        const auto row = nlohmann::json::parse(line);
        if (row["split"] != "train" ||
            (row["intent"] == "play_radio" ? ++kept <= 15 : ++others <= 6000))
            file += line + '\n';
    }
    json({"import", folder.write("few.jsonl", file), "--name", "few"});
    const auto fix = json({"audit", "few", "--fix", "play_radio", "--seeds", "2", "--epochs", "3"});
    EXPECT_EQ(fix["helps"], true) << fix["verdict"];
    EXPECT_GT(fix["gain_interval"][0], 0);
    EXPECT_EQ(fix["advice"].size(), 0U);
}

}  // namespace
}  // namespace tailscope::test
