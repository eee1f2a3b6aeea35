#include <atomic>
#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/process.h"
#include "tests/app/cli/cli.h"
#include "tests/support/http_server.h"
#include "tests/support/word_model.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class LiveModels : public Cli {
protected:
    LiveModels() {
        folder.write("own/model.sh", wordModelScript);
        folder.write("own/model.yml", wordModelFile);
        json({"import", folder.write("rows.csv", wordModelRows()), "--name", "bot"});
    }

    static double scoreIn(const nlohmann::json& run, const char* key = "intent_accuracy") {
        return run["metrics"]["test"]["all"][key];
    }

    /// The message of a model that fails, which must store no run.
    std::string failureOf(const std::string& yaml) {
        const Result result =
            run({"score", "bot", "--model", folder.write("bad.yml", yaml)}, "MY_KEY=s3cret");
        EXPECT_NE(result.status, 0) << yaml;
        EXPECT_TRUE(json({"runs"}).empty());
        return result.errors;
    }

    static std::string guessFor(const std::string& text) {
        return text.starts_with("cancel") ? "cancel" : "book";
    }

    static HttpReply rasaReply(const HttpRequest& request) {
        const std::string text = nlohmann::json::parse(request.body)["text"];
        return {.body = nlohmann::json{{"text", text},
                                       {"intent", {{"name", guessFor(text)}, {"confidence", 0.7}}}}
                            .dump()};
    }
};

TEST_F(LiveModels, ACommandIsTrainedProbedFixedAndDeleted) {
    const auto first = json({"train", "bot", "--model", "own/model.yml"});
    const std::string id = first["run"];
    EXPECT_EQ(scoreIn(first), 0.75);
    EXPECT_GT(first["latency"]["median_seconds"], 0);
    EXPECT_EQ(json({"predict", id, "cancel that"})["intent"], "cancel");
    EXPECT_EQ(json({"explain", id, "cancel that"})["words"][0]["drop"], 0.8);
    EXPECT_TRUE(json({"robustness", id}).contains("segments"));
    EXPECT_FALSE(json({"findings", id})["findings"].empty());
    EXPECT_THAT(refusal({"train", "bot", "--model", "own/model.yml", "--epochs", "2"}),
                HasSubstr("epochs"));
    EXPECT_THAT(refusal({"train", "bot", "--model", "own/model.yml", "--remedy", "dro"}),
                HasSubstr("only rows"));

    const auto fix =
        json({"audit", "bot", "--fix", "cancel", "--seeds", "1", "--model", "own/model.yml"});
    const auto linesGiven = [this](const std::string& run) {
        return std::ranges::count(
            readFile(folder / "workspace.tailscope.models" / (run + ".model") / "rows.tsv"), '\n');
    };
    EXPECT_EQ(linesGiven(id), 1 + 44) << "It gets the training rows, and no others.";
    EXPECT_GT(linesGiven(fix["with"]["runs"][0]), 1 + 44);

    json({"import", folder.write("more.csv", "text,intent\ndrop everything,cancel\n"), "--name",
          "bot", "--append"});
    const std::string second = json({"train", "bot", "--model", "own/model.yml"})["run"];
    EXPECT_EQ(json({"compare", id, second})["fixed"], 10);
    folder.write("own/model.sh", std::string(wordModelScript) + "# Edited.\n");
    EXPECT_NE(json({"train", "bot", "--model", "own/model.yml"})["run"], second);

    json({"delete", "run", id});
    EXPECT_FALSE(exists(folder / "workspace.tailscope.models" / (id + ".model")));
}

