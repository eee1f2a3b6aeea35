// A model's answers get the score that they earned, however its file is laid out.

#include <fmt/format.h>
#include <ranges>

#include "core/base/files.h"
#include "core/io/encoding.h"
#include "tests/app/cli/cli.h"
#include "tests/app/cli/toy_file.h"

namespace tailscope::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Scoring : public Cli {
protected:
    void gold(const std::string& name, std::string_view bytes,
              std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(),
                     {"import", folder.write(name, bytes), "--name", "d", "--split", "test"});
        json(flags);
    }

    nlohmann::json scoresOf(const std::string& file) {
        return json({"score", "d", "--predictions", file})["metrics"]["test"]["all"];
    }

    double intentAccuracy(std::string_view bytes) {
        return scoresOf(folder.write("p", bytes))["intent_accuracy"];
    }

    static std::string parse(const std::string& text, const std::string& intent,
                             const std::string& more = {}) {
        return fmt::format(R"({{"text": "{}", "intent": {{"name": {}, "confidence": 0.7}}{}}})",
                           text, intent, more) +
               '\n';
    }

    static std::string tested(const std::string& text, const std::string& gold,
                              const std::string& answer) {
        return fmt::format(
            R"({{"text": "{}", "intent": "{}", "intent_prediction": {{"name": "{}", "confidence": 0.7}}}})",
            text, gold, answer);
    }

    static constexpr std::string_view four =
        "text,intent\nhi,greet\nhello,greet\nbye,leave\nsing,other\n";
};

TEST_F(Scoring, AColumnThatRepeatsTheGoldIsNotTheAnswer) {
    gold("gold.csv", four);
    for (const std::string header :
         {"text,intent,node", "text,label,intent", "text,predicted,bot"}) {
        EXPECT_EQ(intentAccuracy(
                      header +
                      "\nhi,greet,greet\nhello,greet,leave\nbye,leave,greet\nsing,other,other\n"),
                  0.5)
            << header;
    }
    EXPECT_THAT(run({"show", "latest"}).output, HasSubstr("'bot'"));
    EXPECT_EQ(intentAccuracy(four), 1);
    folder.write("two.csv", "text,old,new\nhi,greet,leave\nhello,leave,greet\nbye,leave,leave\n");
    EXPECT_THAT(refusal({"score", "d", "--predictions", "two.csv"}),
                AllOf(HasSubstr("'old'"), HasSubstr("'new'")));
}

TEST_F(Scoring, ANullAnEmptyAnswerAndAFallbackAreDeclines) {
    gold("gold.csv", four, {"--out-of-scope", "other"});
    for (const std::string decline : {"null", R"("")", R"("nlu_fallback")"}) {
        EXPECT_EQ(intentAccuracy(parse("hi", R"("greet")") + parse("hello", decline) +
                                 parse("bye", decline) + parse("sing", decline)),
                  0.5);
        EXPECT_EQ(json({"threshold", "latest", "--at", "0.5"})["segments"]["all"]["answered"],
                  0.25);
        EXPECT_THAT(run({"predictions", "latest"}).output, Not(HasSubstr("other")));
    }
}

TEST_F(Scoring, AFallbackKeepsTheGuessBehindIt) {
    gold("gold.csv", "text,intent\nhi,greet\n");
    EXPECT_EQ(
        intentAccuracy(parse(
            "hi", R"("nlu_fallback")",
            R"(, "intent_ranking": [{"name": "nlu_fallback", "confidence": 0.7}, {"name": "greet", "confidence": 0.4}])")),
        0);
    const auto exported =
        nlohmann::json::parse(run({"predictions", "latest", "--format", "jsonl"}).output);
    EXPECT_EQ(exported["intent"], "greet");
    EXPECT_EQ(exported["confidence"], 0.4);
}

TEST_F(Scoring, AConfidenceMayPassOne) {
    gold("gold.csv", four);
    EXPECT_EQ(intentAccuracy("text,predicted,confidence\nhi,greet,1.3\nhello,greet,0.2\nbye,leave,"
                             "1\nsing,greet,0.9\n"),
              0.75);
}

