// Input beyond the limits is refused by name, in a process that may take little time and memory.

#include "core/io/limits.h"

#include <cstdlib>
#include <fstream>
#include <iostream>

#include <sys/resource.h>
#include <unistd.h>

#include "tests/core/formats/reading.h"
#include "tests/core/formats/tabular/workbook.h"

namespace tailscope::test {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    result.reserve(text.size() * times);
    for (; times > 0; --times) result += text;
    return result;
}

class Limits : public FormatTest {
protected:
    void expectRefusal(const std::string& bytes, const char* message) {
        const auto path = folder.write("rows", bytes);
        EXPECT_EXIT(refuseUnderCaps(path), ::testing::ExitedWithCode(0), message);
    }

private:
    /// 300 MB beyond what the process has, and five seconds of the processor.
    [[noreturn]] void refuseUnderCaps(const std::filesystem::path& path) {
#ifndef __SANITIZE_ADDRESS__  // The sanitizer needs more of both.
        rlim_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        const rlim_t bytes = pages * static_cast<rlim_t>(::getpagesize()) + 300'000'000;
        const rlimit memory{bytes, bytes};
        const rlimit seconds{5, 5};
        if (::setrlimit(RLIMIT_AS, &memory) != 0 || ::setrlimit(RLIMIT_CPU, &seconds) != 0)
            std::_Exit(1);
#endif
        std::cerr << refusalOfPath(path);
        std::_Exit(0);
    }
};

TEST_F(Limits, OfArchives) {
    const std::string bomb(limits::bytesAtAnyRatio + 1, 'a');
    expectRefusal(zipped({{"a.csv", bomb}}), "over 200 times its size");
    expectRefusal(gzipped(bomb), "over 200 times its size");
}

TEST_F(Limits, OfJson) {
    for (const std::string start :
         {"[", R"({"luis_schema_version": "7", "utterances": )", R"({"text": "a", "x": )"}) {
        expectRefusal(start + repeated("[", 1'000'000), "nested more than 500 deep");
    }
    expectRefusal(R"({"text": "a", "x": [)" + repeated("0,", 20'000'000) + "0]}",
                  "larger than 10 MB");
}

TEST_F(Limits, OfCellsAndRows) {
    expectRefusal("text,intent\n" + repeated("a", 100'001) + ",b\n",
                  "line 2: .* 100,000 characters");
    expectRefusal("text,intent,note\na,b," + repeated("c", 11'000'000),
                  "line 2: a cell is larger than 10 MB");
    expectRefusal("text,intent\na,b" + repeated(",", 5'000'000), "line 2: .* 20,000 cells");
    expectRefusal(repeated("a\tO\n", 200'000), "100,000 characters");
    expectRefusal("text,intent\n" + repeated("\n", 5'000'000), "has no rows");
}

TEST_F(Limits, OfWorkbooks) {
    const std::string header = sheetRow({"text", "intent"});
    const std::string longText = "<si><t>" + repeated("a", 30'000) + "</t></si>";
    expectRefusal(
        workbook({{"A", header + repeated("<row><c t='s'><v>0</v></c></row>", 100'000)}}, longText),
        "when unpacked");
    expectRefusal(
        workbook({{"A", header + repeated("<row><c r='XFD1'><v>1</v></c></row>", 100'000)}}),
        "when unpacked");
    expectRefusal(workbook({{"A", header + "<row><c r='ZZZZZZZZZZZZZZZZ1'/></row>"}}),
                  "20,000 cells");
    expectRefusal(workbook({{"A", header + sheetRow({repeated("a", 500'000)})}}),
                  "100,000 characters");
    expectRefusal(workbook({{"A", repeated("<a>", 100'000)}}), "nested more than 500 deep");
    expectRefusal(workbook({{"A", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}}), "document type");
}

}  // namespace
}  // namespace tailscope::test
