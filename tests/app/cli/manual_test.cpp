#include <algorithm>
#include <iomanip>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"
#include "tests/support/packing.h"
#include "tests/support/stub_slurm.h"
#include "tests/support/toy_language_model.h"
#include "tests/support/toy_model.h"

// Runs the commands that each page of the manual sets apart, in their order. The sample stands in
// for the reader's files, toy models for the pretrained ones, and training lasts one epoch.

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using CommandWords = std::vector<std::string>;
using ::testing::HasSubstr;

bool has(const CommandWords& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

/// Without the program's name, and without those that `./run` itself carries out.
std::vector<CommandWords> commandsOf(const std::string& page) {
    const std::set<std::string> ofTheScript{"test", "reference", "package", "install", "sanitize"};
    std::vector<CommandWords> commands;
    std::istringstream lines(readFile(sourcePath(page)));
    bool isFenced = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) isFenced = !isFenced;
        if (isFenced || !(line.starts_with("    ./run ") || line.starts_with("    tailscope ")))
            continue;
        std::istringstream stream(line.substr(line.find(' ', 4)));
        CommandWords words;
        for (std::string word; stream >> std::quoted(word) && word != "#";) words.push_back(word);
        if (!words.empty() && !ofTheScript.contains(words[0])) commands.push_back(words);
    }
    return commands;
}

std::vector<std::string> pagesWithCommands() {
    std::vector<std::string> pages{"README.md"};
    for (const auto& entry : fs::directory_iterator(sourcePath("docs"))) {
        const std::string page = "docs" / entry.path().filename();
        if (page.ends_with(".md") && !commandsOf(page).empty()) pages.push_back(page);
    }
    std::ranges::sort(pages);
    return pages;
}

class Manual : public Cli, public ::testing::WithParamInterface<std::string> {
protected:
    std::string rows(const std::string& format, const std::string& split = {}) {
        CommandWords command{"export", "sample", "--format", format};
        if (!split.empty()) command.insert(command.end(), {"--split", split});
        return run(command).output;
    }

    /// What the page takes its reader to have already.
    void prepare(const std::string& page) {
        json({"fetch", "sample"});
        folder.write("data/rows.jsonl", rows("jsonl"));
        if (page == "README") {
            folder.write("tests/nlu.yml", rows("rasa-yaml", "test"));
            folder.write("results/answers.jsonl", rows("jsonl", "test"));
        } else if (page == "your-model") {
            folder.write("data/train.csv", "text,intent,channel\nrefund me,nlu_fallback,phone\n");
            json({"train", "sample", "--epochs", "1"});
            for (const std::string split : {"test", "dev"})
                run({"predictions", "latest", "--split", split, "--output",
                     split + "-answers.csv"});
        } else if (page == "traffic") {
            prepareTraffic();
        } else if (page == "probing") {
            json({"train", "sample", "--epochs", "1"});
        } else if (page == "clusters") {
            installStubSlurm(folder);
            folder.write("grid.yaml", "name: grid\ndataset: sample\nepochs: 1\n");
        } else if (page == "programs") {
            json({"fetch", "smcalflow-small"});
            run({"export", "smcalflow-small", "--format", "jsonl", "--split", "test", "--output",
                 "predictions.jsonl"});
        } else if (page != "remedy") {
            for (const char* corpus : {"snips", "snips-esv", "hwu"})
                json({"import", "data", "--name", corpus});
        }
    }

    void prepareTraffic() {
        json({"import", "data", "--name", "bot"});
        json({"train", "bot", "--epochs", "1"});
        std::string log;
        std::istringstream lines(rows("jsonl", "test"));
        for (std::string line; std::getline(lines, line);) {
            const auto row = nlohmann::json::parse(line);
            for (int time = 0; time < row["count"]; ++time)
                log += row["text"].get<std::string>() + '\n';
        }
        folder.write("requests.log", log);
        folder.write("requests.csv.gz", gzipped(rows("csv")));
        std::string volumes = "entity,volume\n";
        std::istringstream entities(run({"entities", "bot"}).output);
        for (std::string entity; std::getline(entities, entity);)
            volumes += '"' + entity + "\"," + std::to_string(volumes.size()) + '\n';
        folder.write("keyword-stats.csv", volumes);
    }

    CommandWords withStandIns(CommandWords words) {
        const std::string bert = writeToyBert(folder / "models/bert");
        const std::string gpt2 = writeToyGpt2(folder / "models/gpt2");
        const std::map<std::string, std::string> standIns{
            {"RUN", "latest"},
            {"bf16", "fp32"},
            {"sentence-transformers/all-MiniLM-L6-v2", bert},
            {"google-bert/bert-base-uncased", bert},
            {"distilbert/distilgpt2", gpt2},
            {"perplexity:distilbert/distilgpt2", "perplexity:" + gpt2}};
        for (std::string& word : words) {
            if (standIns.contains(word)) word = standIns.at(word);
        }
        if ((words[0] == "train" || has(words, "--fix")) && !has(words, "--epochs"))
            words.insert(words.end(), {"--epochs", "1"});
        return words;
    }

    void confirmEveryRow(const std::string& sheet) {
        folder.write(
            sheet, std::regex_replace(readFile(folder / sheet), std::regex(",,,train,"), "keep$&"));
    }

    void expectKnownFlags(const CommandWords& words) {
        const std::string help =
            run(words[0][0] == '[' ? CommandWords{"--help"} : CommandWords{words[0], "--help"})
                .output;
        for (const std::string& word : words) {
            std::smatch flag;
            if (std::regex_search(word, flag, std::regex("--[a-z-]+"))) {
                EXPECT_THAT(help, HasSubstr(flag.str()));
            }
        }
    }
};

TEST_P(Manual, CommandsRun) {
    TAILSCOPE_NEEDS_CORPORA();
    prepare(fs::path(GetParam()).stem());
    for (const CommandWords& words : commandsOf(GetParam())) {
        SCOPED_TRACE(::testing::PrintToString(words));
        if (std::ranges::any_of(words, [](const std::string& word) { return word[0] == '['; })) {
            expectKnownFlags(words);
        } else if (words.size() > 1 && words[1].starts_with("data/studies/")) {
            // These take hours. The tests of study files read each of them.
            EXPECT_TRUE(fs::exists(sourcePath(words[1])));
            expectKnownFlags(words);
        } else {
            const Result result = run(withStandIns(words));
            ASSERT_EQ(result.status, 0) << result.errors;
            if (words[0] == "review" && words[1] == "export") confirmEveryRow(words.back());
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, ::testing::ValuesIn(pagesWithCommands()),
                         [](const auto& page) {
                             std::string name = fs::path(page.param).stem();
                             std::erase(name, '-');
                             return name;
                         });

}  // namespace
}  // namespace tailscope::test
