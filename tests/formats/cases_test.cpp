// The awkward files in inputs/, each with its right result in inputs/cases.json.

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/json.h"
#include "tests/formats/reading.h"
#include "tests/support/packing.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using Cases = FormatTest;

TEST_F(Cases, AreReadRightOrRefused) {
    const std::filesystem::path inputs = sourcePath("tests/formats/inputs");
    int held = 0;
    for (const Json& item : Json::parse(readFile(inputs / "cases.json"))) {
        const auto file = inputs / item.at("file").get<std::string>();
        SCOPED_TRACE(file.string());
        if (file.extension() != ".csv" && file.extension() != ".jsonl") {
            if (file.extension() == ".yml") continue;
            EXPECT_THAT(refusalOfPath(file), HasSubstr(file.string()));
            continue;
        }
        ++held;
        if (item.contains("refused_naming")) {
            EXPECT_THAT(refusalOfPath(file),
                        HasSubstr(", line " + item.at("refused_naming").get<std::string>() + ":"));
            continue;
        }
        std::vector<Example> expected;
        for (const Json& row : item.at("examples")) {
            expected.push_back({.text = row.at("text"), .intent = row.at("intent")});
        }
        EXPECT_THAT(readPath(file).examples, are(expected));
    }
    EXPECT_EQ(held, 7);
    EXPECT_THAT(refusalOfPath(inputs / "keyword-planner.csv"), HasSubstr("line 3: no column"));
}

TEST_F(Cases, FormatsThatAreNotReadAreNamed) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"greet:\n  - hi, you\n  - hello\n", "YAML"},
        {"# intent = fly\nfly\tO\nhome\tB-city\n", "CoNLL"},
        {"text\tO\nmum\tB-contact\n", "CoNLL"},
        {"[{\"text\": \"hi\", \"intent\": \"greet\"}]", "JSON array"},
        {"{\n  \"text\": \"hi\",\n  \"intent\": \"greet\"\n}", "JSON document"},
        {"hi\t[IN:GREET hi ]\n", "TOP"},
        {"<?xml version=\"1.0\"?><rows/>", "XML"},
        {zipped({{"xl/workbook.xml", "<workbook/>"}}), "xlsx"},
        {"7z\xbc\xaf", "7-Zip"}};
    for (const auto& [bytes, name] : files) {
        EXPECT_THAT(refusalOf(bytes), ::testing::AllOf(HasSubstr(name), HasSubstr("not read yet")));
    }
}

TEST_F(Cases, RealFilesOfOtherFormatsAreNeverMisread) {
    TAILSCOPE_NEEDS_CORPORA();
    int files = 0;
    for (const char* name : {"formats", "hwu", "top", "wordfreq"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(corpora() / name)) {
            if (!entry.is_regular_file() || entry.path().parent_path().filename() == "src-tgt")
                continue;
            if (entry.path().parent_path().filename().string().starts_with("rasa")) continue;
            EXPECT_THAT(refusalOfPath(entry), HasSubstr(entry.path().string()));
            ++files;
        }
    }
    EXPECT_GT(files, 20);
}

}  // namespace
}  // namespace tailscope::test
