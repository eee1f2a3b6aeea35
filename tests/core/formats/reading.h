#pragma once

#include <sstream>

#include "core/formats/formats.h"
#include "tests/support/support.h"

namespace tailscope::test {

/// A folder to write files in, and the warnings of what was last read or written.
class FormatTest : public ::testing::Test {
protected:
    Task task() {
        warnings.clear();
        return {.onWarning = [this](const std::string& warning) { warnings += warning + '\n'; }};
    }

    ReadResult readPath(const std::filesystem::path& path) {
        return readExamples({path}, options, task());
    }

    /// The file's name says nothing of its format or split.
    std::vector<Example> read(std::string_view bytes) {
        return readPath(folder.write("rows", bytes)).examples;
    }

    /// The message of the InputError; empty if there is none.
    std::string refusalOfPath(const std::filesystem::path& path) {
        try {
            readPath(path);
        } catch (const InputError& error) {
            return error.what();
        }
        return {};
    }

    std::string refusalOf(std::string_view bytes) {
        return refusalOfPath(folder.write("rows", bytes));
    }

    std::string written(std::vector<Example> examples, const std::string& format) {
        std::ostringstream output;
        writeExamples({.examples = std::move(examples)}, {.format = format}, output, task());
        return output.str();
    }

    TemporaryFolder folder;
    ReadOptions options;
    std::string warnings;
};

/// A row as the native format shows it, so that a failed comparison can be read.
inline std::vector<std::string> asLines(const std::vector<Example>& examples) {
    std::vector<std::string> lines;
    for (const Example& row : examples) {
        std::ostringstream output;
        writeExamples({.examples = {row}}, {.format = "jsonl"}, output);
        lines.push_back(output.str());
    }
    return lines;
}

MATCHER_P(areRows, expected, "are " + ::testing::PrintToString(asLines(expected))) {
    *result_listener << "which are " << ::testing::PrintToString(asLines(arg));
    return arg == expected;
}

inline auto are(std::vector<Example> expected) {
    return areRows(std::move(expected));
}

}  // namespace tailscope::test
