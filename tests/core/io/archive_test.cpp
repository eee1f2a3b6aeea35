#include <ctime>
#include <fmt/format.h>

#include "core/formats/format.h"
#include "core/formats/logs/log.h"
#include "tests/core/formats/reading.h"
#include "tests/support/packing.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::SizeIs;
using Archives = FormatTest;

const std::string table = "text,intent\nhi,greet\n";

/// Overwrites the unpacked size in the zip's index and in its member's header.
std::string declaring(std::string zip, std::string_view size) {
    zip.replace(zip.rfind("PK\x01\x02") + 24, 4, size);
    return zip.replace(22, 4, size);
}

TEST_F(Archives, AreKnownByContent) {
    for (const std::string& bytes :
         {gzipped(table), gzipped("text,intent\n") + gzipped("hi,greet\n"), zipped({{"a", table}}),
          gzipped(zipped({{"a.csv", table}})), zipped({{"in/a.csv.gz", gzipped(table)}}),
          zipped({{"in.zip", zipped({{"Köln.csv", table}})}}), zipped({{"../../a.csv", table}})}) {
        EXPECT_THAT(read(bytes), are({example("hi", "greet")}));
        EXPECT_EQ(warnings, "");
    }
}

TEST_F(Archives, AZipIsAFolder) {
    const auto zip = folder.write("bot.zip", zipped({{"bot/test/seq.in", "a\n"},
                                                     {"bot/test/label.gz", gzipped("x\n")},
                                                     {"bot\\train.csv", table},
                                                     {"bot/domain.yml", "a: b"},
                                                     {"__MACOSX/bot/._train.csv", "junk"}}));
    EXPECT_THAT(readPath(zip).examples,
                are({example("hi", "greet"), example("a", "x", Split::Test)}));
    EXPECT_EQ(warnings, fmt::format("Not read from {}: domain.yml.\n", zip.string()));
    EXPECT_THAT(readPath(zip / "bot/train.csv").examples, SizeIs(1));
    EXPECT_THAT(refusalOfPath(zip / "bot/dev.csv"), HasSubstr("no file or folder"));
    EXPECT_THAT(refusalOf(zipped({{"a.csv", "text,count\na,x\n"}})),
                HasSubstr("rows/a.csv, line 2"));
}

TEST_F(Archives, AFolderGivesThoseThatAreNotUnpackedInIt) {
    folder.write("all/test.zip", zipped({{"a.csv", table}}));
    folder.write("all/train.csv", table);
    folder.write("all/train.csv.gz", gzipped(table));
    folder.write("all/model.pt", "PK\x03\x04");
    EXPECT_THAT(readPath(folder / "all").examples,
                are({example("hi", "greet"), example("hi", "greet", Split::Test)}));
    EXPECT_THAT(warnings, HasSubstr("model.pt and train.csv.gz"));
}

TEST_F(Archives, ATreeInMemoryHasOnlyItsOwnFiles) {
    FileTree files = FileTree::inMemory(
        {{"a.zip", zipped({{"x/1", "one"}, {"x/2", "two"}, {"x.y", ""}, {"z.csv", table}})},
         {"b.xlsx", zipped({{"xl/workbook.xml", "<w/>"}})}});
    EXPECT_THAT(files.list("."), ElementsAre("./a.zip", "./b.xlsx"));
    EXPECT_THAT(files.list("a.zip"), ElementsAre("a.zip/x", "a.zip/x.y", "a.zip/z.csv"));
    EXPECT_EQ(files.bytes("a.zip/x/2"), "two");
    EXPECT_FALSE(files.isFolder("b.xlsx"));
    EXPECT_EQ(files.bytes("b.xlsx/xl/workbook.xml"), "<w/>");
    EXPECT_FALSE(files.exists(folder.write("real.csv", table)));
    EXPECT_THAT(readExamples(files, {"a.zip"}, {}).examples, are({example("hi", "greet")}));
}

TEST_F(Archives, ThatCannotBeReadSayWhy) {
    const std::string zip = zipped({{"a.csv", table}});
    const std::string gzip = gzipped(table);
    std::string wrongSum = gzip;
    wrongSum[gzip.size() - 6] ^= 1;
    for (const std::string& bytes :
         {zip.substr(0, zip.size() - 30), declaring(zip, std::string("\5\0\0\0", 4)),
          gzip.substr(0, gzip.size() - 12), gzip.substr(0, 3), wrongSum}) {
        EXPECT_THAT(refusalOf(bytes), HasSubstr("rows is cut short or damaged"));
    }
    EXPECT_THAT(refusalOf(zipped({{"a.csv", table}}, "secret")), HasSubstr("is encrypted"));
    EXPECT_THAT(refusalOf(zipped({{"a.csv", table}, {"a.csv", table}})), HasSubstr("two files"));
    EXPECT_THAT(refusalOf(zipped({})), HasSubstr("rows"));
}

TEST_F(Archives, NestedWithoutEndAreRefused) {
    std::string zip = table;
    std::string gzip = table;
    for (int depth = 1; depth <= 30; ++depth) {
        zip = zipped({{"in.zip", zip}});
        gzip = gzipped(gzip);
        for (const std::string& bytes : {zip, gzip}) {
            EXPECT_EQ(refusalOf(bytes).find("nested more than 4") != std::string::npos, depth > 4)
                << depth;
        }
    }
}

TEST_F(Archives, ThatUnpackBeyondTheLimitsAreRefused) {
    EXPECT_THAT(refusalOf(declaring(zipped({{"a.csv", table}}), "\1\1\1\xf0")),
                HasSubstr("limit of 2 GB"));
    const std::string part = gzipped(std::string(4'000'000, 'a'));
    std::string bomb;
    for (int copy = 0; copy < 30; ++copy) bomb += part;
    EXPECT_THAT(refusalOf(bomb), HasSubstr("over 200 times its size"));
    EXPECT_THAT(refusalOf(zipped({{"a", bomb}})), HasSubstr("over 200 times its size"));
    EXPECT_THAT(FileTree::inMemory({{"a", bomb.substr(0, 10 * part.size())}}).bytes("a").size(),
                40'000'000);
}

TEST_F(Archives, OfManyFilesAreReadInOnePass) {
    const auto processorTimeFor = [&](int count) {
        std::vector<std::pair<std::string, std::string>> files;
        files.reserve(count);
        for (int file = count; file > 0; --file)
            files.emplace_back(fmt::format("{}.csv", file), table);
        const auto zip = folder.write(fmt::format("{}.zip", count), zipped(files));
        const std::clock_t start = std::clock();
        EXPECT_THAT(readPath(zip).examples, SizeIs(count));
        return std::clock() - start;
    };
    // A pass for each file would make this about a hundred times.
    const std::clock_t few = processorTimeFor(300);
    EXPECT_LT(processorTimeFor(3'000), 30 * few);
}

TEST_F(Archives, AZipOfOneFileStandsForIt) {
    const auto zip = folder.write("traffic.zip", zipped({{"june.log", "hi\nhi\nbye\n"}}));
    EXPECT_TRUE(isPlainlyLog(zip, {}));
    EXPECT_EQ(countLog({zip}, {}).traffic, 3);
    EXPECT_THAT(readLines(zip), ElementsAre("hi", "hi", "bye"));
    const auto two = folder.write("two.zip", zipped({{"a.log", "hi\n"}, {"b.log", "hi\n"}}));
    EXPECT_THAT([&] { countLog({two}, {}); }, refusedWith("just one file"));
}

}  // namespace
}  // namespace tailscope::test
