#include "core/learn/nn/subwords/tokenizer.h"

#include <ctime>
#include <fmt/format.h>

#include <rapidcheck.h>

#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using Files = std::vector<std::pair<std::string, std::string>>;

std::unique_ptr<Tokenizer> loadFrom(const Files& files) {
    const TemporaryFolder folder;
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
    return Tokenizer::load(folder.path());
}

/// "ID:TEXT|ID:TEXT|".
std::string shown(const Files& files, std::string_view text) {
    std::string result;
    for (const auto& [id, span] : loadFrom(files)->cut(text)) {
        result += fmt::format("{}:{}|", id, span.of(text));
    }
    return result;
}

Files with(Files files, const std::string& name, const std::string& bytes) {
    files.emplace_back(name, bytes);
    return files;
}

Files wordPiece() {
    return {
        {"vocab.txt", "[UNK]\r\n[CLS]\n[SEP]\n[MASK]\nplay\n##ing\ncafe\n!\n東\na\n##a\nPlay\n"}};
}

Files byteBpe() {
    return {{"vocab.json", R"({"<s>": 0, "</s>": 1, "a": 2, "b": 3, "Ġ": 4, "ab": 5, "Ġab": 6,
                               "aa": 7, "Ã": 8, "©": 9, "'": 10, "s": 11, "'s": 12})"},
            {"merges.txt", "#version: 0.2\na b\nĠ ab\na a\n' s\n"}};
}

Files unigram() {
    return {{"tokenizer.json", R"({
        "truncation": {"max_length": 2},
        "added_tokens": [{"id": 7, "content": "<mask>", "lstrip": true, "normalized": false},
                         {"id": 8, "content": "BB", "single_word": true, "normalized": true}],
        "normalizer": {"type": "Sequence", "normalizers": [
            {"type": "NFKD"}, {"type": "StripAccents"}, {"type": "Lowercase"}]},
        "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
            {"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁"}]},
        "model": {"type": "Unigram", "unk_id": 0, "vocab": [["<unk>", 0], ["▁", -1], ["a", -3],
            ["b", -3], ["▁ab", -9], ["▁a", -2], ["fi", -1]]}})"}};
}

/// A SentencePiece model of six pieces, each with a score of -1 and with no table of characters.
std::string sentencePieceModel() {
    std::string bytes;
    const auto field = [](char tag, const std::string& value) {
        return std::string{tag, static_cast<char>(value.size())} + value;
    };
    for (const std::string piece : {"<unk>", "<s>", "</s>", "▁", "a", "▁a"}) {
        bytes += field('\x0a', field('\x0a', piece) + std::string("\x15\0\0\x80\xbf", 5));
    }
    return bytes + field('\x1a', "");
}

TEST(WordPiece, TakesTheLongestPieces) {
    EXPECT_EQ(shown(wordPiece(), " Playing CAFÉ!東京 playx"),
              "4:Play|5:ing|6:CAFÉ|7:!|8:東|0:京|0:playx|");
    EXPECT_EQ(shown(wordPiece(), "a[MASK]pl\u00aday"), "9:a|3:[MASK]|4:pl\u00aday|");
    EXPECT_EQ(loadFrom(wordPiece())->cut(std::string(100, 'a')).size(), 100);
    EXPECT_THAT(loadFrom(wordPiece())->cut(std::string(101, 'a')), ElementsAre(Piece{0, {0, 101}}));
    EXPECT_THAT(loadFrom(wordPiece())->opening(), ElementsAre(1));
    EXPECT_THAT(loadFrom(wordPiece())->closing(), ElementsAre(2));
}

TEST(WordPiece, FollowsTheSettingsBesideIt) {
    EXPECT_EQ(shown(with(wordPiece(), "tokenizer_config.json", R"({"do_lower_case": false})"),
                    "Play café"),
              "11:Play|0:café|");
    EXPECT_EQ(shown(with(wordPiece(), "added_tokens.json", R"({"jazz": 12})"), "play JAZZ"),
              "4:play|12:JAZZ|");
}

TEST(ByteBpe, MergesByRankAndTrimsSpaces) {
    EXPECT_EQ(shown(byteBpe(), "aab  ab's"), "2:a|5:ab|4:|6:ab|12:'s|");
    EXPECT_EQ(shown(byteBpe(), "aaa</s>é"), "7:aa|2:a|1:</s>|8:é|9:é|");
    EXPECT_THAT(loadFrom(byteBpe())->closing(), ElementsAre(1));
}

TEST(ByteBpe, KeepsSpacesAndHasNoFrameForGpt2) {
    const Files gpt2 = with(byteBpe(), "config.json", R"({"model_type": "gpt2"})");
    EXPECT_EQ(shown(gpt2, "ab ab"), "5:ab|6: ab|");
    EXPECT_TRUE(loadFrom(gpt2)->opening().empty());
}