TEST_F(LiveModels, AFileRunsOnlyOnceThisUserHasNamedItAndUntilItChanges) {
    const std::string yaml = R"(predict: [sh, -c, "touch ran; sed 's/.*/\"book\"/'"])";
    EXPECT_EQ(scoreIn(json({"score", "bot", "--model", folder.write("always.yml", yaml)})), 0.5);
    remove(folder / "ran");
    EXPECT_EQ(run({"predict", "latest", "hi"}, "XDG_CONFIG_HOME=$PWD/other").status, 2);
    EXPECT_EQ(run({"findings", "latest"}, "XDG_CONFIG_HOME=$PWD/other").status, 0);
    EXPECT_EQ(run({"-w", "copy.tailscope", "explain", "latest", "hi"},
                  "cp workspace.tailscope copy.tailscope;")
                  .status,
              2);
    folder.write("always.yml", yaml + "\ntimeout: 9\n");
    EXPECT_THAT(refusal({"robustness", "latest"}), HasSubstr("model allow"));
    EXPECT_FALSE(exists(folder / "ran"));
    json({"model", "allow", "always.yml"});
    EXPECT_EQ(json({"predict", "latest", "hi"})["intent"], "book");
}

TEST_F(LiveModels, ABadCommandGivesItsOwnErrorAndNoScore) {
    for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
             {R"([sh, -c, "echo no module named bot >&2; exit 3"])", "no module named bot"},
             {"[no-such-program]", "could not run no-such-program"},
             {"[sleep, 100]\ntimeout: 0.3", "wrote nothing for"},
             {"[yes]", "far more than was asked for"},
             {"[echo, Loading]", "'Loading'"},
             {"[sed, s/.*/rubbish/]", "'rubbish'"},
             {"[cat]", "gave no intent"},
             {R"([sed, "s/.*/\"LABEL_1\"/"])", "--label-map"},
             {"python3 model.py", "line 1: a command is a list"}})
        EXPECT_THAT(failureOf("predict: " + command), HasSubstr(message));
}

TEST_F(LiveModels, AServerThatStallsRefusesAndRateLimitsIsAskedOnlyOnceForEachAnswer) {
    std::atomic<int> asked = 0;
    std::atomic<int> answered = 0;
    std::atomic<bool> isDown = true;
    const HttpServer server([&](const HttpRequest& request) -> HttpReply {
        if (request.path != "/model/parse?token=s3cret")
            return {request.method == "GET" ? 404 : 401, "who?"};
        if (isDown && answered == 15) return {400, "quota of s3cret is used up"};
        if (++asked == 3) return {.body = "{}", .cutAfter = 0, .staysOpen = true};
        if (asked % 7 == 0)
            return {.status = asked % 2 == 0 ? 429 : 503, .headers = {{"Retry-After", "0"}}};
        ++answered;
        return rasaReply(request);
    });
    const std::string yaml =
        "api: rasa\nkey-variable: MY_KEY\ntimeout: 2\nparallel: 1\nurl: " + server.url();
    EXPECT_THAT(failureOf(yaml), HasSubstr("400: quota of *** is used up"));
    isDown = false;
    const Result resumed = run({"score", "bot", "--model", "bad.yml", "--json"}, "MY_KEY=s3cret");
    ASSERT_EQ(resumed.status, 0) << resumed.errors;
    EXPECT_EQ(scoreIn(nlohmann::json::parse(resumed.output)), 0.75);
    EXPECT_EQ(answered, 40);
    EXPECT_THAT(readFile(folder / "workspace.tailscope"), Not(HasSubstr("s3cret")));
    EXPECT_THAT(refusal({"predict", "latest", "hi"}), HasSubstr("MY_KEY, which is not set"));
}

TEST_F(LiveModels, ADeadOrRedirectingServerGivesAMessage) {
    const HttpServer elsewhere(rasaReply);
    std::string url;
    {
        const HttpServer moved(
            [&](const std::string& path) { return HttpReply{307, "", elsewhere.url() + path}; });
        url = moved.url();
        EXPECT_THAT(failureOf("api: rasa\nurl: " + url), HasSubstr("answered 307"));
    }
    EXPECT_THAT(elsewhere.requests(), ::testing::IsEmpty());
    EXPECT_THAT(failureOf("api: rasa\nurl: " + url), HasSubstr("cannot be reached"));
    for (const char* leak : {"url: http://localhost\nkey-variable: sk-s3cret",
                             "url: http://me:s3cret@localhost", "key: s3cret"})
        EXPECT_THAT(failureOf(std::string("api: rasa\n") + leak), Not(HasSubstr("s3cret")));
}

