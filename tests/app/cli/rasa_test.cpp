#include <map>
#include <sstream>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Rasa : public Cli {
protected:
    /// By "TEXT/INTENT", with "+" added for each repeat.
    std::map<std::string, std::string> ids() {
        std::istringstream lines(run({"export", "bot", "--format", "jsonl"}).output);
        std::map<std::string, std::string> found;
        for (std::string line; std::getline(lines, line);) {
            const auto row = nlohmann::json::parse(line);
            std::string key =
                row["text"].get<std::string>() + '/' + row["intent"].get<std::string>();
            while (found.contains(key)) key += '+';
            found[key] = row["id"];
        }
        return found;
    }

    static std::string intent(const std::string& name, const std::vector<std::string>& texts) {
        std::string block = "- intent: " + name + "\n  examples: |\n";
        for (const std::string& text : texts) block += "    - " + text + '\n';
        return block;
    }

    std::string update() {
        const Result result = run({"import", "bot", "--name", "bot", "--update"});
        EXPECT_EQ(result.status, 0) << result.errors;
        return result.errors;
    }
};

TEST_F(Rasa, TheTutorialRunsAsItIsWritten) {
    std::filesystem::copy(sourcePath("docs/examples/rasa"), folder.path(),
                          std::filesystem::copy_options::recursive);
    std::istringstream page(readFile(sourcePath("docs/guides/rasa.md")));
    std::string fence;
    std::string output;
    std::string older;
    std::string newer;
    int commands = 0;
    for (std::string line; std::getline(page, line);) {
        if (line.starts_with("```")) {
            fence = line.substr(3);
            if (fence == "sh") output.clear();
        } else if (fence == "text") {
            EXPECT_THAT(output, HasSubstr(line));
        } else if (fence == "diff") {
            if (!line.starts_with('+')) older += (line.empty() ? "" : line.substr(1)) + '\n';
            if (!line.starts_with('-')) newer += (line.empty() ? "" : line.substr(1)) + '\n';
        } else if (fence == "sh") {
            std::istringstream words(line.substr(line.find(' ')));
            std::vector<std::string> arguments;
            for (std::string word; words >> word && word != "#";) arguments.push_back(word);
            const Result result = run(arguments);
            ASSERT_EQ(result.status, line.ends_with("exits with 1") ? 1 : 0)
                << line << result.errors;
            output += result.output;
            ++commands;
        }
    }
    EXPECT_EQ(commands, 10);
    std::string wanted = readFile(sourcePath("docs/examples/rasa/bot/data/nlu.yml"));
    ASSERT_THAT(wanted, HasSubstr(older));
    EXPECT_NE(older, newer);
    EXPECT_EQ(readFile(folder / "bot/data/nlu.yml"),
              wanted.replace(wanted.find(older), older.size(), newer));
    EXPECT_THAT(readFile(folder / "report.html"), HasSubstr("cancel_booking"));
}

TEST_F(Rasa, AnUpdateKeepsIdsAndRuns) {
    folder.write("bot/nlu.yml",
                 "nlu:\n" + intent("a", {"same", "wrong", "held", "loud"}) + intent("b", {"same"}));
    folder.write("bot/test.yml", "nlu:\n" + intent("a", {"exam"}));
    folder.write("answers.json", R"([{"text": "exam", "intent": {"name": "a"}}])");
    json({"import", "bot", "--name", "bot"});
    const std::string scored = json({"score", "bot", "--predictions", "answers.json"})["run"];
    auto before = ids();

    const std::string mended =
        "# Mended\nnlu:\n" + intent("b", {"wrong", "same"}) + intent("a", {"LOUD", "same", "same"});
    folder.write("bot/nlu.yml", mended);
    folder.write("bot/test.yml", "nlu:\n" + intent("a", {"exam", "held"}));
    EXPECT_EQ(update(), "");
    auto after = ids();
    for (const char* key : {"same/a", "same/b", "held/a", "exam/a"})
        EXPECT_EQ(after.at(key), before.at(key)) << key;
    EXPECT_EQ(after.at("wrong/b"), before.at("wrong/a"));
    EXPECT_EQ(after.at("LOUD/a"), before.at("loud/a"));
    EXPECT_THAT(before,
                Not(::testing::Contains(::testing::Pair(::testing::_, after.at("same/a+")))));
    EXPECT_EQ(run({"export", "bot", "--format", "rasa-yaml", "--split", "train"}).output, mended);
    EXPECT_EQ(json({"show", scored})["metrics"]["test"]["all"]["n"], 1);
}

TEST_F(Rasa, AnUpdateKeepsDecisionsAndLetsTheFilesTakeBackAnEdit) {
    folder.write("bot/nlu.yml",
                 "nlu:\n" + intent("a", {"one", "two"}) + intent("b", {"one", "two"}));
    json({"import", "bot", "--name", "bot"});
    auto before = ids();
    const auto open = [this] {
        return run({"review", "list", "bot", "--queue", "conflicts"}).output;
    };
    EXPECT_THAT(open(), HasSubstr("one"));
    folder.write("sheet.csv", "id,text,intent,decision,new_text\n" + before["one/a"] +
                                  ",one,a,keep,\n" + before["one/b"] + ",one,b,keep,\n" +
                                  before["two/b"] + ",two,b,,three\n");
    json({"review", "apply", "bot", "sheet.csv"});
    json({"export", "bot", "--format", "rasa-yaml", "--output", "bot"});
    EXPECT_EQ(update(), "");
    EXPECT_EQ(ids().at("three/b"), before["two/b"]);

    folder.write("bot/nlu.yml",
                 "nlu:\n" + intent("b", {"one", "two"}) + intent("a", {"two", "one"}));
    EXPECT_EQ(update(), "");  // They had seen the edit, and took it back.
    EXPECT_THAT(open(), AllOf(HasSubstr("two"), Not(HasSubstr(before["one/a"]))));
}

TEST_F(Rasa, AppendedFilesAreKeptToo) {
    const std::string first = "# First\nnlu:\n" + intent("a", {"one"});
    const std::string second = "# Second\nnlu:\n" + intent("a", {"one", "two"});
    folder.write("x/nlu.yml", first);
    folder.write("y/nlu.yml", second);
    json({"import", "x", "--name", "bot"});
    const std::string id = ids().at("one/a");
    EXPECT_THAT(run({"import", "y", "--name", "bot", "--append"}).errors,
                HasSubstr("already has 1 of these rows"));
    EXPECT_EQ(ids().at("one/a"), id);
    json({"export", "bot", "--format", "rasa-yaml", "--output", "out"});
    EXPECT_EQ(readFile(folder / "out/nlu.yml"), first);
    EXPECT_EQ(readFile(folder / "out/nlu-2.yml"), second);
}

}  // namespace
}  // namespace tailscope::test
