// Any bytes are read or refused and what is read is a sound row that an export
// gives back. The program's name says which format is asked for: conll_fuzz, or detect_fuzz
// for none. A line "@@ NAME" starts a further file, for folders and the parts of a workbook.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <sstream>

#include "core/formats/format.h"

namespace {

using namespace tailscope;
using Files = std::vector<std::pair<std::filesystem::path, std::string>>;

std::string target;

void require(bool holds) {
    if (!holds) std::abort();
}

Files filesOf(std::string_view input) {
    Files files{{"in/rows", ""}};
    while (!input.empty()) {
        const std::string_view line =
            input.substr(0, std::min(input.find('\n'), input.size() - 1) + 1);
        input.remove_prefix(line.size());
        const std::string_view name = line.starts_with("@@ ") ? trimmed(line.substr(3)) : "";
        const bool hasNul = name.find('\0') != std::string_view::npos;  // No real file name has.
        if (name.empty() || name.starts_with('/') || hasNul || firstInvalidUtf8(name)) {
            files.back().second += line;
        } else {
            files.emplace_back(std::filesystem::path("in") / name, "");
        }
    }
    if (files.size() > 1 && files[0].second.empty()) files.erase(files.begin());
    return files;
}

std::vector<Example> readInput(std::string_view input, bool predictions) {
    const Files files = filesOf(input);
    FileTree tree = FileTree::inMemory(files);
    const ReadOptions options{.format = target == "detect" ? "" : target,
                              .predictions = predictions};
    return readExamples(tree, {files[0].first == "in/rows" ? "in/rows" : "in"}, options).examples;
}

void checkRows(const std::vector<Example>& examples) {
    for (const Example& row : examples) {
        require(!firstInvalidUtf8(row.text) && !firstInvalidUtf8(row.intent));
        for (const Slot& slot : row.slots) {
            require(slot.span.begin < slot.span.end && slot.span.end <= row.text.size());
            require(!firstInvalidUtf8(slot.span.of(row.text)));
        }
    }
    std::ostringstream output;
    writeExamples({.examples = examples}, {.format = target == "conll" ? "conll" : "jsonl"},
                  output);
    FileTree tree = FileTree::inMemory({{"again", output.str()}});
    const std::vector<Example> again = readExamples(tree, {"again"}, {}).examples;
    require(std::ranges::equal(examples, again, [](const Example& one, const Example& other) {
        return one.text == other.text && one.intent == other.intent &&
               one.slots.size() == other.slots.size();
    }));
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerInitialize(int*, char*** arguments) {
    target = std::filesystem::path((*arguments)[0]).filename().string();
    target.erase(target.rfind("_fuzz"));
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string input(data, data + size);
    const bool predictions = size % 4 == 0 || target == "rasa-results";
    std::vector<Example> examples;
    try {
        examples = readInput(input, predictions);
    } catch (const InputError&) {
        return 0;
    }
    if (!predictions && !examples.empty()) checkRows(examples);
    return 0;
}