TEST_F(LiveModels, AChatModelGetsTheNearestRowsAndAStrayAnswerIsMalformed) {
    const HttpServer server([](const HttpRequest& request) -> HttpReply {
        if (request.path != "/v1/chat/completions" ||
            request.header("Authorization") != "Bearer s3cret")
            return {401};
        const auto messages = nlohmann::json::parse(request.body)["messages"];
        const std::string text = messages.back()["content"];
        const std::string nearest = messages[messages.size() - 2]["content"];
        const std::string content =
            text.starts_with("drop") ? "I am sorry" : "Intent: \"" + nearest + "\".";
        return {.body = nlohmann::json{{"choices", {{{"message", {{"content", content}}}}}},
                                       {"usage", {{"prompt_tokens", 50}, {"completion_tokens", 2}}}}
                            .dump()};
    });
    folder.write(
        "chat.yml",
        "api: openai\nmodel: any\nkey-variable: MY_KEY\nprompt: 'One of: {intents}'\nurl: " +
            server.url());
    EXPECT_THAT(run({"model", "prompt", "chat.yml", "bot", "cancel {intents}"}).output,
                ::testing::AllOf(HasSubstr("system: One of: book\ncancel\n"),
                                 HasSubstr("assistant: cancel\nuser: cancel {intents}\n")));
    for (int round = 0; round < 2; ++round)
        ASSERT_EQ(run({"score", "bot", "--model", "chat.yml"}, "MY_KEY=s3cret").status, 0);
    EXPECT_EQ(server.requests().size(), 40U);
    const auto chat = json({"show", "latest"});
    EXPECT_EQ(scoreIn(chat), 0.75);
    EXPECT_EQ(scoreIn(chat, "malformed"), 0.25);
    EXPECT_EQ(chat["tokens"], (nlohmann::json{{"input", 2000}, {"output", 80}}));

    const auto ours = json({"train", "bot"});
    const auto routing = json({"compare", chat["run"], ours["run"]})["routing"];
    EXPECT_EQ(routing["cheap"], "b");
    EXPECT_NEAR(routing["points"].front()["accuracy"], scoreIn(ours), 1e-9);
    EXPECT_NEAR(routing["points"].back()["accuracy"], 0.75, 1e-9);
}

TEST_F(LiveModels, OurOwnServerScoresAsTheRunDoes) {
    json({"fetch", "sample"});
    json({"import", folder.write("none.csv", "text,intent,split\nzzz qqq,other,test\n"), "--name",
          "sample", "--append", "--out-of-scope", "other"});
    const auto trained = json({"train", "sample", "--epochs", "1"});
    EXPECT_THAT(
        refusal({"model", "save", "latest", "--output", "saved", "--format", "transformers"}),
        HasSubstr("serve"));
    const std::string program = forShell(programPath("tailscope"));
    const std::string whileServing = fmt::format(
        R"sh({0} serve latest --port 0 >served & server=$!
        until grep -q Serving served || ! kill -0 $server; do sleep 0.05; done
        printf 'api: rasa\nurl: %s\n' "$(grep -o 'http[^ ]*parse' served)" >served.yml
        finish() {{ "$@"; status=$?; kill $server; wait $server || exit 9; return $status; }}; finish)sh",
        program);
    const Result served =
        run({"score", "sample", "--model", "served.yml", "--json"}, "true; " + whileServing);
    ASSERT_EQ(served.status, 0) << served.errors;
    const auto through = nlohmann::json::parse(served.output);
    for (const char* key : {"semantic_accuracy", "slot_f1", "in_scope_accuracy", "in_scope_top1",
                            "out_of_scope_recall"})
        EXPECT_DOUBLE_EQ(scoreIn(through, key), scoreIn(trained, key)) << key;
}

}  // namespace
}  // namespace tailscope::test
