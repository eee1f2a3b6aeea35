#include "core/io/json/json_view.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/io/json/json_text.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

TEST(JsonIndex, KeepsEachValueAsItIsWritten) {
    const JsonDocument json(R"( {"a" : [1.50,-2e1 , "]\"", {}], "b":"\u00e9"} 7[])",
                            JsonScope::AllValues);
    std::vector<std::string_view> items;
    for (const JsonView item : json.root()["a"].items()) items.push_back(item.raw());
    EXPECT_THAT(items, ::testing::ElementsAre("1.50", "-2e1", R"("]\"")", "{}"));
    EXPECT_EQ(json.root()["b"].text(), "é");
    EXPECT_FALSE(json.root()["c"].exists());
    ASSERT_EQ(json.roots().size(), 3U);
    EXPECT_EQ(json.roots()[1].raw(), "7");
    EXPECT_EQ(json.roots()[2].raw(), "[]");
    for (const char* text : {"1.5", "1.5 ", "1.5-"}) {
        const JsonDocument number(text, JsonScope::FirstValue);
        EXPECT_EQ(number.root().raw(), "1.5") << text;
    }
}

TEST(JsonIndex, OutlinesTheTextBeforeAnError) {
    const JsonDocument json(R"({"a": [[1], [2], [3], [4]], "b": {"c": "d", "e": "f)",
                            JsonScope::Outline);
    EXPECT_EQ(json.root()["a"].items().size(), 2U);
    EXPECT_EQ(json.root()["a"].first().raw(), "[1]");
    EXPECT_EQ(json.root()["b"]["c"].text(), "d");
    EXPECT_FALSE(json.root()["b"]["e"].exists());
    EXPECT_THAT([&] { json.check(); }, refusedWith("ends too soon"));
}

TEST(JsonText, KeepsTheTypesOfNumbers) {
    const char* text = "[0,-1,1.0,18446744073709551615]";
    EXPECT_EQ(parseJson(text).dump(), text);
    EXPECT_TRUE(parseJson("3").is_number_unsigned());
    EXPECT_EQ(parseJson("[100000000000000000000]").dump(), "[1e+20]");
}

TEST(JsonText, NestsUpToTheLimit) {
    const std::string deepest = std::string(500, '[') + std::string(500, ']');
    EXPECT_EQ(parseJson(deepest).dump(), deepest);
    EXPECT_THAT([&] { parseJson('[' + deepest + ']'); }, refusedWith("more than 500 deep"));
}

}  // namespace
}  // namespace tailscope::test
