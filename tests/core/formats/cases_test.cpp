// The awkward files in inputs/, each with its right result in inputs/cases.json.

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/json.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using Cases = FormatTest;

TEST_F(Cases, AreReadRightOrRefused) {
    const std::filesystem::path inputs = sourcePath("tests/core/formats/inputs");
    const Json cases = Json::parse(readFile(inputs / "cases.json"));
    EXPECT_EQ(cases.size(), 13);
    for (const Json& item : cases) {
        const auto file = inputs / item.at("file").get<std::string>();
        SCOPED_TRACE(file.string());
        options.encoding = item.value("encoding", "");
        if (item.contains("refused_naming")) {
            EXPECT_THAT(refusalOfPath(file),
                        HasSubstr(", line " + item.at("refused_naming").get<std::string>() + ":"));
            continue;
        }
        Json rows;
        for (const std::string& line : asLines(readPath(file).examples)) {
            Json row = Json::parse(line);
            for (Json& slot : row["slots"]) slot.erase("extra");
            rows.push_back(
                {{"text", row["text"]}, {"intent", row["intent"]}, {"slots", row["slots"]}});
        }
        EXPECT_EQ(rows.dump(), item.at("examples").dump());
    }
    EXPECT_THAT(refusalOfPath(inputs / "keyword-planner.csv"), HasSubstr("line 3: no column"));
}

TEST_F(Cases, FormatsThatAreNotReadAreNamed) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"greet:\n  - hi, you\n  - hello\n", "YAML"},
        {"<?xml version=\"1.0\"?><rows/>", "XML"},
        {"<html>\n<p>hi,greet\n<p>yo,greet\n", "HTML"},
        {std::string("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0", 12), "rows is not a text file"},
        {"%PDF-1.4\n", "rows is not a text file"}};
    for (const auto& [bytes, name] : files) EXPECT_THAT(refusalOf(bytes), HasSubstr(name));
}

// The slots were counted apart, from the files' own marks.
TEST_F(Cases, RealFilesGiveTheirStatedRows) {
    TAILSCOPE_NEEDS_CORPORA();
    struct Expected {
        const char* path;
        const char* format;
        std::array<int, 3> rows;
        std::size_t intents;
        std::size_t slots;
    };
    for (const Expected& expected :
         std::vector<Expected>{{"formats/snips-json", "snips", {2'000, 100, 0}, 1, 4'595},
                               {"formats/hwu-csv", "hwu", {521, 0, 0}, 3, 354},
                               {"formats/massive", "massive", {11'514, 2'033, 2'974}, 60, 16'171},
                               {"formats/xsid", "conll", {0, 450, 750}, 16, 2'085},
                               {"formats/src-tgt", "smcalflow", {300, 0, 0}, 0, 0},
                               {"hwu", "json", {18'000, 2'571, 5'144}, 68, 0},
                               {"top/eval.tsv", "top", {0, 4'462, 0}, 15, 7'899}}) {
        SCOPED_TRACE(expected.path);
        // The SNIPS benchmark writes an emoji as two surrogates.
        options.encoding = expected.format == std::string_view("snips") ? "CESU-8" : "";
        const ReadResult result = readPath(corpora() / expected.path);
        std::array<int, 3> rows{};
        std::size_t slots = 0;
        for (const Example& row : result.examples) {
            ++rows.at(static_cast<std::size_t>(row.split));
            slots += row.slots.size();
        }
        EXPECT_EQ(result.sources.at(0).format, expected.format);
        EXPECT_EQ(rows, expected.rows);
        EXPECT_EQ(Dataset{.examples = result.examples}.intents().size(), expected.intents);
        EXPECT_EQ(slots, expected.slots);
    }
}

}  // namespace
}  // namespace tailscope::test
