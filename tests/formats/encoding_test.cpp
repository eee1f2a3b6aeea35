#include "core/formats/encoding.h"

#include "core/formats/limits.h"
#include "tests/formats/reading.h"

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

TEST_F(Encoding, ReadsUtf16WithOrWithoutAMark) {
    for (const bool bigEndian : {false, true}) {
        for (const std::u16string mark : {u"", u"\ufeff"}) {
            const TextFile file = decodeText("f", utf16(mark + u"text\r\nplay 上海 🎵", bigEndian));
            EXPECT_EQ(file.text, "text\r\nplay 上海 🎵");
            EXPECT_EQ(file.encoding, bigEndian ? "UTF-16BE" : "UTF-16LE");
        }
    }
}

TEST_F(Encoding, ConvertsTextLongerThanItsBuffer) {
    const TextFile file = decodeText("f", utf16(u"\ufeff" + std::u16string(200'000, u'上'), false));
    EXPECT_EQ(file.text.size(), 600'000);
    EXPECT_EQ(codePointCount(file.text), 200'000);
}

TEST_F(Encoding, WarnsOfWindows1252) {
    EXPECT_EQ(decodeText("f", "a\nit\x92s 5 \x80, Gr\xfc\xdf", {}, task()).text,
              "a\nit’s 5 €, Grüß");
    EXPECT_THAT(warnings, HasSubstr("Windows-1252. If line 2"));
}

TEST_F(Encoding, DoesNotTakeOtherCodePagesForWindows1252) {
    const std::string russian = "text,intent\n\xef\xf0\xe8\xe2\xe5\xf2,greet\n";
    EXPECT_THAT(refusalOf(russian), HasSubstr("line 2: this is not valid UTF-8"));
    options.encoding = "cp1251";
    EXPECT_THAT(read(russian), are({example("привет", "greet")}));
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
