#include "core/formats/logs/log.h"

#include <cstdlib>
#include <fmt/format.h>
#include <map>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/base/files.h"
#include "core/base/random.h"
#include "core/formats/tabular/volume_table.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using ::testing::HasSubstr;
using Counts = std::map<std::string, std::int64_t>;

Counts countsOf(const Log& log) {
    Counts counts;
    for (const auto& [text, utterance] : log.utterances) counts[text] = utterance.count;
    return counts;
}

/// For text below U+10000.
std::string inUtf16(std::string_view text, bool bigEndian) {
    std::string bytes = bigEndian ? "\xfe\xff" : "\xff\xfe";
    for (std::size_t at = 0; at < text.size();) {
        const char32_t letter = nextCodePoint(text, at);
        bytes += static_cast<char>(bigEndian ? letter >> 8 : letter);
        bytes += static_cast<char>(bigEndian ? letter : letter >> 8);
    }
    return bytes;
}

class Logs : public FormatTest {
protected:
    Log logOf(std::string_view bytes, std::size_t blockBytes = TextStream::usualBlockBytes) {
        return countLog({folder.write("log", bytes)}, options, task(), blockBytes);
    }
    Counts count(std::string_view bytes) { return countsOf(logOf(bytes)); }
};

TEST_F(Logs, EveryKindGivesTheSameCounts) {
    for (const char* bytes :
         {"Play  music\nstop\n\nplay music\n PLAY MUSIC",
          "text\nplay music\nplay music\nstop\nplay music\n",
          "Weekly report\n\nQuery;Hits\nplay music;2\nstop;1\nPlay music;\nTotal;4\n",
          "time,user input\n1,play music\n2,\"play\nmusic\"\n3,stop\ntime,user input\n4,play "
          "music\n5,\n",
          "play music\t3\nstop\t1\n", "      3 play music\n      1 stop\n",
          R"({"text": "play music", "count": 3}
                {"event": "start"}
                {"at": 5, "utterance": "stop"})"}) {
        EXPECT_EQ(count(bytes), (Counts{{"play music", 3}, {"stop", 1}})) << bytes;
    }
    EXPECT_THAT(warnings, HasSubstr("line 2: a row with no text was skipped"));
    EXPECT_DOUBLE_EQ(logOf("a\nb\na\na\n").largestShare(), 0.75);
}

TEST_F(Logs, ProseIsNotTakenForATable) {
    EXPECT_EQ(count("hello, question\n\"open\n2 tickets\ntotal\n2 tickets\n"),
              (Counts{{"hello, question", 1}, {"\"open", 1}, {"2 tickets", 2}, {"total", 1}}));
    EXPECT_EQ(count("text,count\nsum,5\ntotal,2\n"), (Counts{{"sum", 5}, {"total", 2}}));
}

TEST_F(Logs, KeepTheFirstSpellingAndTheLastIntent) {
    const Log log = logOf(R"({"text": " Hi", "intent": "bye"}
                             {"text": "HI", "intent": {"name": "greet", "confidence": 0.9}})");
    EXPECT_EQ(log.utterances.at("hi").spelling, "Hi");
    EXPECT_EQ(log.utterances.at("hi").intent, "greet");
}

TEST_F(Logs, RefusalsNameTheLineInAnyBlock) {
    std::string rows = "text,count\r\n";
    for (int row = 0; row < 2000; ++row) rows += "\"é\r\nb\",2\r\n";
    const auto reading = [this](const std::string& bytes) {
        return [this, bytes] { logOf(bytes, 64); };
    };
    EXPECT_THAT(reading(rows + "c,many\r\n"), refusedWith("line 4002: the count is 'many'"));
    EXPECT_THAT(reading(rows + "c,d,1\r\n"), refusedWith("line 4002: the row has 3 cells"));
    EXPECT_THAT(reading(rows + "\"c,1\r\nd,1\r\n"), refusedWith("line 4002: a quote opens"));
    EXPECT_THAT(reading(rows + "caf\xe9,1\r\n"), refusedWith("line 4002: this is not valid UTF-8"));
    EXPECT_THAT(reading("when,said\n1,hi\n2,bye\n"), refusedWith("--text-column"));
    EXPECT_THAT(reading(R"({"said": "hi"})"), refusedWith("--text-column"));
    EXPECT_THAT(reading(""), refusedWith("no utterances"));
    options.textColumn = "said";
    EXPECT_EQ(count("when,said\n1,hi\n2,hi\n"), (Counts{{"hi", 2}}));
}

