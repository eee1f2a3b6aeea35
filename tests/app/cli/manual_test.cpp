#include <algorithm>
#include <cctype>
#include <iomanip>
#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"
#include "tests/support/domain_rows.h"
#include "tests/support/packing.h"
#include "tests/support/stub_slurm.h"
#include "tests/support/toy_language_model.h"
#include "tests/support/toy_model.h"
#include "tests/support/word_model.h"

// Checks the manual's links, and runs the commands that each page sets apart, in their order. The
// sample stands in for the reader's files, toy models for the pretrained ones, and training lasts
// one epoch. Only the guides to real bots run on their own data.

namespace tailscope::test {
namespace {

namespace fs = std::filesystem;
using CommandWords = std::vector<std::string>;
using ::testing::HasSubstr;

bool has(const CommandWords& words, std::string_view word) {
    return std::ranges::find(words, word) != words.end();
}

/// The Markdown files, relative to the checkout.
std::vector<std::string> manualPages() {
    std::vector<std::string> pages{"README.md", "CONTRIBUTING.md", "CHANGELOG.md", "NOTICES.md"};
    const fs::path docs = sourcePath("docs");
    for (const auto& entry : fs::recursive_directory_iterator(docs)) {
        if (entry.path().extension() == ".md")
            pages.push_back("docs" / entry.path().lexically_relative(docs));
    }
    std::ranges::sort(pages);
    return pages;
}

std::vector<std::string> unfencedLinesOf(const fs::path& file) {
    std::vector<std::string> unfenced;
    std::istringstream lines(readFile(file));
    bool isFenced = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```")) {
            isFenced = !isFenced;
        } else if (!isFenced) {
            unfenced.push_back(line);
        }
    }
    return unfenced;
}

/// The anchors that GitHub makes of a file's headings.
std::set<std::string> anchorsOf(const fs::path& file) {
    std::set<std::string> anchors;
    for (const std::string& line : unfencedLinesOf(file)) {
        if (!line.starts_with('#')) continue;
        std::string name;
        for (const unsigned char letter : line.substr(line.find(' ') + 1)) {
            if (std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == ' ')
                name += letter == ' ' ? '-' : static_cast<char>(std::tolower(letter));
        }
        std::string anchor = name;
        for (int repeat = 1; !anchors.insert(anchor).second; ++repeat)
            anchor = name + '-' + std::to_string(repeat);
    }
    return anchors;
}

/// The targets of links and images, outside code and without those on other sites.
std::vector<std::string> relativeLinksOf(const fs::path& file) {
    static const std::regex codeOrLink(R"(`[^`]*`|\]\(([^)]*)\))");
    std::vector<std::string> targets;
    for (const std::string& line : unfencedLinesOf(file)) {
        for (std::sregex_iterator found(line.begin(), line.end(), codeOrLink), end; found != end;
             ++found) {
            const std::string target = found->str(1);
            if (!target.empty() && target.find(':') == std::string::npos) targets.push_back(target);
        }
    }
    return targets;
}

TEST(ManualLinks, LeadToFilesAndHeadings) {
    int links = 0;
    for (const std::string& page : manualPages()) {
        const fs::path from = sourcePath(page);
        for (const std::string& target : relativeLinksOf(from)) {
            ++links;
            const std::size_t hash = target.find('#');
            const fs::path file = hash == 0 ? from : from.parent_path() / target.substr(0, hash);
            const bool isThere =
                fs::exists(file) &&
                (hash == std::string::npos || anchorsOf(file).contains(target.substr(hash + 1)));
            EXPECT_TRUE(isThere) << page << " links to " << target;
        }
    }
    EXPECT_GT(links, 0);
}

/// Without the program's name, and without those that `./run` itself carries out.
std::vector<CommandWords> commandsOf(const std::string& page) {
    const std::set<std::string> ofTheScript{"test", "reference", "package", "install", "sanitize"};
    std::vector<CommandWords> commands;
    for (const std::string& line : unfencedLinesOf(sourcePath(page))) {
        if (!line.starts_with("    ./run ") && !line.starts_with("    tailscope ")) continue;
        std::istringstream stream(line.substr(line.find(' ', 4)));
        CommandWords words;
        for (std::string word; stream >> std::quoted(word) && word != "#";) words.push_back(word);
        if (!words.empty() && !ofTheScript.contains(words[0])) commands.push_back(words);
    }
    return commands;
}

