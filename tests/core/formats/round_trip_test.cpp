// Properties over generated rows. CTest fixes the seed; RC_PARAMS="max_success=5000" tries more.

#include <rapidcheck.h>

#include "core/io/json/json_text.h"
#include "tests/core/formats/reading.h"

namespace tailscope::test {
namespace {

using RoundTrip = FormatTest;
using Pieces = std::vector<std::string>;

std::size_t below(std::size_t bound) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bound));
}

/// Whatever means something to one of the formats, and scripts with awkward lengths.
const Pieces awkward{"a",  "Zoe",  "7",  " ",    "  ",     ",",      ";",      "\t",      "|",
                     "\"", "'",    "\n", "\r",   "\r\n",   "=",      "-",      "@",       "#",
                     "\\", "{",    "[",  "null", "text",   "Total",  "sep=",   "O",       "é",
                     "İ",  "上海", "🎵", "गाना", "\u00a0", "\u2028", "\ufeff", "e\u0301", "\x01"};

std::string anyText() {
    std::string text;
    for (std::size_t left = below(6); left > 0; --left) text += awkward[below(awkward.size())];
    return text;
}

std::string filledText() {
    const std::string text = anyText();
    return trimmed(text).empty() ? text + "x" : text;
}

std::string anyExtra() {
    const Pieces keys{"note",  "Owner", "category", "count", "Segment",
                      "extra", "=x",    "a;b",      " ",     ""};
    const Pieces values{"", "", R"([1,{"a":null}])", R"("words")", "{}", R"({"n":1.5})"};
    if (below(2) == 0) return values[below(values.size())];
    std::string json;
    for (std::size_t at = below(keys.size()), left = 1 + below(3); left > 0; --left, at += 3) {
        appendJsonString(json += json.empty() ? "{" : ",", keys[at % keys.size()]);
        json += Pieces{R"(:"")", R"(:"-1")", R"(:" a,\"b\"\n")", R"(:"é")"}[below(4)];
    }
    return json + "}";
}

Example anyRow(std::size_t number) {
    Example row{
        .id = anyText() + "/" + std::to_string(number),
        .text = filledText(),
        .intent = anyText(),
        .split = allSplits.at(below(3)),
        .count = below(2) == 0 ? 1 : static_cast<std::int64_t>(1 + below(1'000'000'000'000)),
        .program = anyText(),
        .extra = anyExtra()};
    row.segment = static_cast<Segment>(below(row.split == Split::Test ? 5 : 4));
    const std::size_t length = codePointCount(row.text);
    for (std::size_t left = below(3); left > 0; --left) {
        const std::size_t start = below(length);
        const std::size_t end = start + 1 + below(length - start);
        row.slots.push_back(
            {cleanLabel(filledText()) + "x",
             {*byteOffsetOfCodePoint(row.text, start), *byteOffsetOfCodePoint(row.text, end)},
             anyExtra()});
    }
    cleanLabels(row);
    for (std::size_t left = below(3); left > 0; --left)
        row.context.push_back({anyText(), anyText()});
    return row;
}

TEST_F(RoundTrip, IsTheIdentityForFiles) {
    for (const std::string format : {"jsonl", "csv", "tsv", "conll"}) {
        EXPECT_TRUE(rc::check(format, [&] {
            std::vector<Example> rows;
            for (std::size_t left = 1 + below(6); left > 0; --left) rows.push_back(anyRow(left));
            const std::string bytes = written(rows, format);
            RC_LOG() << bytes;
            RC_ASSERT(read(bytes) == rows);
        }));
    }
}

TEST_F(RoundTrip, KeepsWordsAndSlotValuesInSeq) {
    const auto unspaced = [](std::string_view text) {
        std::string letters;
        for (const Span& word : splitOnSpace(text)) letters += word.of(text);
        return letters;
    };
    EXPECT_TRUE(rc::check([&] {
        Example row{.text = "x", .intent = "intent"};
        for (std::size_t left = below(5); left > 0; --left) {
            const std::size_t begin = row.text.size();
            row.text += filledText();
            if (below(2) == 0)
                row.slots.push_back({below(2) == 0 ? "a" : "b", {begin, row.text.size()}});
        }
        cleanLabels(row);
        writeExamples({.examples = {row}}, {.format = "seq"}, folder / "out");
        const Example back = readPath(folder / "out").examples.at(0);
        RC_ASSERT(unspaced(back.text) == unspaced(row.text));
        RC_ASSERT(back.slots.size() == row.slots.size());
        for (std::size_t at = 0; at < row.slots.size(); ++at) {
            RC_ASSERT(back.slots[at].label == row.slots[at].label);
            RC_ASSERT(unspaced(back.slots[at].span.of(back.text)) ==
                      unspaced(row.slots[at].span.of(row.text)));
        }
    }));
}

TEST_F(RoundTrip, ADamagedFileIsReadOrRefusedByName) {
    EXPECT_TRUE(rc::check([&] {
        std::string bytes =
            written({anyRow(1), anyRow(2)}, Pieces{"jsonl", "csv", "tsv", "conll"}[below(4)]);
        for (std::size_t left = 1 + below(3); left > 0; --left) {
            bytes.replace(below(bytes.size()), below(4), anyText());
        }
        RC_LOG() << bytes;
        const std::string refusal = refusalOf(bytes);
        RC_ASSERT(refusal.empty() || refusal.starts_with((folder / "rows").string()));
        RC_ASSERT(!firstInvalidUtf8(refusal));
    }));
}

}  // namespace
}  // namespace tailscope::test