TEST_F(Scoring, EntitiesAreJudgedAsRasaJudgesThem) {
    gold("gold.yml",
         "nlu:\n- intent: fly\n  examples: |\n    - to [Rome]{\"entity\": \"city\", \"role\": "
         "\"to\"} today\n");
    const auto withEntities = [this](const std::string& entities) {
        return scoresOf(
            folder.write("p", parse("to Rome today", R"("fly")",
                                    R"(, "entities": [)" + entities + "]")))["semantic_accuracy"];
    };
    const std::string rome =
        R"({"entity": "city", "start": 3, "end": 7, "role": "to", "extractor": "DIETClassifier"})";
    EXPECT_EQ(
        withEntities(
            rome +
            R"(, {"entity": "time", "start": 8, "end": 13, "extractor": "DucklingEntityExtractor"})"),
        1);
    EXPECT_EQ(
        withEntities(
            rome +
            R"(, {"entity": "city", "start": 3, "end": 7, "role": "to", "extractor": "CRFEntityExtractor"})"),
        1);
    EXPECT_EQ(withEntities(R"({"entity": "city", "start": 2, "end": 8, "role": "to"})"), 1);
    EXPECT_EQ(withEntities(R"({"entity": "city", "start": 3, "end": 7, "role": "from"})"), 0);

    folder.write("results/intent_successes.json",
                 '[' + tested("to Rome today", "fly", "fly") + ']');
    EXPECT_EQ(scoresOf("results")["semantic_accuracy"], nullptr);
    EXPECT_THAT(run({"show", "latest"}).output, Not(HasSubstr("semantic accuracy")));
    folder.write("results/DIETClassifier_errors.json",
                 R"([{"text": "to Rome today", "entities": [], "predicted_entities": []}])");
    EXPECT_EQ(scoresOf("results")["semantic_accuracy"], 0);
}

TEST_F(Scoring, TheWrongFaqIsWrong) {
    gold("gold.csv", "text,intent\nwhen,faq/hours\nwhere,faq/place\n");
    const std::string hours =
        R"(, "response_selector": {"faq": {"response": {"intent_response_key": "faq/hours"}}})";
    EXPECT_EQ(intentAccuracy(parse("when", R"("faq")", hours) + parse("where", R"("faq")", hours)),
              0.5);

    folder.write("results/intent_successes.json",
                 '[' + tested("when", "faq", "faq") + ',' + tested("where", "faq", "faq") + ']');
    EXPECT_THAT(refusal({"score", "d", "--predictions", "results"}), HasSubstr("faq"));
    const auto selected = [](const char* text) {
        return fmt::format(
            R"([{{"text": "{}", "intent_response_key_prediction": {{"name": "faq/hours"}}}}])",
            text);
    };
    folder.write("results/response_selection_successes.json", selected("when"));
    folder.write("results/response_selection_errors.json", selected("where"));
    EXPECT_EQ(scoresOf("results")["intent_accuracy"], 0.5);
}

TEST_F(Scoring, ErrorsOfAnEarlierTestAreRefused) {
    gold("gold.csv", "text,intent\nhi,greet\n");
    folder.write("results/intent_successes.json", '[' + tested("hi", "greet", "greet") + ']');
    folder.write("results/intent_errors.json", '[' + tested("hi", "greet", "leave") + ']');
    EXPECT_THAT(refusal({"score", "d", "--predictions", "results"}),
                HasSubstr("intent_errors.json"));
}

TEST_F(Scoring, SaysHowItDoesWithoutTheRowsThatAreAlsoInTrain) {
    json({"import", folder.write("train.csv", "text,intent\nHi!,greet\n"),
          folder.write("holdout.csv", four), "--name", "d"});
    folder.write("p", "text,predicted\nhi,greet\nhello,greet\nbye,greet\nsing,greet\n");
    const auto leakage = json({"score", "d", "--predictions", "p"})["leakage"];
    EXPECT_EQ(leakage["rows"], 1);
    EXPECT_NEAR(leakage["score_without"], 1.0 / 3, 1e-9);
    EXPECT_THAT(run({"gate", "latest", "--baseline", "p"}).output, HasSubstr("also in train"));
}