TEST_F(Logs, AnotherEncodingIsRefusedAtItsLine) {
    std::string lines;
    for (int line = 0; line < 3000; ++line) lines += "hi\n";
    EXPECT_THAT([&] { logOf(lines + "caf\xe9\n", 64); },
                refusedWith("line 3001: this is not valid UTF-8"));
}

TEST_F(Logs, GzipIsReadAndMustBeWhole) {
    std::string lines;
    for (int line = 0; line < 50'000; ++line) lines += fmt::format("say {}\n", line % 20'000);
    const std::string path = folder.write("log", lines).string();
    // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor): gzip is the reference.
    ASSERT_EQ(std::system(fmt::format("gzip '{}'", path).c_str()), 0);
    const std::string packed = readFile(path + ".gz");
    EXPECT_EQ(count(packed), count(lines));
    EXPECT_THAT([&] { count(packed.substr(0, packed.size() / 2)); }, refusedWith("Copy it again"));
}

TEST_F(Logs, CountingReportsProgressAndStops) {
    std::string lines;
    for (int line = 0; line < 200'000; ++line) lines += "hello\n";
    const std::stop_source stop;
    double reached = 0;
    const Task stopsHalfWay{stop.get_token(), [&](const Progress& progress) {
                                if ((reached = progress.fraction.value_or(0)) > 0.5)
                                    stop.request_stop();
                            }};
    EXPECT_THROW(countLog({folder.write("log", lines)}, {}, stopsHalfWay, 4096), Stopped);
    EXPECT_LT(reached, 0.6);
}

TEST_F(Logs, OnlyWhatHasNoLabelsIsPlainlyOne) {
    EXPECT_TRUE(isPlainlyLog(folder.write("a.txt", "hi there\nbye\n"), {}));
    EXPECT_TRUE(isPlainlyLog(folder.write("b.csv", "query,count\nhi,2\n"), {}));
    EXPECT_FALSE(isPlainlyLog(folder.write("c.csv", "text,intent,count\nhi,greet,2\n"), {}));
    EXPECT_FALSE(isPlainlyLog(folder.write("d.txt", "hi there\tgreet\nbye now\tbye\n"), {}));
    EXPECT_FALSE(isPlainlyLog(folder.write("e.csv", "hi there\nbye\n"), {}));
}

RC_GTEST_FIXTURE_PROP(Logs, BlocksEncodingsAndLineEndsChangeNothing, ()) {
    // As a cell, and as it is counted. U+0A0D has both line ends for its bytes.
    const std::vector<std::pair<std::string, std::string>> cells{{"Hi", "hi"},
                                                                 {"\"a,\nb\"", "a, b"},
                                                                 {R"("say ""no""")", R"(say "no")"},
                                                                 {"STRAßE", "strasse"},
                                                                 {"上\u0a0d海", "上\u0a0d海"}};
    const std::string end = *rc::gen::element<std::string>("\n", "\r\n", "\r");
    Random random(*rc::gen::arbitrary<std::uint64_t>());
    std::string text = "text,count" + end;
    Counts expected;
    for (int row = 0; row < 600; ++row) {
        const auto& [cell, key] = cells[random.below(cells.size())];
        const auto times = static_cast<std::int64_t>(1 + random.below(9));
        text += fmt::format("{},{}{}", cell, times, end);
        expected[key] += times;
    }
    const std::string bytes =
        *rc::gen::element(text, "\ufeff" + text, inUtf16(text, false), inUtf16(text, true));
    RC_ASSERT(countsOf(logOf(bytes, *rc::gen::inRange<std::size_t>(1, 200))) == expected);
}

TEST_F(Logs, CheckEveryJsonRow) {
    const std::string first = "{\"text\": \"a\", \"at\": 1}\n";
    EXPECT_EQ(count(first + R"({"text": "a", "at": 123456789012345678901234567890})"),
              (Counts{{"a", 2}}));
    for (const auto& [row, message] : std::vector<std::pair<std::string, std::string>>{
             {R"({"text": "a", "at": 1,})", "this is not valid JSON"},
             {R"({"text": "a", "text": "b"})", "the key 'text' is there twice"},
             {R"({"text": "\u0000", "at": 1})", "a string holds a NUL"},
             {R"({"text": [1], "at": 1})", "'text' is '[1]'"},
             {"[1]", "this is not an object"},
             {R"({"text": "a", "at": )" + std::string(600, '[') + std::string(600, ']') + '}',
              "the JSON is nested more than 500"}}) {
        const std::string bytes = first + row;
        EXPECT_THAT([&] { count(bytes); }, refusedWith("line 2: " + message));
    }
}

TEST_F(Logs, MayStartWithABracket) {
    EXPECT_EQ(count("{laughs} hi\nbye {noise}\n"),
              (Counts{{"{laughs} hi", 1}, {"bye {noise}", 1}}));
    EXPECT_EQ(count("[noise] hi\n"), (Counts{{"[noise] hi", 1}}));
}

RC_GTEST_FIXTURE_PROP(Logs, FlatJsonCountsAsNestedJsonDoes, ()) {
    std::string flat;
    std::string nested;
    for (int row = 0; row < 20; ++row) {
        const std::string members =
            fmt::format(R"({{"at":1.5,{}"text": {} , "count":{})",
                        *rc::gen::element<std::string>("", " ", R"("x": "}",)"),
                        *rc::gen::element<std::string>(R"("a, b")", R"("A,  b")", R"("say \"no\"")",
                                                       R"("\u00e9")", "\"é\"", "12", "null"),
                        *rc::gen::element<std::string>("3", "3.0", "2e1", "\"4\"", "null"));
        flat += members + "}\n";
        nested += members + ", \"more\": {}}\n";
    }
    RC_ASSERT(count(flat) == count(nested));
}

class VolumeTables : public FormatTest {
protected:
    VolumeTable tableOf(std::string_view bytes) {
        return readVolumeTable(folder.write("volumes", bytes), {}, task());
    }
};

TEST_F(VolumeTables, KeywordPlannersExport) {
    const VolumeTable table =
        readVolumeTable(sourcePath("tests/core/formats/inputs/keyword-planner.csv"));
    EXPECT_EQ(table.byKeyword, (std::unordered_map<std::string, double>{
                                   {"youtube", 5e6}, {"supper", 33100}, {"olton", 266}}));
    EXPECT_EQ(table.find("YouTube!"), 5e6);
    EXPECT_EQ(table.find("south punta gorda heights"), std::nullopt);
}

TEST_F(VolumeTables, RangesBlanksAndZeros) {
    const VolumeTable table = tableOf(
        "Keyword\tAvg. monthly searches\tMin search volume\tMax search volume\n"
        "a\t\t100\t10000\nb\t\t0\t10\nc\t1K – 100K\nd\t0\ne\t\t\t\n");
    EXPECT_EQ(table.byKeyword, (std::unordered_map<std::string, double>{
                                   {"a", 1000}, {"b", 5}, {"c", 10000}, {"d", 0}}));
    EXPECT_EQ(tableOf("Oslo;7\nRome;0,5\n").find("oslo"), 7);
    EXPECT_EQ(tableOf("Oslo;7\nRome;2\nTotal;9\n").find("total"), std::nullopt);
    EXPECT_EQ(tableOf("Ort;Zahl\nRome;0,5\n").find("rome"), 0.5);
}

TEST_F(VolumeTables, RefusalsNameTheLine) {
    EXPECT_THAT([&] { tableOf("entity,volume\na,1\nb,lots\n"); },
                refusedWith("line 3: the volume is 'lots'"));
    EXPECT_THAT([&] { tableOf("entity,volume\na,1.200\n"); },
                refusedWith("line 2: the number '1.200'"));
    EXPECT_THAT([&] { tableOf("entity,volume\na,1,200\n"); },
                refusedWith("line 2: the row has 3 cells"));
    EXPECT_THAT([&] { tableOf("entity,volume\na,\n"); }, refusedWith("no entity has a volume"));
    EXPECT_THAT([&] { tableOf("oslo\nrome\n"); }, refusedWith("entity,volume"));
}

RC_GTEST_FIXTURE_PROP(VolumeTables, ANumberReadsTheSameHoweverItIsWritten, ()) {
    const int thousands = *rc::gen::inRange(1, 1000);
    const int units = *rc::gen::inRange(0, 1000);
    const std::string cell = fmt::format("{}{}{:03}{}", thousands,
                                         *rc::gen::element<std::string>("", ",", " ", "\u00a0"),
                                         units, *rc::gen::element<std::string>("", ".0"));
    const std::string text = fmt::format("Stats\n\nKeyword{0}Volume\nKöln{0}\"{1}\"\n",
                                         *rc::gen::element(',', ';', '\t'), cell);
    RC_ASSERT(tableOf(*rc::gen::element(text, inUtf16(text, false))).find("KÖLN").value_or(-1) ==
              1000 * thousands + units);
}

}  // namespace
}  // namespace tailscope::test
