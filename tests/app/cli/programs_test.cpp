#include <cmath>

#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

long share(const nlohmann::json& scores, const char* key) {
    return std::lround(scores[key].get<double>() * scores["n"].get<double>());
}

TEST_F(Cli, ConvertsProgramsWithNoWorkspace) {
    const std::string input =
        "cat '" + folder.write("in", "(f 1e3)\r\n(f  x3\n\n(Foo :b 1 :a 2)").string() + "' |";
    const Result forms = run({"program", "canonical"}, input);
    EXPECT_EQ(forms.status, 0);
    EXPECT_EQ(forms.output, "(f 1000.0)\n(f  x3\n\n(Foo :a 2.0 :b 1.0)\n");

    const Result graphs = run({"program", "dot"}, input);
    EXPECT_EQ(graphs.status, 2);
    EXPECT_THAT(graphs.errors, HasSubstr("Line 2, column 5: no let binds x3"));
    EXPECT_THAT(graphs.output, HasSubstr("n2 -> n0 [label=\"b\"]"));

    const auto graph =
        nlohmann::json::parse(run({"program", "json"}, "echo '(let (a 3L) (f a a))' |").output);
    EXPECT_EQ(graph["nodes"][0]["value"], 3);
    EXPECT_EQ(graph["edges"].size(), 2);
    EXPECT_FALSE(std::filesystem::exists(folder / "workspace.tailscope"));
}

TEST_F(Cli, ScoresOneProgramALine) {
    folder.write("test.src_tok", "__User today\n__User hi __Agent hello __User stop\n");
    json({"import", folder.write("test.tgt", "(Today)\n(Stop)\n"), "--name", "turns"});
    const auto scored =
        json({"score", "turns", "--predictions", folder.write("a.txt", "(Today)\n(Stop\n")});
    EXPECT_EQ(scored["metrics"]["test"]["all"]["exact_match"], 0.5);
    EXPECT_EQ(scored["errors"]["kinds"]["malformed"], 1);
    EXPECT_THAT(refusal({"score", "turns", "--predictions", folder.write("b.txt", "(Today)\n")}),
                HasSubstr("has 1 line and no ids"));
    EXPECT_THAT(refusal({"train", "turns"}), HasSubstr("no training rows with a program"));
}

TEST_F(Cli, ScoresThePublishedParserAsTheOfficialScorerDoes) {
    TAILSCOPE_NEEDS_CORPORA();
    json({"import", corpora() / "smcalflow/valid.dataflow_dialogues.jsonl.zip", "--name", "valid",
          "--split", "test"});
    const auto scored = json(
        {"score", "valid", "--predictions", corpora() / "smcalflow/valid.predictions.jsonl.gz"});
    const auto& all = scored["metrics"]["test"]["all"];
    EXPECT_EQ(all["n"], 13'496);
    EXPECT_EQ(share(all, "exact_match"), 11'196);
    EXPECT_EQ(share(all, "leaderboard"), 10'849);
    for (const auto& [function, right, n] : {std::tuple("FindManager", 153, 198),
                                             {"Tomorrow", 747, 888},
                                             {"DoNotConfirm", 128, 150},
                                             {"FenceAttendee", 151, 169},
                                             {"PlaceHasFeature", 143, 155}}) {
        EXPECT_EQ(scored["functions"][function]["n"], n) << function;
        EXPECT_EQ(share(scored["functions"][function], "exact_match"), right) << function;
    }
}

TEST_F(Cli, TreatsFunctionsAsSymbols) {
    TAILSCOPE_NEEDS_CORPORA();
    json({"fetch", "smcalflow-small"});
    for (const auto& [function, diluters] :
         {std::pair("DoNotConfirm", 629), {"FindManager", 27}, {"PlaceHasFeature", 0}}) {
        const auto all =
            json({"signal", "smcalflow-small", "--symbol", function, "--preset", "paper"})["curve"]
                .back();
        EXPECT_EQ(all["with_trigger"].get<int>() - all["with_both"].get<int>(), diluters)
            << function;
    }
    const auto symbols = json({"audit", "smcalflow-small"})["symbols"];
    const auto manager = std::ranges::find(symbols, "FindManager", [](const auto& each) {
        return each["symbol"].template get<std::string>();
    });
    ASSERT_NE(manager, symbols.end());
    EXPECT_THAT((*manager)["triggers"].dump(), HasSubstr("manager"));

    const auto head = json({"enrich", "smcalflow-small", "--name", "cut",
                            "--counts"})["splits"]["test"]["segments"]["head"];
    EXPECT_GT(head["examples"], 3 * head["distinct"].get<int>());
}

}  // namespace
}  // namespace tailscope::test