TEST_F(Scoring, AGateRefusesABaselineThatItCannotCompare) {
    gold("gold.csv", four);
    intentAccuracy(four);
    folder.write("few.csv", "text,predicted\nhi,greet\n");
    EXPECT_THAT(refusal({"gate", "latest", "--baseline", "few.csv"}), HasSubstr("1 of"));
    folder.write("old.csv", "text,predicted\nhi,welcome\nhello,welcome\nbye,leave\nsing,other\n");
    EXPECT_THAT(refusal({"gate", "latest", "--baseline", "old.csv"}), HasSubstr("welcome"));
    EXPECT_THAT(refusal({"gate", "latest", "--baseline", "latest", "--max-drop", "1"}),
                HasSubstr("1%"));
}

TEST_F(Scoring, AGateFailsAModelThatStopsGivingSlots) {
    gold("gold.yml", "nlu:\n- intent: fly\n  examples: |\n    - to [Rome](city)\n");
    intentAccuracy("text,predicted\nto Rome,fly\n");
    EXPECT_EQ(run({"gate", "latest", "--baseline", "gold.yml", "--max-drop", "0.01"}).status, 1);
}

TEST_F(Scoring, AThresholdIsNotSuggestedFromAnotherModelsDevRun) {
    std::string rows = "text,intent,split,confidence\n";
    for (int row = 0; row < 200; ++row)
        rows += fmt::format("row {},i{},{},0.9\n", row, row % 2, row < 100 ? "dev" : "test");
    json({"import", folder.write("rows.csv", rows), "--name", "d"});
    const std::string own = json({"score", "d", "--predictions", folder.write("ours-dev.csv", rows),
                                  "--split", "dev"})["run"];
    const std::string scored =
        json({"score", "d", "--predictions", folder.write("ours-test.csv", rows)})["run"];
    json({"score", "d", "--predictions",
          folder.write("theirs-dev.csv", "text,intent,confidence\nrow 0,i1,0.1\n"), "--split",
          "dev"});
    EXPECT_EQ(json({"threshold", scored})["dev_run"], own);
}

TEST_F(Scoring, ATrainedModelKeepsItsBestGuessUnderAnyThreshold) {
    json({"import", writeToyFile(folder), folder.write("test.csv", "text,intent\nqq zz,none\n"),
          "--name", "d", "--out-of-scope", "none"});
    EXPECT_EQ(json({"train", "d", "--epochs", "1"})["threshold"], 0.5);
    EXPECT_EQ(json({"threshold", "latest", "--at", "0"})["segments"]["all"]["answered"], 1);
    json({"threshold", "latest", "--at", "1", "--apply"});
    json({"model", "save", "latest", "--output", "model"});
    for (const char* model : {"latest", "model"})
        EXPECT_EQ(json({"predict", model, "qq zz"})["intent"], "none");
    for (const auto& file : std::filesystem::directory_iterator(folder / "model"))
        EXPECT_EQ(readFile(file).find(folder.path().string()), std::string::npos) << file;
}

TEST_F(Scoring, VendorsGetTheirPublishedScoresAtEveryThreshold) {
    TAILSCOPE_NEEDS_CORPORA();
    for (const std::string bot : {"sofmattress", "curekart"}) {
        EXPECT_EQ(run({"fetch", "hint3-" + bot}).status, 0);
        for (const char* vendor : {"bert", "dialogflow", "haptik", "luis", "rasa"}) {
            const std::string name = fmt::format("{}_{}.csv", vendor, bot);
            const std::vector<std::string> lines = readLines(expectedAnswers() / "hint3" / name);
            ASSERT_EQ(lines.size(), 10U);
            for (const std::string& line : lines | std::views::drop(1)) {
                SCOPED_TRACE(name);
                SCOPED_TRACE(line);
                const auto published = nlohmann::json::parse('[' + line + ']');
                const auto scores = json({"score", "hint3-" + bot, "--predictions",
                                          corpora() / "hint3/predictions" / name, "--threshold",
                                          published[0].dump()})["metrics"]["test"]["all"];
                for (const auto& [key, column] : {std::pair("intent_accuracy", 1),
                                                  {"in_scope_accuracy", 3},
                                                  {"out_of_scope_recall", 4}})
                    EXPECT_NEAR(scores.at(key), published[column], 1e-9) << key;
            }
        }
    }
}

}  // namespace
}  // namespace tailscope::test
