#include "core/io/encoding.h"

#include <tuple>

#include "core/io/limits.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Encoding = FormatTest;

std::string utf16(std::u16string_view text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
        bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
    }
    return bytes;
}

TEST_F(Encoding, ReadsUtf16ByItsMarkOrItsName) {
    for (const bool bigEndian : {false, true}) {
        const std::string name = bigEndian ? "UTF-16BE" : "UTF-16LE";
        const TextFile file = decodeText("f", utf16(u"\ufefftext\r\nplay 上海 🎵", bigEndian));
        EXPECT_EQ(file.text, "text\r\nplay 上海 🎵");
        EXPECT_EQ(file.encoding, name);
        const std::string bare = utf16(u"text\nhi", bigEndian);
        EXPECT_THAT(refusalOf(bare), HasSubstr("--encoding"));
        EXPECT_EQ(decodeText("f", bare, name).text, "text\nhi");
    }
}

TEST_F(Encoding, ConvertsTextLongerThanItsBuffer) {
    const TextFile file = decodeText("f", utf16(u"\ufeff" + std::u16string(200'000, u'上'), false));
    EXPECT_EQ(file.text.size(), 600'000);
    EXPECT_EQ(codePointCount(file.text), 200'000);
}

TEST_F(Encoding, IsNeverGuessed) {
    for (const auto& [name, bytes, text] : {std::tuple("windows-1252", "Gr\xfc\xdf", "Grüß"),
                                            {"windows-1250", "zap\xb3\x61\xe6", "zapłać"},
                                            {"cp1251", "\xef\xf0\xe8\xe2\xe5\xf2", "привет"}}) {
        const std::string file = std::string("text,intent\n") + bytes + ",a\n";
        options.encoding.clear();
        EXPECT_THAT(refusalOf(file), ::testing::AllOf(HasSubstr("line 2: this is not valid UTF-8"),
                                                      HasSubstr("--encoding")));
        options.encoding = name;
        EXPECT_THAT(read(file), are({example(text, "a")}));
    }
}

TEST_F(Encoding, RefusesBrokenAndMixedText) {
    EXPECT_THAT(refusalOf("text\ncafé\nT\xfcr\n"), HasSubstr("line 3: this is not valid UTF-8"));
    EXPECT_THAT(refusalOf(utf16(u"\ufefftext\nab", false) + "c"),
                HasSubstr("line 2: this is not valid UTF-16LE"));
    EXPECT_THAT(refusalOf(std::string("text\nhi\0\n", 9)), HasSubstr("line 2: there is a NUL"));
    options.encoding = "klingon";
    EXPECT_THAT(refusalOf("text\nhi\n"), HasSubstr("Unknown encoding 'klingon'"));
}

TEST_F(Encoding, RefusesAFileBeyondTheLimitUnread) {
    const auto file = folder.write("huge.csv", "text\n");
    std::filesystem::resize_file(file, limits::fileBytes + 1);
    EXPECT_THAT(refusalOfPath(file), HasSubstr("limit of 2 GB"));
}

TEST_F(Encoding, ReadsLinesWithAnyEnd) {
    EXPECT_THAT(readLines(folder.write("f", "\ufeffone\r\ntwo\r\rfour\nfive\n")),
                ElementsAre("one", "two", "", "four", "five"));
}

}  // namespace
}  // namespace tailscope::test
