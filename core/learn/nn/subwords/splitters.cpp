#include "core/learn/nn/subwords/splitters.h"

#include <array>
#include <fmt/format.h>
#include <utility>

#include <nlohmann/json.hpp>

namespace tailscope::subwords {
namespace {

/// To BERT, every visible ASCII character that is no letter or digit is punctuation.
bool isPunctuation(char32_t code) {
    if (code >= 0x80) return (categoryIn(8, code) & U_GC_P_MASK) != 0;
    return code > ' ' && code < 0x7f && !u_isalnum(static_cast<UChar32>(code));
}

PreTokenizer spaceSplitter(bool isolatesPunctuation) {
    return [=](CodePointView text, const WordSink& sink) {
        std::size_t begin = 0;
        for (std::size_t index = 0; index < text.size(); ++index) {
            const bool standsAlone = isolatesPunctuation && isPunctuation(text[index].code);
            if (!standsAlone && !isSpace(text[index].code)) continue;
            if (index > begin) sink(text.subspan(begin, index - begin));
            if (standsAlone) sink(text.subspan(index, 1));
            begin = index + 1;
        }
        if (begin < text.size()) sink(text.subspan(begin));
    };
}

/// SentencePiece writes a mark for each space, and one before the text.
PreTokenizer metaspaceSplitter(const TokenizerJson& description) {
    const std::u32string marks = codesOf(textOf(description, "replacement", "▁"));
    if (marks.size() != 1) throw Damaged("its mark for a space is not one character");
    const std::string scheme = textOf(description, "prepend_scheme",
                                      flag(description, "add_prefix_space", true) ? "always" : "");
    return [mark = marks[0], always = scheme == "always", first = scheme == "first",
            splits = flag(description, "split", true)](CodePointView text, const WordSink& sink) {
        CodePoints marked;
        marked.reserve(text.size() + 1);
        if ((always || (first && text[0].span.begin == 0)) && text[0].code != ' ' &&
            text[0].code != mark) {
            marked.push_back({mark, text[0].span});
        }
        for (const CodePoint& letter : text) {
            const char32_t code = letter.code == ' ' ? mark : letter.code;
            if (splits && code == mark && !marked.empty()) {
                sink(marked);
                marked.clear();
            }
            marked.push_back({code, letter.span});
        }
        sink(marked);
    };
}

enum class Kind : std::uint8_t { CodePoint, Number, Space, Other };

Kind kindOf(const CodePoint& letter) {
    const std::uint32_t category = categoryIn(16, letter.code);
    if ((category & U_GC_L_MASK) != 0) return Kind::CodePoint;
    if ((category & U_GC_N_MASK) != 0) return Kind::Number;
    return isSpace(letter.code) ? Kind::Space : Kind::Other;
}

/// What GPT-2's pattern matches at the start of a text:
/// 's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
std::size_t firstWordLength(CodePointView text) {
    if (text[0].code == '\'') {
        for (const std::u32string_view ending :
             {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"}) {
            if (startsWith(text, ending)) return ending.size();
        }
    }
    std::size_t end = text[0].code == ' ' && text.size() > 1 ? 1 : 0;
    const Kind kind = kindOf(text[end]);
    while (end < text.size() && kindOf(text[end]) == kind) ++end;
    return kind == Kind::Space && end > 1 && end < text.size() ? end - 1 : end;
}

/// The visible character that stands for each byte in a byte-level vocabulary.
constexpr std::array<char32_t, 256> byteLetters = [] {
    std::array<char32_t, 256> letters{};
    char32_t spare = 256;
    for (char32_t byte = 0; byte < 256; ++byte) {
        const bool isVisible = (byte > ' ' && byte < 0x7f) || (byte > 0xa0 && byte != 0xad);
        letters[byte] = isVisible ? byte : spare;
        if (!isVisible) ++spare;
    }
    return letters;
}();
static_assert(byteLetters[' '] == byteLevelSpace);

PreTokenizer byteSplitter(const TokenizerJson& description) {
    return [addsSpace = flag(description, "add_prefix_space", true),
            splits = flag(description, "use_regex", true)](CodePointView text,
                                                           const WordSink& sink) {
        CodePoints spaced;
        if (addsSpace && text[0].code != ' ') {
            spaced.push_back({' ', text[0].span});
            spaced.insert(spaced.end(), text.begin(), text.end());
            text = spaced;
        }
        CodePoints word;
        word.reserve(text.size());
        while (!text.empty()) {
            const std::size_t length = splits ? firstWordLength(text) : text.size();
            word.clear();
            for (const CodePoint& letter : text.first(length)) {
                std::string bytes;
                appendUtf8(bytes, letter.code);
                for (const char byte : bytes) {
                    word.push_back({byteLetters[static_cast<unsigned char>(byte)], letter.span});
                }
            }
            sink(word);
            text = text.subspan(length);
        }
    };
}

PreTokenizer chained(PreTokenizer first, PreTokenizer second) {
    return [first = std::move(first), second = std::move(second)](CodePointView text,
                                                                  const WordSink& sink) {
        first(text, [&](CodePointView word) { second(word, sink); });
    };
}

}  // namespace

PreTokenizer makePreTokenizer(const TokenizerJson& description) {
    const std::string type = textOf(description, "type");
    if (type == "BertPreTokenizer") return spaceSplitter(true);
    if (type == "WhitespaceSplit") return spaceSplitter(false);
    if (type == "Metaspace") return metaspaceSplitter(description);
    if (type == "ByteLevel") return byteSplitter(description);
    if (type != "Sequence" && !description.is_null()) {
        throw Unsupported(fmt::format("the pre-tokenizer '{}'", type));
    }
    PreTokenizer all = [](CodePointView text, const WordSink& sink) { sink(text); };
    for (const TokenizerJson& step : member(description, "pretokenizers")) {
        all = chained(std::move(all), makePreTokenizer(step));
    }
    return all;
}

}  // namespace tailscope::subwords