std::vector<std::string> pagesWithCommands() {
    std::vector<std::string> pages = manualPages();
    std::erase_if(pages, [](const std::string& page) { return commandsOf(page).empty(); });
    return pages;
}

/// "guides_real_bot" for docs/guides/real-bot.md.
std::string pageNameOf(const std::string& page) {
    std::string name = fs::path(page).replace_extension();
    if (name.starts_with("docs/")) name.erase(0, name.find('/') + 1);
    std::ranges::replace_if(name, [](unsigned char each) { return std::isalnum(each) == 0; }, '_');
    return name;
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
        if (page == "guides_real_bot") {
            for (const char* file : {"train/sofmattress_train.csv", "test/sofmattress_test.csv",
                                     "predictions/dialogflow_sofmattress.csv"})
                fs::copy(corpora() / "hint3" / file, folder.path());
            fs::copy(sourcePath("docs/examples/sofmattress/fixes.csv"), folder.path());
            isShortened_ = false;
            return;
        }
        if (page == "guides_discover") {
            fs::copy(corpora() / "hint3/train/curekart_train.csv", folder.path());
            const std::string all = readFile(corpora() / "hint3/test/curekart_test.csv");
            std::size_t half = 0;  // Any half will do for running the commands.
            for (int line = 0; line < 497; ++line) half = all.find('\n', half) + 1;
            folder.write("log.csv", all.substr(0, half));
            folder.write("test.csv", "sentence,label\n" + all.substr(half));
            isShortened_ = false;
            return;
        }
        json({"fetch", "sample"});
        folder.write("data/rows.jsonl", rows("jsonl"));
        if (page == "README") {
            folder.write("tests/nlu.yml", rows("rasa-yaml", "test"));
            folder.write("results/answers.jsonl", rows("jsonl", "test"));
        } else if (page == "guides_your_model") {
            folder.write("data/train.csv", "text,intent,channel\nrefund me,nlu_fallback,phone\n");
            json({"train", "sample", "--epochs", "1"});
            for (const std::string split : {"test", "dev"})
                run({"predictions", "latest", "--split", split, "--output",
                     split + "-answers.csv"});
        } else if (page == "guides_live_model") {
            folder.write("model.sh", wordModelScript);
            folder.write("my_model.yml", wordModelFile);
            folder.write("chat.yml", "api: openai\nurl: http://localhost:8080\nmodel: any\n");
            isShortened_ = false;
        } else if (page == "guides_traffic") {
            prepareTraffic();
        } else if (page == "guides_probing") {
            json({"train", "sample", "--epochs", "1"});
        } else if (page == "guides_studies") {
            installStubSlurm(folder);
            folder.write("grid.yaml", "name: grid\ndataset: sample\nepochs: 1\n");
        } else if (page == "results_tail") {
            folder.write("pacs.jsonl", channelRows());
        } else if (page == "guides_programs") {
            json({"fetch", "smcalflow-small"});
            run({"export", "smcalflow-small", "--format", "jsonl", "--split", "test", "--output",
                 "predictions.jsonl"});
        }
        const std::vector<CommandWords> commands = commandsOf(GetParam());
        for (const char* corpus : {"snips", "snips-esv", "hwu"}) {
            const auto names = [corpus](const CommandWords& words) { return has(words, corpus); };
            const auto first = std::ranges::find_if(commands, names);
            if (first != commands.end() && first->front() != "fetch")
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

    std::string firstRunOn(const std::string& dataset) {
        for (const auto& each : json({"runs"})) {
            if (each["dataset"] == dataset) return each["run"];
        }
        return {};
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
            if (word == "BEFORE") word = firstRunOn("bot@1");
            if (word == "AFTER") word = firstRunOn("bot@2");
        }
        if (isShortened_ && (words[0] == "train" || has(words, "--fix")) && !has(words, "--epochs"))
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

private:
    bool isShortened_ = true;
};

TEST_P(Manual, CommandsRun) {
    TAILSCOPE_NEEDS_CORPORA();
    prepare(pageNameOf(GetParam()));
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
                         [](const auto& page) { return pageNameOf(page.param); });

}  // namespace
}  // namespace tailscope::test
