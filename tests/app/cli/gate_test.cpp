#include <fmt/format.h>

#include "core/base/files.h"
#include "tests/app/cli/cli.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;

/// A table of 120 rows, whose first `wrong` cancellations have another label.
std::string orders(const char* heading, int wrong) {
    std::string table = fmt::format("text,{},confidence\n", heading);
    for (int row = 0; row < 40; ++row) {
        const bool isWrong = row < wrong;
        table += fmt::format("cancel order {0},{1},{2}\nwhere is my parcel {0},track,0.9\n", row,
                             isWrong ? "track" : "cancel_order", isWrong ? 0.4 : 0.8);
        table += fmt::format("sing me song number {},other,0.9\n", row);
    }
    return table;
}

TEST_F(Cli, TheManualsExampleForCiPassesAndFails) {
    const std::filesystem::path example = sourcePath("docs/examples/ci");
    for (const char* name : {"gate.yml", "check.sh"})
        EXPECT_THAT(readFile(sourcePath("docs/guides/ci.md")), HasSubstr(readFile(example / name)));
    std::filesystem::copy(example, folder / "ci");
    json({"import", folder.write("nlu.csv", orders("intent", 0)), "--name", "nlu", "--split",
          "test"});
    json({"score", "nlu", "--predictions", folder.write("good.csv", orders("predicted", 1))});
    json({"predictions", "latest", "--output", "ci/baseline.jsonl"});
    folder.write("bad.csv", orders("predicted", 12));

    const auto check = [this](const char* predictions) {
        // The script takes the program's place, which is left as a comment.
        return run({}, fmt::format("PATH='{}':$PATH TMPDIR=. ci/check.sh nlu.csv {} >log 2>&1 #",
                                   programPath("").string(), predictions))
            .status;
    };
    EXPECT_EQ(check("good.csv"), 0) << readFile(folder / "log");
    EXPECT_THAT(readFile(folder / "gate.xml"), HasSubstr(R"(failures="0")"));
    EXPECT_EQ(check("bad.csv"), 1) << readFile(folder / "log");
    EXPECT_THAT(readFile(folder / "gate.xml"), HasSubstr(R"(failures="3")"));
    EXPECT_THAT(readFile(folder / "gate.md"), HasSubstr("fixes 0 rows and breaks 11"));
    EXPECT_THAT(readFile(folder / "report.html"), HasSubstr("cancel order 11"));
}

TEST_F(Cli, ScoresSlicesAndThresholdsOfATeamsModel) {
    const std::string gold = folder.write("nlu.csv", orders("intent", 0));
    json({"import", gold, "--name", "nlu", "--split", "test", "--out-of-scope", "other"});
    json({"slice", "add", "nlu", "short", "--max-words", "3"});
    const std::string before = json({"score", "nlu", "--predictions", gold})["run"];
    const auto after =
        json({"score", "nlu", "--predictions", folder.write("p.csv", orders("predicted", 10))});
    EXPECT_EQ(json({"show", after["run"]})["slices"]["short"]["semantic_accuracy"], 0.75);
    EXPECT_EQ(json({"compare", before, after["run"]})["slices"]["short"]["broken"], 10);

    const auto at = json({"threshold", after["run"], "--at", "0.5"})["segments"]["all"];
    EXPECT_DOUBLE_EQ(at["answered"], 70.0 / 120);
    EXPECT_EQ(at["accuracy"], 1.0);

    EXPECT_EQ(run({"gate", after["run"], "--baseline", before}).status, 1);
    EXPECT_EQ(run({"gate", after["run"], "--baseline", before, "--max-drop", "0.1"}).status, 0);
    EXPECT_THAT(refusal({"gate", after["run"], "--baseline", "lost.jsonl"}), HasSubstr("no file"));
}

}  // namespace
}  // namespace tailscope::test