TEST(Unigram, TakesTheLikeliestCut) {
    EXPECT_EQ(shown(unigram(), "Áb aﬁxyb"), "5:Á|3:b|5:a|6:ﬁ|0:xy|3:b|");
    EXPECT_EQ(shown(unigram(), "a  <mask> bb abb"), "5:a|7:  <mask>|8:bb|5:a|3:b|3:b|");
}

TEST(Unigram, NumbersASentencePieceModelAsXlmRobertaDoes) {
    const Files files{{"sentencepiece.bpe.model", sentencePieceModel()}};
    EXPECT_EQ(shown(files, "aax<mask>"), "6:a|5:a|3:x|7:<mask>|");
    EXPECT_THAT(loadFrom(files)->opening(), ElementsAre(0));
    EXPECT_THAT(loadFrom(files)->closing(), ElementsAre(2));
}

TEST(Tokenizers, ExplainWhatCannotBeLoaded) {
    const auto loading = [](const Files& files) { return [files] { loadFrom(files); }; };
    EXPECT_THAT(loading({}), refusedWith("has no tokenizer"));
    EXPECT_THAT(loading({{"vocab.txt", "a\n"}}), refusedWith("vocab.txt is damaged: it lacks"));
    EXPECT_THAT(loading(with(byteBpe(), "merges.txt", "b b")), refusedWith("the merge 'b b'"));
    EXPECT_THAT(loading({{"tokenizer.json", "{}"}}), refusedWith("'model' not found"));
    EXPECT_THAT(loading({{"tokenizer.json", R"({"model": {"vocab": {"[UNK]": -1}}})"}}),
                refusedWith("an id is not"));
    EXPECT_THAT(loading({{"tokenizer.json", R"({"normalizer": {"type": "Nmt"}})"}}),
                refusedWith("needs the normaliser 'Nmt'"));
    EXPECT_THAT(
        loading(with(wordPiece(), "tokenizer_config.json", R"({"word_tokenizer_type": "mecab"})")),
        refusedWith("'mecab'"));
    for (const auto& [name, bytes] : with(unigram(), "spiece.model", sentencePieceModel())) {
        for (std::size_t size = 0; size < bytes.size(); size += 7) {
            EXPECT_THAT(loading({{name, bytes.substr(0, size)}}), refusedWith("is damaged"));
        }
    }
}

TEST(Tokenizers, KeepSpansInOrderAndOnCodePoints) {
    const std::vector<std::string> parts{"a",      "b",      " ",      "  ", "\n",   "é",  "\u0301",
                                         "\u0323", "ﬁ",      "İ",      "東", "😀",   "!",  "'s",
                                         "[MASK]", "<mask>", "</s>",   "▁",  "\x01", "한", "\xff",
                                         "\xe6",   "\x80",   "\u00a0", "bb", {'\0'}};
    for (const Files& files : {wordPiece(), byteBpe(), unigram()}) {
        const auto tokenizer = loadFrom(files);
        EXPECT_TRUE(rc::check([&] {
            std::string text;
            for (int count = *rc::gen::inRange(0, 40); count > 0; --count) {
                text += *rc::gen::elementOf(parts);
            }
            std::vector<bool> isEdge(text.size() + 1);
            for (std::size_t at = 0; at < text.size(); nextCodePoint(text, at)) isEdge[at] = true;
            isEdge.back() = true;
            Span last;
            for (const auto& [id, span] : tokenizer->cut(text)) {
                const bool isSound = id >= 0 && span.begin <= span.end && span.end <= text.size() &&
                                     isEdge[span.begin] && isEdge[span.end] &&
                                     span.begin >= last.begin && span.end >= last.end;
                RC_ASSERT(isSound);
                last = span;
            }
        }));
    }
}

TEST(Tokenizers, CutLongTextsInLinearTime) {
    for (const Files& files : {wordPiece(), byteBpe(), unigram()}) {
        const auto tokenizer = loadFrom(files);
        for (const char* part : {"a", "ab ", " ", "\u0301\u0323", "東", "<mask", "\xff"}) {
            const auto processorTimeFor = [&](int length, int times) {
                std::string text;
                for (int count = 0; count < length; ++count) text += part;
                const std::clock_t start = std::clock();
                for (int time = 0; time < times; ++time)
                    EXPECT_FALSE(tokenizer->cut(text + " a").empty());
                return std::clock() - start;
            };
            // In quadratic time the long text would take a hundred times as long as the short ones.
            const std::clock_t ofShortTexts = processorTimeFor(1'000, 100);
            EXPECT_LT(processorTimeFor(100'000, 1), 20 * ofShortTexts + CLOCKS_PER_SEC / 5) << part;
        }
    }
}

}  // namespace
}  // namespace tailscope::test
